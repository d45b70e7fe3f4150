"""Costs worked out from a model's sizes and a device's peaks, with no profile.

In: a config.json, a device and a sequence length. Out: a `ModelPredictor`. Of `profiles`, imports only `devices`.
"""
