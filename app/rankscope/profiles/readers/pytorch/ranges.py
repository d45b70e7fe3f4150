"""The work of a CPU job that computes outside PyTorch's operators, as in NumPy or an extension, under record_function.

range        [forward ..............................]  [logging ......]
operators     [linear]              [linear]
work          [linear] [forward ..] [linear] [forward]
"""

import re

import numpy as np

from rankscope.profiles.readers.chrome_trace.spans import SpanRows, enclosing, innermost, outermost

MODEL_WORK = re.compile(
    r"(?!FSDP::).*(?:forward|backward|fwd|bwd|comput|layer|block|attention|attn|mlp|ffn|expert|matmul|gemm|kernel)"
    r"|PP:\d+[FBIW]",
    re.IGNORECASE,
)
_SHORTEST_NS = 1_000_000  # a shorter stretch is the Python between two operators
_WOKEN_NS = 1_000_000  # a thread that waits for an operation goes on within this of its end
_MIN_RATIO = 2  # to the operators' time. Where operators do the work, the time between them is the host's


def work_in_ranges(
    ranges: SpanRows, is_work: np.ndarray, operators: SpanRows, others: SpanRows, released: np.ndarray
) -> SpanRows:
    """The stretches in which nothing is recorded but a range that `is_work`, under its name; none if they are little.

    `others` are the spans that neither compute nor idle, and `released` the ends of the communication, in order.
    """
    if not is_work.any():
        return ranges.take(is_work)
    busy = outermost(SpanRows.join([operators, others]).in_order())
    moment = np.r_[ranges.start, ranges.end, busy.start, busy.end]
    thread = np.r_[ranges.thread, ranges.thread, busy.thread, busy.thread]
    order = np.lexsort((moment, thread))
    moment, thread = moment[order], thread[order]
    at = np.flatnonzero((np.diff(moment) >= _SHORTEST_NS) & (np.diff(thread) == 0))
    start, end, thread = moment[at], moment[at + 1], thread[at]
    middle = start + (end - start) // 2
    owner = innermost(ranges, thread, middle)
    # `wait()` has no span. It follows a call, and ends with the operation.
    woken = released.searchsorted(end - _WOKEN_NS) < released.searchsorted(end + _WOKEN_NS)
    waits = woken & (start > ranges.start[owner])
    keep = (owner >= 0) & is_work[owner] & (enclosing(busy, thread, middle) < 0) & ~waits
    keep &= (end - start)[keep].sum() > _MIN_RATIO * (operators.end - operators.start).sum()
    return ranges.take(owner[keep]).replace(start=start[keep], end=end[keep])
