"""The job form: its sections, and which field shows which problem."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QScrollArea, QVBoxLayout, QWidget

from rankscope.i18n import tr
from rankscope.jobs.service import capacity
from rankscope.jobs.spec import catalogue
from rankscope.jobs.spec.model import Datasource, Job, Label, Place, Problem, Role
from rankscope.ui.pages.jobs import option_forms
from rankscope.ui.pages.jobs.editor import Editor
from rankscope.ui.pages.jobs.fields import Bound, Check, Choice, Field, Lens, Number, Script, Text
from rankscope.ui.pages.jobs.groups import FieldColumn, Line, ListField
from rankscope.ui.pages.jobs.role_form import STRIPPED, RoleForm
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.pages.jobs.targets import pool_field, queue_field
from rankscope.ui.widgets.basics import Notice, Section, scrolling

FIT_TONES = {"fits": "success", "waits": "warning", "never": "error", "unknown": "info"}


def fit_of(job: Job, service: Service) -> capacity.Fit | None:
    if problem := service.queue_problem(job.target):
        return capacity.Fit("unknown", problem)
    queue = service.queue(job.target)
    return capacity.fit(job, queue) if queue else None


def _new_role(job: Job) -> Role:
    free = [name for name in catalogue.ROLES.get(job.job_type, ()) if all(role.name != name for role in job.roles)]
    return Role(name="".join(free[:1]), image=job.roles[0].image, image_config=job.roles[0].image_config)


def _focus_order(layout: QLayout | None) -> Iterator[QWidget]:
    for at in range(layout.count() if layout else 0):
        item = layout.itemAt(at) if layout else None
        if item is not None and (widget := item.widget()) is not None:
            if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
                yield widget
            else:
                yield from _focus_order(widget.layout())
        elif item is not None:
            yield from _focus_order(item.layout())


class JobForm(QWidget):
    def __init__(self, editor: Editor, service: Service) -> None:
        super().__init__()
        self._editor, self._service = editor, service
        self._fields: dict[Place, Field] = {}
        self._ordered: list[Field] = []
        self.fit = Notice()
        self._roles = ListField(
            editor,
            ("roles",),
            "",
            lambda place, remover: RoleForm(editor, service, place, remover),
            tr("Add role"),
            _new_role,
        )
        mounts = ListField(
            editor,
            ("datasources",),
            "",
            lambda place, remover: option_forms.mount_form(editor, place, remover),
            tr("Add mount"),
            lambda _: Datasource(type="pfs"),
        )
        for rows in (self._roles, mounts):
            rows.untitled()
            rows.list.setSpacing(22)
        types = [(name, name) for name in catalogue.JOB_TYPES]
        self._parts: dict[str, Bound] = {
            tr("Job"): FieldColumn(
                Text(editor, ("name",), tr("Name")).through(STRIPPED),
                Choice(editor, (), tr("Type"), types).through(
                    Lens(lambda job: job.job_type, Job.as_type, lambda _: ("job_type",))
                ),
                pool_field(editor, service),
                queue_field(editor, service),
                self.fit,
            ),
            tr("Command"): self._commands(),
            tr("Replicas and resources"): self._roles,
            tr("Mounts"): mounts,
            tr("Fault tolerance"): option_forms.tolerance_form(editor),
            tr("Monitoring"): FieldColumn(option_forms.tensorboard_form(editor), option_forms.alerts_form(editor)),
            tr("Scheduling and labels"): self._scheduling(),
        }
        self.area: QScrollArea = scrolling(*(Section(title, part) for title, part in self._parts.items()))
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.area)

    def _commands(self) -> FieldColumn:
        editor = self._editor
        hint = tr("A shell script that every replica runs. $VARIABLES are expanded in the container.")
        ray = (
            Script(editor, ("pre_init_command",), tr("Before Ray starts"), 2),
            Script(editor, ("advanced_settings", "runtime_env"), tr("Ray runtime environment"), 2, '{"pip": []}'),
            Number(editor, ("advanced_settings", "submitter_backoff_limit"), tr("Submitter retries")),
        )
        return FieldColumn(
            Script(editor, ("command",), tr("Command"), 4, hint).untitled(),
            *(field.when(lambda job: job.job_type == catalogue.RAY) for field in ray),
        )

    def _scheduling(self) -> FieldColumn:
        editor = self._editor

        def label_row(place: Place, remover: QWidget) -> Line:
            key = Text(editor, (*place, "key"), tr("Label"), tr("key")).through(STRIPPED)
            value = Text(editor, (*place, "value"), tr("Value"), tr("value")).through(STRIPPED)
            return Line(key.untitled(), value.untitled(), remover)

        scopes = [(tr("Everyone in the queue, variables included"), None), (tr("Only me"), 0)]
        bccl = Check(editor, ("enable_bccl",), tr("Use BCCL, Baidu's collective library"))
        return FieldColumn(
            Choice(
                editor, ("priority",), tr("Priority"), [(tr(text), key) for key, text in catalogue.PRIORITIES.items()]
            ),
            Choice(editor, ("visible_scope",), tr("Visible to"), scopes).through(
                Lens(lambda scope: None if scope == 1 else scope)
            ),
            Text(editor, ("retention_period",), tr("Keep record for"), tr("such as 7d")).through(STRIPPED),
            bccl,
            ListField(editor, ("labels",), tr("Labels"), label_row, tr("Add label"), lambda _: Label()),
        )

    def present(self, job: Job, problems: list[Problem]) -> None:
        for part in self._parts.values():
            part.present(job)
        fields = [field for part in self._parts.values() for field in part.fields()]
        self._fields = {field.key: field for field in fields}
        marks = defaultdict(list)
        for problem in problems:
            marks[self.field(problem.place)].append(problem)
        for field in fields:
            field.mark(marks[field])
        self._roles.add_button.setVisible(job.job_type in catalogue.ROLES)
        fit = fit_of(job, self._service)
        self.fit.set_text(fit.text if fit else "", FIT_TONES[fit.state] if fit else None)
        if fields != self._ordered:  # new rows would otherwise come last for the Tab key
            self._ordered = fields
            content = self.area.widget()
            for first, second in pairwise(_focus_order(content.layout() if content else None)):
                QWidget.setTabOrder(first, second)

    def field(self, place: Place) -> Field:
        """The field for a place, or the nearest one around it."""
        nearest = (self._fields.get(place[:length]) for length in range(len(place), 0, -1))
        return next((field for field in nearest if field is not None), self._fields["name",])

    def reveal(self, place: Place) -> None:
        field = self.field(place)
        position = place[len(field.key)] if len(place) > len(field.key) else None
        if isinstance(field, ListField) and isinstance(position, int):
            field.show_more(position)
            field = self.field(place)
        (field.add_button if isinstance(field, ListField) else field.control).setFocus()
        self.area.ensureWidgetVisible(field, 0, 80)
