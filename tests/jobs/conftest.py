from tests.jobs.fixtures import client, isolated, memory_keyring, signed_in, standin

__all__ = ["client", "isolated", "memory_keyring", "signed_in", "standin"]
