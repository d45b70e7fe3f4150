"""What the loader asks of a format. Every method has a default, so a reader overrides only what its format has.

Each reader's module is imported whenever a folder is searched. It imports its parser inside the methods that read.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, TypeVar

from rankscope.errors import InputError
from rankscope.i18n import mark, tr
from rankscope.profiles.columns import UNKNOWN
from rankscope.profiles.handshakes import Handshakes
from rankscope.profiles.model import RankInfo
from rankscope.profiles.op_names import OpNames
from rankscope.profiles.part import Part
from rankscope.profiles.readers.sources import Folder, Source, rank_in_name
from rankscope.progress import Progress

if TYPE_CHECKING:
    from rankscope.profiles.host.records import HostRecords
    from rankscope.profiles.memory.records import MemoryRecords
    from rankscope.profiles.operators.records import KernelRecords

Result = TypeVar("Result")
HostCall = tuple[int, int, str]  # start, end, name
Windows = list[tuple[int, int]]


class Recordable(Enum):
    """What a capture may lack, and a user can record the next time."""

    KERNELS = auto()
    COMMUNICATION = auto()
    STEPS = auto()
    HOST_CALLS = auto()
    GC = auto()
    SHAPES = auto()
    MEMORY = auto()
    LINKS = auto()


Hints = Mapping[Recordable, str]
GENERAL_HINTS: Hints = {
    Recordable.KERNELS: mark("Record the device's activity as well as the host's."),
    Recordable.COMMUNICATION: mark("Record the device's activity on every rank, over steps in which they communicate."),
    Recordable.STEPS: mark("Mark each training step in the profiler."),
    Recordable.HOST_CALLS: mark("Record the host's activity as well as the device's."),
    Recordable.GC: mark("Have the profiler record Python's garbage collections."),
    Recordable.SHAPES: mark("Have the profiler record the operators' shapes."),
    Recordable.MEMORY: mark("Have the profiler record memory."),
    Recordable.LINKS: mark("This profiler records no link matrix."),
}


@dataclass(frozen=True)
class ReadRequest:
    progress: Progress
    details: bool = True  # False: only what the vote needs. A reader that skips anything sets `Part.partial`
    launches: bool = True  # False: an operation may get the step in which it ran, if that is quicker
    op_names: OpNames = field(default_factory=OpNames)  # kept from one rank to the next


class Reader:
    key: ClassVar[str] = ""  # goes into `Source.reader`
    looks_for: ClassVar[str] = ""  # for the message that nothing was found; `mark` it
    suffixes: ClassVar[tuple[str, ...]] = ()  # lower case; a folder's files that end so are shown to `sources_at`
    hints: ClassVar[Hints] = {}  # whole sentences; `mark` them
    reports_guessed_rank: ClassVar[bool] = False  # whether `read` itself warns of a file that records no rank
    reads_pieces_together: ClassVar[bool] = False  # whether it has `read_together`
    sizes_scatter_by_share: ClassVar[bool] = False  # a reduce-scatter's size is one member's share, not the whole

    # Recognising

    def knows_name(self, name: str) -> bool:
        """Whether a file is of this format by its name alone. No other reader then looks into it."""
        return False

    def sources_at(self, path: Path, warnings: list[str]) -> list[Source]:
        """What one file holds or belongs to; nothing if it is of another format. An `InputError` says why not."""
        return []

    def sources_in(self, folder: Folder) -> Iterable[Source]:
        """If a source's path is the folder, no other reader looks into the files there."""
        for name in folder.files:
            if name.lower().endswith(self.suffixes):
                try:
                    yield from self.sources_at(folder.path / name, folder.warnings)
                except (InputError, OSError) as error:
                    folder.warnings.append(str(error))

    def is_output_folder(self, name: str) -> bool:
        """Whether opening a folder of this name means the rank folder around it."""
        return False

    def is_inside_rank(self, name: str) -> bool:
        """Whether a rank folder's subfolder of this name is part of it, and need not be searched."""
        return False

    # Probing, which should be quick. An unreadable file is reported when it is read, so these raise nothing.

    def split(self, source: Source, progress: Progress) -> list[Source]:
        """For a file that holds several ranks, a source for each, told apart by `piece`."""
        return [source]

    def probe_rank(self, source: Source, progress: Progress) -> int | None:
        """Asked only if `source.rank` is not set."""
        return rank_in_name(source.path.name)

    def probe_card(self, source: Source) -> tuple[str, int]:
        """Host and device, by which sources without a rank are numbered."""
        return "", UNKNOWN

    def probe_time_ns(self, source: Source, progress: Progress) -> int:
        """When it was recorded, which tells captures apart; 0 if unknown."""
        return 0

    def probe_span_ns(self, source: Source, progress: Progress) -> tuple[int, int] | None:
        """Its first and last moment. Sources without a rank are ranks of one capture only if they ran together."""
        return None

    def probe_summary(self, source: Source) -> set[int]:
        """The ranks that a cluster summary has."""
        return set()

    # Reading

    def read(self, source: Source, part: Part, request: ReadRequest) -> None:
        """Fill in the part, which has one `RankInfo` unless it is a summary's. An `InputError` becomes a warning."""
        raise NotImplementedError

    def read_in_stages(self, source: Source, part: Part, request: ReadRequest) -> Iterator[None]:
        """As `read`, pausing between files or tables, so that each kind can be read for several ranks in a row."""
        self.read(source, part, request)
        yield

    def read_together(self, sources: Sequence[Source], parts: Sequence[Part], request: ReadRequest) -> None:
        """The pieces of one file, if `reads_pieces_together`: each rank would otherwise parse all of it again."""
        raise NotImplementedError

    def why_empty(self, source: Source) -> str:
        """For a rank that was read without an error and gave nothing."""
        return tr("Rank {rank}: {path} holds no usable device activity").format(rank=source.rank, path=source.path)

    # On demand, through `on_demand.ask_reader`: what is too large to keep for every rank

    def host_calls(self, source: Source, windows: Windows, progress: Progress) -> list[HostCall]:
        """The host's calls that overlap any window."""
        return []

    def host_records(self, source: Source, progress: Progress) -> "HostRecords | None":
        """Every call of the host, and the work that each launched."""
        return None

    def kernel_records(self, source: Source, progress: Progress, counters: bool) -> "KernelRecords | None":
        """The kernels' types and shapes, and on request their hardware counters."""
        return None

    def kernel_records_together(
        self, source: Source, pieces: Sequence[int], progress: Progress
    ) -> "dict[int, KernelRecords]":
        """The same for several pieces of one file, if `reads_pieces_together`."""
        raise NotImplementedError

    def memory_records(self, source: Source, progress: Progress) -> "MemoryRecords | None":
        """Levels over time, and the blocks behind them. `read` keeps only each step's peak, in `Part.memory_peaks`."""
        return None

    def handshakes(self, source: Source, progress: Progress) -> Handshakes | None:
        """How long each collective waited for each of its peers."""
        return None

    # Advising

    def hint(self, what: Recordable, info: RankInfo) -> str:
        """How to record it with the profiler that wrote this rank; not yet translated."""
        return self.hints.get(what) or GENERAL_HINTS[what]


def attempt(part: Part, rank: int | None, read: Callable[[], Result]) -> Result | None:
    """A file that cannot be read is a warning, and whatever else was read stays."""
    try:
        return read()
    except (InputError, OSError) as error:
        _warn(part, rank, error)
        return None


def attempt_in_stages(part: Part, rank: int | None, stages: Iterator[None]) -> Iterator[None]:
    try:
        yield from stages
    except (InputError, OSError) as error:
        _warn(part, rank, error)


def _warn(part: Part, rank: int | None, error: Exception) -> None:
    part.warnings.append(tr("Rank {rank}: {problem}").format(rank=rank, problem=error))
