"""Sizing a serving pool: a Triton config and a load, replayed through the pool policy in virtual time."""
