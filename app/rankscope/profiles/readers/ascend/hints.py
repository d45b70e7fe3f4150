"""How to record each thing with each of Ascend's profilers."""

from pathlib import Path

from rankscope.i18n import mark
from rankscope.profiles.readers.reader import Hints, Recordable

_SHARED: Hints = {
    Recordable.STEPS: mark("Give the profiler a schedule, and call its step() after each training step."),
    Recordable.SHAPES: mark("Record with record_shapes=True and profiler_level=Level1."),
    Recordable.MEMORY: mark("Record with profile_memory=True."),
}
TORCH_NPU: Hints = {
    **_SHARED,
    Recordable.KERNELS: mark(
        "Record with torch_npu.profiler.ProfilerActivity.NPU, and keep each rank's main DB or kernel_details.csv."
    ),
    Recordable.COMMUNICATION: mark(
        "Record every rank with torch_npu.profiler.ProfilerActivity.NPU, and keep its main DB or communication.json."
    ),
    Recordable.HOST_CALLS: mark(
        "Record with torch_npu.profiler.ProfilerActivity.CPU, and keep each rank's main DB or trace_view.json."
    ),
    Recordable.GC: mark("Pass gc_detect_threshold=1 to torch_npu.profiler._ExperimentalConfig."),
    Recordable.LINKS: mark("Record at profiler_level=Level1, and keep analysis.db or communication_matrix.json."),
}
MINDSPORE: Hints = {
    **_SHARED,
    Recordable.KERNELS: mark(
        "Record with mindspore.profiler.ProfilerActivity.NPU, and keep each rank's main DB or kernel_details.csv."
    ),
    Recordable.COMMUNICATION: mark(
        "Record every rank with mindspore.profiler.ProfilerActivity.NPU, and keep its main DB or communication.json."
    ),
    Recordable.HOST_CALLS: mark(
        "Record with mindspore.profiler.ProfilerActivity.CPU, and keep each rank's main DB or trace_view.json."
    ),
    Recordable.GC: mark("This profiler does not record garbage collection; log it from gc.callbacks."),
    Recordable.LINKS: mark(
        "Record at profiler_level=Level1, and keep communication_analyzer.db or communication_matrix.json."
    ),
}
_FRAMEWORK_ONLY = mark("Only the training framework's own profiler records this.")
_BELOW_THE_FRAMEWORK = dict.fromkeys((Recordable.STEPS, Recordable.GC, Recordable.MEMORY), _FRAMEWORK_ONLY)
MSPROF: Hints = {
    **_BELOW_THE_FRAMEWORK,
    **dict.fromkeys(
        (Recordable.KERNELS, Recordable.COMMUNICATION),
        mark("Record every rank with msprof --task-time=on, and export it with msprof --export=on --type=db."),
    ),
    Recordable.HOST_CALLS: mark("Record with msprof --ascendcl=on --runtime-api=on."),
    Recordable.SHAPES: mark("Record with msprof --task-time=l1."),
    Recordable.LINKS: mark("Record with msprof --task-time=l1, then run msprof --analyze=on on the result."),
}
MSMONITOR: Hints = {
    **_BELOW_THE_FRAMEWORK,
    **dict.fromkeys((Recordable.SHAPES, Recordable.LINKS), _FRAMEWORK_ONLY),
    Recordable.KERNELS: mark("Add Kernel to msmonitor's --mspti-activity-kind."),
    Recordable.COMMUNICATION: mark("Add Communication to msmonitor's --mspti-activity-kind, on every host."),
    Recordable.HOST_CALLS: mark("Add API to msmonitor's --mspti-activity-kind."),
}
CLUSTER_SUMMARY: Hints = {
    **dict.fromkeys(Recordable, mark("A cluster summary does not hold this; open the rank folders as well.")),
    **dict.fromkeys(
        (Recordable.COMMUNICATION, Recordable.LINKS),
        mark("Record at profiler_level=Level1, and run msprof-analyze cluster with --mode all."),
    ),
}


def parser_for(path: Path) -> str:
    """What turns a rank's raw data into the files that are read."""
    hints = hints_for(path)
    if hints is MSPROF:
        return "msprof --export=on --type=db"
    return "mindspore.Profiler.offline_analyse" if hints is MINDSPORE else "torch_npu.profiler.profiler.analyse"


def hints_for(path: Path) -> Hints:
    """By the name of a rank's file or of the nearest folder that tells its profiler."""
    for name in (each.lower() for each in reversed(path.parts[-4:])):
        if name.startswith("ascend_pytorch") or "ascend_pt" in name:
            return TORCH_NPU
        if name.startswith("ascend_mindspore") or "ascend_ms" in name:
            return MINDSPORE
        if name.startswith("msmonitor_"):
            return MSMONITOR
    return (
        MSPROF
        if path.name.startswith("msprof_") or any(name.startswith("PROF_") for name in path.parts[-3:])
        else TORCH_NPU
    )
