"""Sending tensors over any backend, and keeping shared tasks from calling collectives."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import torch
import torch.distributed as dist

from rankscope.i18n import tr
from rankscope.scheduling.waves import SchemaValidateError

BUCKET_BYTES = 32 << 20
_COLLECTIVE = re.compile(r"_?(all_?(gather|reduce|to)|broadcast|reduce|gather|scatter|(monitored_)?barrier|send|recv)")


class Broadcaster:
    """Tensors travel as bytes, which every backend takes, on a device that the group's backend serves."""

    def __init__(self, group: Any, wait: Callable[[Callable[[], bool]], None]) -> None:
        self._group, self._wait = group, wait
        self.rank = dist.get_rank(group)
        self._device_types = [pair.partition(":")[0] for pair in dist.get_backend_config(group).split(",")]

    def send_bytes(self, content: bytes, size: int, source: int) -> bytes:
        buffer = bytearray(content if self.rank == source else size)
        self.send([torch.frombuffer(buffer, dtype=torch.uint8)], source, "cpu")
        return bytes(buffer)

    def send(self, tensors: Sequence[torch.Tensor], source: int, device_type: str) -> None:
        """Give `tensors` the values that they have on rank `source`, where they lie on a `device_type`."""
        device = device_type if device_type in self._device_types else self._device_types[0]
        bucket: list[torch.Tensor] = []
        size = 0
        for tensor in tensors:
            if bucket and size + _padded(tensor) > BUCKET_BYTES:
                self._send_bucket(bucket, size, source, device)
                bucket, size = [], 0
            bucket.append(tensor)
            size += _padded(tensor)
        if size:
            self._send_bucket(bucket, size, source, device)

    @torch.no_grad()
    def _send_bucket(self, tensors: list[torch.Tensor], size: int, source: int, device: str) -> None:
        buffer, places, offset = torch.empty(size, dtype=torch.uint8, device=device), [], 0
        for tensor in tensors:
            places.append(buffer[offset : offset + tensor.nbytes].view(tensor.dtype).view(tensor.shape))
            offset += _padded(tensor)
        for tensor, place in zip(tensors, places, strict=True) if self.rank == source else ():
            place.copy_(tensor)
        work = dist.broadcast(buffer, dist.get_global_rank(self._group, source), self._group, async_op=True)
        self._wait(work.is_completed)
        work.wait()
        for tensor, place in zip(tensors, places, strict=True) if self.rank != source else ():
            if 0 in tensor.stride():  # an expanded tensor, such as a mask, cannot be written to
                tensor.data = place.to(tensor.device, copy=True)
            else:
                tensor.data.copy_(place)


def _padded(tensor: torch.Tensor) -> int:
    """The next tensor must start at a multiple of its element size."""
    return -(-tensor.nbytes // 16) * 16


@contextmanager
def collectives_refused() -> Iterator[None]:
    """Only one rank runs a shared task, so a collective in it would wait for ever.

    The methods of `ProcessGroup` are replaced, since every function of `torch.distributed` ends in one of them,
    however it was imported. Other threads, and groups of one rank, are let through.
    """
    thread = threading.get_ident()
    originals = {name: method for name, method in vars(dist.ProcessGroup).items() if _COLLECTIVE.match(name)}

    def guarded(name: str) -> Callable[..., Any]:
        def call(group: Any, *arguments: Any, **options: Any) -> Any:
            if threading.get_ident() == thread and group.size() > 1:
                raise SchemaValidateError(
                    tr("A shared task runs on one rank, so it cannot call a collective ({name})").format(name=name),
                    tr("Call it from sync_fn, or submit the task with parallel=False."),
                )
            return originals[name](group, *arguments, **options)

        return call

    try:
        for name in originals:
            setattr(dist.ProcessGroup, name, guarded(name))
        yield
    finally:
        for name, method in originals.items():
            setattr(dist.ProcessGroup, name, method)
