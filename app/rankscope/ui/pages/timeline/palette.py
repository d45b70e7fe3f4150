"""The Timeline's colours. Those of the device's work mean the same on every page."""

from rankscope.profiles.host.records import HostLayer
from rankscope.reports import colours
from rankscope.ui.pages.timeline.tracks import Kind

COLOURS = {
    Kind.KERNEL: colours.COMPUTE,
    Kind.OP: colours.COMMUNICATION,
    Kind.PAUSE: colours.PAUSE,
    Kind.COPY: colours.COPY,
}
WAITING, WAITING_STRIPE = colours.WAITING, colours.WAITING_DEEP
UNMATCHED = "#6F7785"
OF_LAYER = {HostLayer.FRAMEWORK: "#4A6A8F", HostLayer.RUNTIME: "#96603F", HostLayer.PYTHON: "#66703A"}
CRITICAL_PATH = "#F0388A"
