"""Scheduler events in words, for the diagrams and the terminal alike."""

from rankscope.formatting import ranks_text
from rankscope.i18n import mark, tr
from rankscope.scheduling.events import Conflict

STATE_NAMES = {
    "pending": mark("Pending"),
    "waiting": mark("Waiting for slots"),
    "running": mark("Running"),
    "done": mark("Done"),
    "failed": mark("Failed"),
    "stopped": mark("Stopped"),
    "skipped": mark("Done earlier"),
}


def why_wave_opened(conflict: Conflict | None, task: str, parallel: bool) -> str:
    """`task` is the wave's first, and `parallel` its flag."""
    if conflict is None:
        return tr("The first wave.")
    if conflict.kind == "barrier":
        text = tr("{task} asks for a new wave.")
    elif conflict.kind == "closed":
        text = tr("{task} was submitted after the wave before had run.")
    elif conflict.kind == "parallel" and parallel:
        text = tr("{task} is parallel, and the wave before is not.")
    elif conflict.kind == "parallel":
        text = tr("{task} is not parallel, and the wave before is.")
    elif conflict.path == conflict.other_path:
        text = tr("{task} locks {path}, and so does {other} in the wave before.")
    else:
        text = tr("{task} locks {path}, which overlaps {other_path}, locked by {other} in the wave before.")
    return text.format(task=task, path=conflict.path, other=conflict.other_task, other_path=conflict.other_path)


def cards_taken_text(cards: tuple[int, ...]) -> str:
    return tr("another plan holds cards {cards}").format(cards=ranks_text(cards, 8))
