"""Baidu AIHC training jobs: the model, its files and checks, and the service's client."""
