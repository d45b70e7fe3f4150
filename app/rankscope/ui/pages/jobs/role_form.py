"""The form's fields for one kind of pod."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPushButton, QWidget

from rankscope.i18n import tr
from rankscope.jobs.formats import variables
from rankscope.jobs.spec import catalogue, secrets
from rankscope.jobs.spec.model import Env, Job, Place, Resource, value_at, with_value
from rankscope.ui.pages.jobs.dialogs import VariablesDialog
from rankscope.ui.pages.jobs.editor import Editor
from rankscope.ui.pages.jobs.fields import Check, Choice, Choices, Field, Lens, Number, Script, Text
from rankscope.ui.pages.jobs.groups import FieldColumn, Line, ListField
from rankscope.ui.pages.jobs.recorder_check import RecorderCheck
from rankscope.ui.pages.jobs.service import Service
from rankscope.ui.widgets.basics import button

_AMOUNTS = ("cpu", "memory", "sharedMemory")
STRIPPED = Lens(write=lambda _, text: text.strip())


def _position(resources: Sequence[Resource], name: str) -> int:
    return next((at for at, resource in enumerate(resources) if resource.name == name), -1)


def _amount(name: str) -> Lens:
    def read(resources: tuple[Resource, ...]) -> float | None:
        return next((resource.quantity for resource in resources if resource.name == name), None)

    def write(resources: tuple[Resource, ...], quantity: float | None) -> tuple[Resource, ...]:
        new = () if quantity is None else (Resource(name=name, quantity=quantity),)
        at = _position(resources, name)
        return (*resources, *new) if at < 0 else (*resources[:at], *new, *resources[at + 1 :])

    return Lens(read, write, lambda resources: (_position(resources, name),))


def _other_positions(resources: Sequence[Resource]) -> list[int]:
    taken = {_position(resources, name) for name in _AMOUNTS}
    return [at for at in range(len(resources)) if at not in taken]


class RoleForm(FieldColumn):
    def __init__(self, editor: Editor, service: Service, place: Place, remover: QPushButton) -> None:
        self._editor, self._service, self._place, self._remover = editor, service, place, remover

        def at(*steps: str) -> Place:
            return (*place, *steps)

        def amount(name: str, title: str, unit: str) -> Field:
            field = Number(editor, at("resources"), title, tr("not set"), whole=False)
            return field.with_unit(unit).through(_amount(name))

        name = Choice(editor, at("name"), tr("Role"), self._role_names, editable=True)
        self._head = Line(name.when(lambda job: job.has_roles), remover)
        self.paste_button = button(tr("Paste .env…"), self.paste_variables, "link")
        password = Text(editor, at("image_config", "password"), tr("Registry password"), tr("password, never saved"))
        network = [(tr("Default: the host's with RDMA"), None), (tr("Host network"), True), (tr("Container"), False)]
        super().__init__(
            self._head,
            Text(editor, at("image"), tr("Image"), tr("registry/name:tag")).through(STRIPPED),
            Line(
                Text(editor, at("image_config", "username"), tr("Private registry"), tr("user name")).through(STRIPPED),
                password.secret_if(lambda _: True).untitled(),
                shares=(8, 5),
            ),
            Number(editor, at("replicas"), tr("Replicas"), blank=0).explained(
                tr("Pods, not cards. PyTorch's master counts as one.")
            ),
            ListField(
                editor,
                at("resources"),
                tr("Cards per replica"),
                self._accelerator_row,
                tr("Add accelerator"),
                self._new_accelerator,
                positions=_other_positions,
            ),
            amount("cpu", tr("CPU"), tr("cores per replica")),
            amount("memory", tr("Memory"), tr("GB per replica")),
            amount("sharedMemory", tr("Shared memory"), tr("GB per replica")),
            Check(editor, at("enable_rdma"), tr("RDMA between replicas")),
            Choice(editor, at("host_network"), tr("Network"), network),
            Script(editor, at("command"), tr("Role's command")).when(lambda job: job.job_type == catalogue.RAY),
            ListField(
                editor,
                at("envs"),
                tr("Environment"),
                self._variable_row,
                tr("Add variable"),
                lambda _: Env(),
                self.paste_button,
            ),
            RecorderCheck(editor, place),
        )

    def present(self, job: Job) -> None:
        self._head.setVisible(job.has_roles)
        self._remover.setVisible(len(job.roles) > 1)
        super().present(job)

    def paste_variables(self) -> None:
        dialog = VariablesDialog(self)
        dialog.chosen.connect(self._merge_variables)
        dialog.open()

    def _merge_variables(self, new: list[Env]) -> None:
        job, place = self._editor.job, (*self._place, "envs")
        self._editor.edit(with_value(job, place, variables.merged(value_at(job, place), new)))

    def _role_names(self, job: Job) -> Choices:
        return [(name, name) for name in catalogue.ROLES.get(job.job_type, ())]

    def _accelerators(self, job: Job) -> Choices:
        queue = self._service.queue(job.target)
        offered = queue.accelerators if queue else []
        in_queue = tr("{accelerator} (in this queue)")
        return [
            *((in_queue.format(accelerator=catalogue.ACCELERATORS.get(name, name)), name) for name in offered),
            *((title, name) for name, title in catalogue.ACCELERATORS.items() if name not in offered),
        ]

    def _new_accelerator(self, job: Job) -> Resource:
        first = not value_at(job, self._place).accelerators
        return Resource(name=self._accelerators(job)[0][1] if first else "", quantity=1)

    def _accelerator_row(self, place: Place, remover: QWidget) -> Line:
        editor = self._editor
        name = Choice(editor, (*place, "name"), tr("Accelerator"), self._accelerators, editable=True)
        count = Number(editor, (*place, "quantity"), tr("Cards per replica"), blank=0, whole=False)
        name.explained(tr("Choose one, or type any resource name."))
        return Line(name.untitled(), count.untitled(), remover, shares=(5, 2))

    def _variable_row(self, place: Place, remover: QWidget) -> Line:
        def secret(job: Job) -> bool:
            env = value_at(job, place)
            return secrets.is_secret_name(env.name) and env.value != secrets.MASK

        name = Text(self._editor, (*place, "name"), tr("Variable"), tr("NAME")).through(STRIPPED)
        value = Text(self._editor, (*place, "value"), tr("Value"), tr("value")).secret_if(secret)
        return Line(name.untitled(), value.untitled(), remover)
