"""Keeps every released import path working. Whoever moves or renames something outside `ui` adds a line to `MOVED`."""

import importlib
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

_PREFIX = "rankscope."

# Old place to new place, each a module or `module:name`.
MOVED = {
    "delimited": "files.delimited",
    "diagnosis.clocks": "diagnosis.matching.clocks",
    "diagnosis.communication": "diagnosis.views.communication.waiting",
    "diagnosis.communication:Suspect": "diagnosis.views.communication.waiting:LateRank",
    "diagnosis.communication_links": "diagnosis.views.communication.links",
    "diagnosis.communication_study": "diagnosis.views.communication.study",
    "diagnosis.costs": "diagnosis.verdict.costs",
    "diagnosis.details": "diagnosis.views.details",
    "diagnosis.grouping": "diagnosis.verdict.grouping",
    "diagnosis.lanes": "diagnosis.graph.lanes",
    "diagnosis.links": "diagnosis.detectors.links",
    "diagnosis.links:Transfers": "diagnosis.detectors.links:Channels",
    "diagnosis.matching": "diagnosis.matching.events",
    "diagnosis.outliers": "diagnosis.detectors.outliers",
    "diagnosis.own_time": "diagnosis.detectors.own_time",
    "diagnosis.pairing": "diagnosis.matching.pairing",
    "diagnosis.peer_table": "diagnosis.graph.peer_table",
    "diagnosis.peers": "diagnosis.graph.peers",
    "diagnosis.replay": "diagnosis.graph.replay",
    "diagnosis.replay:Cast": "diagnosis.graph.step_graph:StepGraph",
    "diagnosis.stand_ins": "diagnosis.graph.stand_ins",
    "diagnosis.stand_ins:complete_cast": "diagnosis.graph.stand_ins:with_stand_ins",
    "diagnosis.suspects": "diagnosis.detectors.suspects",
    "diagnosis.unrecorded": "diagnosis.graph.unrecorded",
    "diagnosis.verdict": "diagnosis.verdict.judging",
    "diagnosis.wording": "diagnosis.verdict.wording",
    "diagnosis.workload": "diagnosis.detectors.workload",
    "jobs.account": "jobs.service.account",
    "jobs.capacity": "jobs.service.capacity",
    "jobs.catalogue": "jobs.spec.catalogue",
    "jobs.client": "jobs.service.client",
    "jobs.cloning": "jobs.service.cloning",
    "jobs.converting": "jobs.formats.converting",
    "jobs.documents": "jobs.formats.documents",
    "jobs.exporting": "jobs.formats.exporting",
    "jobs.from_strategy": "jobs.formats.from_strategy",
    "jobs.importing": "jobs.formats.importing",
    "jobs.launch": "jobs.checks.launch",
    "jobs.model": "jobs.spec.model",
    "jobs.model:Part": "jobs.spec.model:JobSection",
    "jobs.reading": "jobs.formats.reading",
    "jobs.recognise": "jobs.formats.recognise",
    "jobs.replies": "jobs.service.replies",
    "jobs.replies:Event": "jobs.service.replies:JobEvent",
    "jobs.secrets": "jobs.spec.secrets",
    "jobs.signing": "jobs.service.signing",
    "jobs.submitting": "jobs.service.submitting",
    "jobs.submitting:Outcome": "jobs.service.submitting:SubmitResult",
    "jobs.summary": "jobs.spec.summary",
    "jobs.tolerance": "jobs.spec.tolerance",
    "jobs.transport": "jobs.service.transport",
    "jobs.validation": "jobs.checks.validation",
    "jobs.variables": "jobs.formats.variables",
    "profiles.assembly": "profiles.loader.assembly",
    "profiles.captures": "profiles.loader.captures",
    "profiles.cluster_output": "profiles.readers.ascend.cluster_output",
    "profiles.discovery": "profiles.loader.discovery",
    "profiles.load:load_profile": "workspace.loading:load_profile",
    "profiles.main_db": "profiles.readers.ascend.main_db",
    "profiles.metadata": "profiles.readers.metadata",
    "profiles.rank_reader": "profiles.loader.rank_reader",
    "profiles.sources": "profiles.readers.sources",
    "profiles.sources:CLUSTER_ROLES": "profiles.readers.ascend.file_roles:CLUSTER_ROLES",
    "profiles.sources:MAIN_DB_ROLES": "profiles.readers.ascend.file_roles:MAIN_DB_ROLES",
    "profiles.sources:Role": "profiles.readers.ascend.file_roles:FileRole",
    "profiles.sources:role_of": "profiles.readers.ascend.file_roles:role_of",
    "profiles.sqlite": "files.sqlite",
    "profiles.summaries": "profiles.readers.ascend.summaries",
    "profiles.summary_db": "profiles.readers.ascend.summary_db",
    "profiles.text_files": "profiles.readers.ascend.text_files",
    "profiles.traces": "profiles.readers.chrome_trace",
    "profiles.traces.collectives": "profiles.readers.pytorch.collectives",
    "profiles.traces.collectives:Activity": "profiles.readers.pytorch.collectives:TracedOp",
    "profiles.traces.events": "profiles.readers.chrome_trace.events",
    "profiles.traces.events:Event": "profiles.readers.chrome_trace.events:TraceEvent",
    "profiles.traces.hccl": "profiles.readers.ascend.hccl",
    "profiles.traces.header": "profiles.readers.chrome_trace.header",
    "profiles.traces.kineto": "profiles.readers.pytorch.kineto",
    "profiles.traces.msmonitor": "profiles.readers.ascend.msmonitor",
    "profiles.traces.spans": "profiles.readers.chrome_trace.spans",
    "profiles.traces.spans:Rows": "profiles.readers.chrome_trace.spans:SpanRows",
    "profiles.traces.trace_view": "profiles.readers.ascend.trace_view",
    "profiles.traces.unpacking": "files.streams",
    "reports.html_charts:BarChart": "reports.html_charts:SvgBarChart",
    "reports.html_charts:Column": "reports.html_charts:SvgColumn",
    "reports.html_charts:Series": "reports.html_charts:SvgSeries",
    "saving": "files.saving",
    "scheduling.boards": "scheduling.monitor.boards",
    "scheduling.files": "files.text",
    "scheduling.plans.journal:Outcome": "scheduling.plans.journal:JournalEntry",
    "scheduling.running:WaveRunner": "scheduling.running:WaveWorker",
    "scheduling.wording": "scheduling.monitor.wording",
    "simulation.job:Job": "simulation.job:SimulatedJob",
    "strategy.advice": "diagnosis.views.layout.advice",
    "strategy.batches": "diagnosis.views.layout.batches",
    "strategy.contradictions": "strategy.detection.contradictions",
    "strategy.detection": "strategy.detection.detect",
    "strategy.fitting": "strategy.detection.fitting",
    "strategy.hosts": "diagnosis.views.layout.hosts",
    "strategy.indicators": "diagnosis.views.layout.indicators",
    "strategy.inference": "strategy.detection.inference",
    "strategy.inference:WITNESSES": "strategy.detection.inference:KINDS_OF_AXIS",
    "strategy.inference:is_witness": "strategy.detection.inference:shows_shape",
    "strategy.inference:unwitnessed_axes": "strategy.detection.inference:axes_without_group",
    "strategy.lateness": "diagnosis.views.layout.lateness",
    "strategy.naming": "strategy.detection.naming",
    "strategy.recorded": "strategy.detection.recorded",
    "strategy.study": "diagnosis.views.layout.study",
    "strategy.study:Question": "diagnosis.views.layout.study:StudyRequest",
    "strategy.traffic": "strategy.detection.traffic",
    "strategy.variants": "strategy.detection.variants",
    "workspace.settings:Layout": "workspace.settings:WindowLayout",
    "workspace.unpacking": "files.archives",
}
_OLD_MODULES = {_PREFIX + old.partition(":")[0] for old in MOVED}


def install() -> None:
    sys.meta_path.insert(0, _Finder())


class _Finder:
    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        if name not in _OLD_MODULES:
            return None
        others = (finder.find_spec(name, path, target) for finder in sys.meta_path if not isinstance(finder, _Finder))
        spec = next(filter(None, others), None) or ModuleSpec(name, None)
        loader: Any = _AliasLoader(spec.loader)
        spec.loader = loader
        return spec


class _AliasLoader:
    """An old path that is gone gives the new module itself. One that is still in use also answers for what left it."""

    def __init__(self, real: Any) -> None:
        self._real = real

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: Any) -> None:
        old = module.__name__.removeprefix(_PREFIX)
        if self._real is None:
            module = sys.modules[_PREFIX + old] = importlib.import_module(_PREFIX + MOVED[old])
        else:
            module.__loader__ = module.__spec__.loader = self._real
            self._real.exec_module(module)
        module.__getattr__ = lambda name: _moved_attribute(module, old, name)


def _moved_attribute(module: ModuleType, old: str, name: str) -> Any:
    if new := MOVED.get(f"{old}:{name}"):
        home, _, new_name = new.partition(":")
        return getattr(importlib.import_module(_PREFIX + home), new_name)
    # A module that became a package. Its submodules are left to the import system, which asks for them here first.
    home = _PREFIX + MOVED.get(old, old)
    if home != module.__name__ and not name.startswith("__") and not find_spec(f"{module.__name__}.{name}"):
        return getattr(importlib.import_module(home), name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")
