"""The executor that a program hands to the scheduler. Importing this module does not import torch."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any

from rankscope.errors import InputError
from rankscope.i18n import tr
from rankscope.scheduling.executors import Executor
from rankscope.scheduling.ranks.fingerprints import fingerprint
from rankscope.scheduling.waves import Task


class TorchDistributedExecutor(Executor):
    """A worker per rank of `group`, the default process group unless given. Every rank must call `run()`.

    `timeout` bounds the wait for a rank to call `run()`. A rank on another machine counts as dead after `silence`
    seconds without a heartbeat. Neither limits how long a task may take.
    """

    assignment = "shared-queue"

    def __init__(self, group: Any = None, timeout: float = 300.0, silence: float = 60.0) -> None:
        try:
            import torch.distributed as dist
        except ImportError as error:
            raise InputError(tr("PyTorch is not installed; install rankscope[torch] to run on ranks")) from error
        from rankscope.scheduling.ranks.channel import register
        from rankscope.scheduling.ranks.runner import RankRunner

        self.timeout, self.silence = timeout, silence
        if not dist.is_initialized():
            if os.environ.get("WORLD_SIZE", "1") != "1":
                raise InputError(tr("Call torch.distributed.init_process_group() before creating the executor"))
            super().__init__(1)
            return
        self._group = group
        if dist.get_rank(group) < 0:
            raise InputError(tr("This rank is not a member of the process group"))
        super().__init__(dist.get_world_size(group))
        self.rank = dist.get_rank(group)
        if self.world_size > 1:
            self.runner_type = RankRunner
            register(self.group)

    @property
    def group(self) -> Any:
        """Looked up each time: a reference kept here would hold the sockets open after `destroy_process_group`."""
        import torch.distributed as dist

        return dist.group.WORLD if self._group is None else self._group

    def accept(self, task: Task) -> None:
        task.fingerprint = fingerprint(task)

    def call(self, rank: int, task: Callable[[], Any]) -> tuple[Any, int]:
        return task(), rank
