"""Reads what the ranks of a failed job printed, and tells the first real error from the errors that it caused.

In: the text of logs, by name. Out: a `LogReport`. It may import `files`, and knows nothing of profiles or jobs.

    report = read_logs({"worker-0": text, "worker-1": other_text})
    report.first_error  # LogEvent(OUT_OF_MEMORY, source="worker-1", line=812, rank=13, …)
"""

from rankscope.logs.events import LogEvent, Symptom, symptom_title
from rankscope.logs.report import LogReport, read_logs

__all__ = ["LogEvent", "LogReport", "Symptom", "read_logs", "symptom_title"]
