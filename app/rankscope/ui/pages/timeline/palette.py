"""The Timeline's colours. Those of the device's work mean the same on every page."""

from rankscope.profiles.host.records import HostLayer
from rankscope.ui import theme
from rankscope.ui.pages.timeline.tracks import Kind

COLOURS = {Kind.KERNEL: theme.SERIES[0], Kind.OP: "#1E8A60", Kind.PAUSE: theme.SERIES[9], Kind.COPY: "#75A105"}
WAITING, WAITING_STRIPE = "#F2B45C", "#C9781A"
UNMATCHED = "#6F7785"
OF_LAYER = {HostLayer.FRAMEWORK: "#4A6A8F", HostLayer.RUNTIME: "#96603F", HostLayer.PYTHON: "#66703A"}
CRITICAL_PATH = "#F0388A"


def ink_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return "#10141A" if 0.299 * red + 0.587 * green + 0.114 * blue > 125 else "#FFFFFF"
