"""The form's fields for mounts, fault tolerance, TensorBoard and alerts."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QWidget

from rankscope.i18n import tr
from rankscope.jobs.spec import catalogue, tolerance
from rankscope.jobs.spec.model import Alerts, Datasource, Job, MountOptions, Place, Tensorboard, value_at
from rankscope.ui.pages.jobs.editor import Editor
from rankscope.ui.pages.jobs.fields import Check, Checks, Choice, Field, Lens, Number, Script, Text
from rankscope.ui.pages.jobs.groups import FieldColumn, Line
from rankscope.ui.pages.jobs.role_form import STRIPPED

_COMMAS = Lens(", ".join, lambda _, text: tuple(item.strip() for item in text.split(",") if item.strip()))
_PFS, _DATASETS = ("pfs", "pfsl1", "pfsl2"), ("dataset", "public_dataset")


def _retyped(source: Datasource, kind: str) -> Datasource:
    """Another type's instance and options would be wrong for this one."""
    if kind in _PFS and source.type in _PFS:
        return source.but(type=kind)
    return Datasource(type=kind, mount_path=source.mount_path, options=MountOptions(read_only=source.options.read_only))


def mount_form(editor: Editor, place: Place, remover: QWidget) -> FieldColumn:
    def only(*kinds: str) -> Callable[[Job], bool]:
        """Nothing is known of RapidFS's fields, or of an unknown type's, so "other" offers the general ones."""

        def applies(job: Job) -> bool:
            kind = value_at(job, place).type
            return kind in kinds or ("other" in kinds and (kind == "rapidfs" or kind not in catalogue.MOUNT_TYPES))

        return applies

    def text(steps: str, title: str, hint: str, *kinds: str) -> Field:
        return Text(editor, (*place, *steps.split(".")), title, hint).through(STRIPPED).when(only(*kinds))

    kinds = [(tr(title), kind) for kind, title in catalogue.MOUNT_TYPES.items()]
    kind = Choice(editor, place, tr("Type"), kinds).through(Lens(lambda old: old.type, _retyped, lambda _: ("type",)))
    media = [(tr("Disk"), ""), (tr("Memory"), "Memory")]
    return FieldColumn(
        Line(kind, remover),
        Text(editor, (*place, "mount_path"), tr("Mount at"), "/mnt/data").through(STRIPPED),
        text("name", tr("Instance or name"), "", *_PFS, "hostpath", "emptydir", "other"),
        text("id", tr("ID"), "", *_DATASETS, "other"),
        text("source_path", tr("Source path"), "", *_PFS, "hostpath", "bos", "cfs", "other"),
        text("options.cfs_instance_id", tr("CFS instance"), "cfs-…", "cfs"),
        text("options.cfs_mount_point", tr("CFS mount point"), tr("host name"), "cfs"),
        text("options.dataset_version", tr("Version"), tr("the newest"), *_DATASETS),
        Choice(editor, (*place, "options", "medium"), tr("Medium"), media).when(only("emptydir")),
        Number(editor, (*place, "options", "size_limit"), tr("Size limit")).when(only("emptydir")),
        text("options.pfs_l1_cluster_ip", tr("Cluster IP"), "", "pfsl1"),
        text("options.pfs_l1_cluster_port", tr("Cluster port"), "", "pfsl1"),
        text("options.pfs_l1_parent_dir", tr("Parent directory"), "", "pfsl1"),
        text("options.pfs_path", tr("PFS path"), "", "pfsl1", "pfsl2"),
        text("options.pfs_l2_mount_target_id", tr("Mount targets"), tr("IDs, with commas"), "pfsl2").through(_COMMAS),
        text("options.pfs_l2_host_mount_path", tr("Host mount path"), "", "pfsl2"),
        text("options.other", tr("Other options"), '{"key": "value"}', "other"),
        Check(editor, (*place, "options", "read_only"), tr("Read only")),
    )


def _switch(editor: Editor, is_on: Callable[[Any], Any], off: Any, on: Callable[[Any], Any]) -> Lens:
    """Switching off takes the settings out of the job; switching on again brings them back."""
    kept: dict[object, Any] = {}

    def write(value: Any, checked: bool) -> Any:
        if checked:
            return on(kept.pop(editor.origin, value) if value == off else value)
        kept.clear()
        kept[editor.origin] = value
        return off

    return Lens(is_on, write)


def tolerance_form(editor: Editor) -> FieldColumn:
    place = ("fault_tolerance_args",)
    options = _switch(editor, bool, "", lambda args: args)

    def toggle(job: Job, on: bool) -> Job:
        return job.but(fault_tolerance=on, fault_tolerance_args=options.write(job.fault_tolerance_args, on))

    def flag(field: Field, name: str, read: Callable[[list[str]], Any], write: Callable[[Any], list[str]]) -> Field:
        lens = Lens(
            lambda args: read(tolerance.values(args, name)),
            lambda args, shown: tolerance.with_values(args, name, write(shown)),
            lambda _: (name,),
        )
        return field.through(lens).when(lambda job: job.fault_tolerance)

    def switch(name: str, text: str) -> Field:
        def write(args: str, on: bool) -> str:
            for gated in tolerance.HANG_TIMES if name == tolerance.HANG and not on else ():
                args = tolerance.with_values(args, gated, [])
            return tolerance.with_values(args, name, [str(on).lower()])

        lens = Lens(lambda args: tolerance.is_on(args, name), write, lambda _: (name,))
        return Check(editor, place, text).through(lens).when(lambda job: job.fault_tolerance)

    def single(name: str, title: str, hint: str = "") -> Field:
        field = Text(editor, place, title, hint)
        flag(field, name, lambda found: "".join(found[-1:]), lambda text: ["".join(text.split())] * bool(text.strip()))
        if name in tolerance.HANG_TIMES:
            field.when(lambda job: tolerance.is_on(job.fault_tolerance_args, tolerance.HANG))
        return field

    patterns = Script(editor, place, tr("Restart on log patterns"), 2, tr("one regular expression per line"))
    other = Lens(tolerance.unknown, tolerance.with_unknown, lambda _: ("other",))
    return FieldColumn(
        Check(editor, (), tr("Recover from faults")).through(
            Lens(lambda job: job.fault_tolerance, toggle, lambda _: ("fault_tolerance",))
        ),
        switch(tolerance.REPLACE, tr("Replace only the failed pod")),
        switch(tolerance.HANG, tr("Detect hangs")),
        single(tolerance.LOG_TIMEOUT, tr("Silent log (min)"), tr("such as 7")),
        single(tolerance.STARTUP, tr("Start-up (min)"), tr("such as 15")),
        single(tolerance.STACK_TIMEOUT, tr("Frozen stack (min)"), tr("such as 3")),
        single(tolerance.RETRIES, tr("Retries"), tr("after any failure; up to 3")),
        single(tolerance.OBSERVE, tr("Retry window (s)")),
        flag(patterns, tolerance.PATTERNS, "\n".join, lambda text: [line for line in text.split("\n") if line.strip()]),
        switch(tolerance.SAME_NODES, tr("Use the nodes of the last run")),
        switch(tolerance.MIGRATE, tr("Migrate checkpoints")),
        single(tolerance.PHONE, tr("Alarm phones"), tr("numbers, with commas")),
        Text(editor, place, tr("Other options"), "--flag=value").through(other).when(lambda job: job.fault_tolerance),
    )


def tensorboard_form(editor: Editor) -> FieldColumn:
    place = "tensorboard_config"
    switch = _switch(editor, lambda board: board.enable, Tensorboard(), lambda board: board.but(enable=True))
    storage = [(tr("Not set"), ""), ("PFS", "pfs"), ("BOS", "bos")]
    fields = (
        Text(editor, (place, "log_path"), tr("Log folder"), "/mnt/…").through(STRIPPED),
        Choice(editor, (place, "datasource_type"), tr("Storage type"), storage),
        Text(editor, (place, "datasource_name"), tr("Storage name")).through(STRIPPED),
        Check(editor, (place, "disable_auto_add_job_id"), tr("Do not add the job's ID to the folder")),
    )
    return FieldColumn(
        Check(editor, (place,), tr("TensorBoard")).through(switch),
        *(field.when(lambda job: job.tensorboard_config.enable) for field in fields),
    )


def alerts_form(editor: Editor) -> FieldColumn:
    place = "alert_config"

    def is_on(alerts: Alerts) -> bool:
        return alerts != Alerts()

    def text(name: str, title: str, hint: str = "") -> Field:
        return Text(editor, (place, name), title, hint).through(STRIPPED)

    switch = _switch(editor, is_on, Alerts(), lambda old: old if is_on(old) else Alerts(alert_items=("jobFailed",)))
    events = {name: tr(title) for name, title in catalogue.ALERT_ITEMS.items()}
    fields = (
        text("instance_id", tr("Monitoring instance")),
        text("notify_rule_id", tr("Notification rule"), "notify-…"),
        Checks(editor, (place, "alert_items"), tr("Events"), events),
        text("duration", tr("After"), "0m"),
        text("alert_name", tr("Alert name")),
        text("severity", tr("Severity")),
        text("description", tr("Description")),
        text("alert_ids", tr("Alert IDs"), tr("IDs, with commas")).through(_COMMAS),
    )
    return FieldColumn(
        Check(editor, (place,), tr("Alerts")).through(switch),
        *(field.when(lambda job: is_on(job.alert_config)) for field in fields),
    )
