"""The tick that switches a role's flight recorder on."""

from PySide6.QtWidgets import QVBoxLayout

from rankscope.i18n import tr
from rankscope.jobs.spec.flight_recorder import dump_prefix, is_recording, switched
from rankscope.jobs.spec.model import Job, Place, value_at
from rankscope.ui.pages.jobs.editor import Editor
from rankscope.ui.pages.jobs.fields import Check, Lens
from rankscope.ui.widgets.basics import label


class RecorderCheck(Check):
    def __init__(self, editor: Editor, role: Place) -> None:
        super().__init__(editor, (*role, "envs"), tr("Flight recorder, to diagnose a hang"))
        self._role = role
        self.note = label(
            tr("Mount shared storage and tick this again, or the dumps are lost with the pods."), "warning", wrap=True
        )
        column = self._row.itemAt(1)
        assert isinstance(column, QVBoxLayout)
        column.insertWidget(1, self.note)
        self.explained(tr("Sets the variables that make each rank dump its last operations on a timeout."))
        self.through(
            Lens(
                lambda _: is_recording(editor.job, value_at(editor.job, role)),
                lambda _, on: switched(editor.job, value_at(editor.job, role), on),
                lambda _: ("recorder",),  # the variables' own rows show their problems
            )
        )

    def present(self, job: Job) -> None:
        super().present(job)
        self.note.setVisible(is_recording(job, value_at(job, self._role)) and not dump_prefix(job))
