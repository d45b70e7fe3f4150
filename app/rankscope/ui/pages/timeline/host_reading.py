"""Reads the ranks' host calls when they are wanted, one rank at a time, and forgets those that no longer are."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QObject, Signal

from rankscope.i18n import tr
from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.operators.details import kernel_details
from rankscope.profiles.operators.records import KernelDetails
from rankscope.progress import Progress
from rankscope.ui.pages.timeline.host_lanes import HostLanes
from rankscope.ui.pages.timeline.index import TimelineIndex
from rankscope.ui.state.workers import LatestJob, Workers

SPARE_RANKS = 2  # kept although not wanted, so that picking kernels on a rank and its peer in turn reads each once


class HostReading(QObject):
    """Fills in `TimelineIndex.hosts` and `unread`."""

    lanes_read = Signal()  # or given up
    details_read = Signal()

    def __init__(self, workers: Workers, parent: QObject) -> None:
        super().__init__(parent)
        self._index: TimelineIndex | None = None
        self._wanted: list[int] = []
        self._reading: int | None = None
        self._job = LatestJob(workers, self)
        self._job.done.connect(self._keep)
        self._job.failed.connect(self._failed)
        self._job.cancelled.connect(self._cancelled)

    def want(self, index: TimelineIndex | None, ranks: Iterable[int] = ()) -> None:
        """A rank that failed or was cancelled is tried again once it is wanted anew."""
        wanted = list(dict.fromkeys(ranks))
        if index is not self._index or self._reading not in wanted:
            self._reading = None
            self._job.cancel()
        self._index, self._wanted = index, wanted
        if index is not None:
            index.unread = {rank: why for rank, why in index.unread.items() if rank in wanted}
            for rank in [rank for rank in index.hosts if rank not in wanted][:-SPARE_RANKS]:
                del index.hosts[rank]
            self._read_next(index)

    def _read_next(self, index: TimelineIndex) -> None:
        if self._reading is not None:
            return
        ranks = [rank for rank in self._wanted if rank not in index.unread]
        if bare := [rank for rank in ranks if rank not in index.hosts]:
            self._reading = rank = bare[0]
            self._job.start(partial(HostLanes, index.profile, rank, int(index.zeros[rank])))
        elif bare := [rank for rank in ranks if index.hosts[rank].details is None]:
            self._reading = bare[0]
            self._job.start(partial(_read_details, index.profile, bare[0]))

    def _keep(self, found: HostLanes | KernelDetails) -> None:
        if (index := self._index) is not None and (rank := self._reading) is not None:
            if isinstance(found, HostLanes):
                index.hosts[rank] = found
            else:
                index.hosts[rank].details = found
            self._reading = None
            self._read_next(index)
            (self.lanes_read if isinstance(found, HostLanes) else self.details_read).emit()

    def _failed(self, error: Exception) -> None:
        if self._index is not None and self._reading is not None:
            self._index.unread[self._reading], self._reading = str(error) or type(error).__name__, None
            self._read_next(self._index)
            self.lanes_read.emit()

    def _cancelled(self) -> None:
        if self._index is not None and self._reading is not None:
            why, self._reading = tr("Reading the host calls was cancelled. Close this and open it again."), None
            self._index.unread |= dict.fromkeys(self._wanted, why)
            self.lanes_read.emit()


def _read_details(profile: ClusterProfile, rank: int, progress: Progress) -> KernelDetails:
    progress.report(tr("Reading operators"))
    return kernel_details(profile, rank, progress)
