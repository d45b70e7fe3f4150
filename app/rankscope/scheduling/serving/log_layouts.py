"""The columns by which a request log in CSV is known. Every other column is ignored."""

from typing import NamedTuple

from rankscope.files.delimited import column_key, header_with


class LogLayout(NamedTuple):
    arrival: str
    arrival_unit_s: float | None  # None: dates
    tokens: tuple[str, ...] = ()  # of the input, then of the output
    service: str = ""
    service_unit_s: float = 1.0
    model: str = ""
    first: str = ""  # the file's first column, where a row of totals has its label

    @property
    def columns(self) -> list[str]:
        return [name for name in (self.arrival, *self.tokens, self.service, self.model) if name]


AZURE = LogLayout("TIMESTAMP", None, ("ContextTokens", "GeneratedTokens"))
BURST = LogLayout("Timestamp", 1.0, ("Request tokens", "Response tokens"), "Elapsed time", 1.0, "Model")
_OWN_ARRIVALS = {"arrival_s": 1.0, "arrival_ms": 1e-3, "timestamp": None}
_OWN_SERVICES = {"service_ms": 1e-3, "service_s": 1.0}


def layout_of(head: str) -> LogLayout | None:
    """From a file's first lines. The layout names only columns that the file has."""
    for layout in (AZURE, BURST):
        if header := header_with(head, (layout.arrival, *layout.tokens)):
            service, model = (name if column_key(name) in header else "" for name in (layout.service, layout.model))
            return layout._replace(service=service, model=model, first=header[0])
    for arrival, unit_s in _OWN_ARRIVALS.items():
        header = header_with(head, [arrival])
        for service, service_unit_s in _OWN_SERVICES.items():
            if column_key(service) in header:
                return LogLayout(arrival, unit_s, (), service, service_unit_s, first=header[0])
        if header and unit_s is not None:  # all kinds of table have a timestamp
            return LogLayout(arrival, unit_s, first=header[0])
    return None
