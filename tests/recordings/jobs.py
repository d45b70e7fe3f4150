"""What a recorded job is: its layout, its sizes and its faults. Needs no PyTorch."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Fault:
    """Something that holds ranks up.

    | kind       | amount                                                                |
    |------------|-----------------------------------------------------------------------|
    | card       | how many times longer the timed operators take                        |
    | host       | milliseconds asleep outside any operator, before the forward pass     |
    | launch     | milliseconds asleep outside any operator, before each layer           |
    | loader     | milliseconds more in the DataLoader                                   |
    | checkpoint | milliseconds that storage takes over a `torch.save`, after the update |
    | gc         | millions of live objects that a full collection walks                 |
    """

    kind: str
    amount: float
    ranks: tuple[int, ...] = ()  # empty: all
    steps: tuple[int, ...] = ()  # empty: all


@dataclass(frozen=True)
class Job:
    """Ranks are numbered with tp fastest, then dp, then the stage."""

    dp: int = 1
    tp: int = 1
    layers: tuple[int, ...] = (3,)  # of each pipeline stage
    microbatches: int = 1
    schedule: str = "1f1b"  # or gpipe
    sharding: str = "ddp"  # or fsdp
    replicas: int = 1  # with fsdp, more than one is HSDP: dp / replicas ranks share each copy
    experts: tuple[float, ...] = ()  # each rank's expert gets this share of the tokens; empty for a dense model
    batch: int = 16  # sequences in a step, over all ranks
    length: int = 32  # tokens in a sequence
    lengths: tuple[tuple[int, ...], ...] = ()  # instead, by step (repeating) and dp rank
    token_us: float = 150  # a whole layer's forward pass for one token; the backward pass takes twice that
    loader_ms: float = 2
    faults: tuple[Fault, ...] = ()
    warm_up: int = 3
    steps: int = 4
    record_shapes: bool = True
    profile_memory: bool = False
    seed: int = 0

    @property
    def stages(self):
        return len(self.layers)

    @property
    def ranks(self):
        return self.stages * self.dp * self.tp

    def amount(self, kind, rank, step):
        """Of the faults of a kind that strike this rank in this step; 0 if none does."""
        return sum(
            fault.amount
            for fault in self.faults
            if fault.kind == kind and rank in (fault.ranks or [rank]) and step in (fault.steps or [step])
        )

    def length_of(self, dp_rank, step):
        return self.lengths[step % len(self.lengths)][dp_rank] if self.lengths else self.length

    def having(self, *fault):
        return replace(self, faults=(*self.faults, Fault(*fault)))

    def fixed(self):
        """The job after the advice is taken. Delays go away; work does not, and is only spread evenly."""
        each, left_over = divmod(sum(self.layers), self.stages)
        return replace(
            self,
            faults=(),
            layers=tuple(each + (stage < left_over) for stage in range(self.stages)),
            experts=tuple(1 / len(self.experts) for _ in self.experts),
            lengths=tuple((round(sum(step) / len(step)),) * len(step) for step in self.lengths),
        )


@dataclass(frozen=True)
class Run:
    """A job and the right answer for it."""

    name: str
    description: str
    job: Job
    ranks: tuple[int, ...] | None = ()  # None: the late rank changes from step to step
    cause: str | None = None
    opportunity: str | None = None  # the cause, if all ranks share the fault
    fix: Job | None = None  # if not `job.fixed()`
