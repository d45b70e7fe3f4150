"""Waves on the ranks of a `torch.distributed` process group, each with its own copy of the model.

In: the same tasks on every rank. Out: the same records and weights on every rank. It may import the scheduler's core,
and is the only package that imports torch.
"""
