"""An instance pool and a wave scheduler, usable without Qt. Plans and the serving simulation are built on them.

In: tasks and the slots that they may lease. Out: their records, and events. It may import `files`, and knows nothing of
profiles.
"""

from rankscope.scheduling.event_file import EventFile
from rankscope.scheduling.events import EventLog
from rankscope.scheduling.executors import DaskExecutor, InProcessExecutor, ProcessExecutor, RankFailed, WorkerLost
from rankscope.scheduling.pool import InstancePool, Lease
from rankscope.scheduling.ranks.executor import TorchDistributedExecutor
from rankscope.scheduling.running import DTSMixin, SyncContext, current_lease
from rankscope.scheduling.scheduler import DistributedTaskScheduler
from rankscope.scheduling.slots import Instance
from rankscope.scheduling.waves import SchemaValidateError, Task, TaskRecord, Wave

__all__ = [
    "DTSMixin",
    "DaskExecutor",
    "DistributedTaskScheduler",
    "EventFile",
    "EventLog",
    "InProcessExecutor",
    "Instance",
    "InstancePool",
    "Lease",
    "ProcessExecutor",
    "RankFailed",
    "SchemaValidateError",
    "SyncContext",
    "Task",
    "TaskRecord",
    "TorchDistributedExecutor",
    "Wave",
    "WorkerLost",
    "current_lease",
]
