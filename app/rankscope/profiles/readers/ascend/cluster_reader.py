"""msprof-analyze's `cluster_analysis_output`, which stands in for the ranks that have no files of their own."""

from collections.abc import Iterator
from pathlib import Path

from rankscope.profiles.part import Part
from rankscope.profiles.readers.ascend import hints
from rankscope.profiles.readers.ascend.file_roles import CLUSTER_ROLES, named_files, role_of, role_of_file
from rankscope.profiles.readers.reader import Reader, ReadRequest
from rankscope.profiles.readers.sources import Folder, Source, list_folder

_FOLDER = "cluster_analysis_output"


class ClusterSummaryReader(Reader):
    key = "cluster summary"
    looks_for = _FOLDER
    hints = hints.CLUSTER_SUMMARY

    def knows_name(self, name: str) -> bool:
        return bool((found := role_of(name)) and found[0] in CLUSTER_ROLES)

    def sources_at(self, path: Path, warnings: list[str]) -> list[Source]:
        if self.knows_name(path.name):
            return list(self.sources_in(list_folder(path.parent, warnings)))
        role = role_of_file(path)
        return [Source(path, {role: path}, summary_of=path)] if role in CLUSTER_ROLES else []

    def sources_in(self, folder: Folder) -> Iterator[Source]:
        if files := {role: path for path, role, _ in named_files(folder) if role in CLUSTER_ROLES}:
            home = folder.path.parent if folder.path.name == _FOLDER else folder.path
            yield Source(folder.path, files, summary_of=home)

    def probe_summary(self, source: Source) -> set[int]:
        from rankscope.profiles.readers.ascend.cluster_output import summarised_ranks

        return summarised_ranks(source)

    def read(self, source: Source, part: Part, request: ReadRequest) -> None:
        from rankscope.profiles.readers.ascend.cluster_output import read_cluster_output

        vars(part).update(vars(read_cluster_output(source, request.progress)))


READER = ClusterSummaryReader()
