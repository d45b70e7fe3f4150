"""What each colour means, in the window and in the report. Both themes use the same."""

from rankscope.diagnosis.findings import BudgetPart

COMPUTE, COMMUNICATION, OVERLAPPED = "#0062DC", "#34B1B9", "#279C6E"
IDLE, PREPARING = "#6037DB", "#FF5432"
WAITING, WAITING_DEEP = "#F2B45C", "#C9781A"
PAUSE, COPY = "#AA38CE", "#75A105"
ALLOCATED, RESERVED = "#D53F78", "#B39AA5"
NEUTRAL = "#8D98AA"  # a count, or the state before a fix
FIXED = "#24AB36"

# The bubble is a kind of waiting and both pauses are the host's, so each pair shares a hue.
OF_PART = {
    BudgetPart.COMPUTE: COMPUTE,
    BudgetPart.COPY: COPY,
    BudgetPart.COMMUNICATION: COMMUNICATION,
    BudgetPart.WAITING: WAITING,
    BudgetPart.BUBBLE: WAITING_DEEP,
    BudgetPart.DATALOADER: PAUSE,
    BudgetPart.GC: "#DDA0F2",
    BudgetPart.HOST: IDLE,
}


def ink_on(colour: str) -> str:
    """Black or white, whichever reads better on it."""
    red, green, blue = bytes.fromhex(colour[1:])
    return "#10141A" if 0.299 * red + 0.587 * green + 0.114 * blue > 125 else "#FFFFFF"
