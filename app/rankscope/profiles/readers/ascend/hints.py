"""How to record each thing with Ascend's profilers."""

from rankscope.i18n import mark
from rankscope.profiles.readers.reader import Hints, Recordable

TORCH_NPU: Hints = {
    Recordable.KERNELS: mark(
        "Record with torch_npu.profiler.ProfilerActivity.NPU, and keep each rank's main database or kernel_details.csv."
    ),
    Recordable.COMMUNICATION: mark(
        "Record every rank with torch_npu.profiler.ProfilerActivity.NPU, at profiler_level=Level0 or above."
    ),
    Recordable.STEPS: mark("Give the profiler a schedule, and call its step() after each training step."),
    Recordable.HOST_CALLS: mark(
        "Record with torch_npu.profiler.ProfilerActivity.CPU, and keep each rank's main database or trace_view.json."
    ),
    Recordable.GC: mark("Pass gc_detect_threshold=1 to torch_npu.profiler._ExperimentalConfig."),
    Recordable.SHAPES: mark("Record with record_shapes=True and profiler_level=Level1."),
    Recordable.MEMORY: mark("Record with profile_memory=True."),
    Recordable.LINKS: mark("Record at profiler_level=Level1, and keep analysis.db or communication_matrix.json."),
}
