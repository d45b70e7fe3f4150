"""An array kept compressed. What is known of each kernel repeats with every layer and step, so little is left."""

import zlib

import numpy as np


class PackedArray:
    def __init__(self, values: np.ndarray) -> None:
        self._dtype, self._bytes = values.dtype, zlib.compress(values.tobytes(), 1)

    @property
    def size_bytes(self) -> int:
        return len(self._bytes)

    def unpacked(self) -> np.ndarray:
        return np.frombuffer(zlib.decompress(self._bytes), self._dtype)
