"""What a scene opens on: the user's place in the one before, or the ranks around an operation."""

from rankscope.ui.pages.timeline.scene import TimelineScene
from rankscope.ui.pages.timeline.tracks import Item, Kind
from rankscope.ui.state.session import Moment


def carry_over(old: TimelineScene, scene: TimelineScene, *, own_pins: bool) -> None:
    """The verdict replaces the analysis while the user is looking; keep their place."""
    index = scene.index
    if own_pins:
        scene.pinned = tuple(rank for rank in old.pinned if rank in index.track_counts)
    scene.hosts = tuple(rank for rank in old.hosts if rank in index.track_counts)
    scene.width, scene.height, scene.scroll = old.width, old.height, old.scroll
    rank = old.index.rank_of(old.picked) if old.picked else old.order[0]
    if rank not in index.track_counts:
        return
    if (old.begin, old.finish) != old.index.extent:
        shift = float(old.index.zeros[rank] - index.zeros[rank])
        scene.show(old.begin + shift, old.finish + shift)
    if old.picked and old.picked.kind != Kind.HOST_CALL:
        kind, table = old.picked.kind, index.table(old.picked.kind)
        own = table.rows_of(rank)
        same = (table.start[own] == old.index.table(kind).start[old.picked.row]).nonzero()[0]
        items = (Item(kind, own.start + int(at)) for at in same)
        scene.pick(next((item for item in items if index.name_of(item) == old.index.name_of(old.picked)), None))


def with_company(scene: TimelineScene, moment: Moment) -> tuple[int, ...]:
    """A rank with no peer, such as one of a whole stage, is pinned beside the member that waited longest."""
    others = {rank: row for rank, row in scene.marked.items() if rank not in moment.pinned}
    if len(moment.pinned) != 1 or not others:
        return moment.pinned
    ops = scene.index.profile.ops
    return *moment.pinned, max(others, key=lambda rank: ops.end[others[rank]] - ops.start[others[rank]])
