"""One job in any dialect (v2, v1, the `aihc` tool's, the console's, or a describe reply) as the model."""

import json
from typing import Any

from rankscope.i18n import tr
from rankscope.jobs.formats.reading import Fields, Note, is_empty, plain
from rankscope.jobs.spec import catalogue, tolerance
from rankscope.jobs.spec.catalogue import fold
from rankscope.jobs.spec.model import (
    Alerts,
    Datasource,
    Env,
    Job,
    Label,
    MountOptions,
    RaySettings,
    Registry,
    Resource,
    Role,
    Target,
    Tensorboard,
)
from rankscope.jobs.spec.secrets import without_masked_passwords

_ROLE_KEYS = ("image", "replicas", "imageConfig", "resources", "envs", "enableRDMA", "hostNetwork")
_TOLERANCE_KEYS = {
    "enableReplace": tolerance.REPLACE,
    "enabledHangDetection": tolerance.HANG,
    "hangDetectionTimeoutMinutes": tolerance.LOG_TIMEOUT,
    "hangDetectionStartupTolerationMinutes": tolerance.STARTUP,
    "hangDetectionStackTimeoutMinutes": tolerance.STACK_TIMEOUT,
    "unconditionalFaultToleranceLimit": tolerance.RETRIES,
    "unconditionalFaultToleranceObserveSeconds": tolerance.OBSERVE,
    "customFaultTolerancePattern": tolerance.PATTERNS,
    "enableUseNodesOfLastJob": tolerance.SAME_NODES,
    "enableCheckpointMigration": tolerance.MIGRATE,
    "internalFaultToleranceAlarmPhone": tolerance.PHONE,
}
# What a describe reply says about a run, as opposed to what was asked for.
_RUN_KEYS = (
    *("jobId", "requestId", "status", "createdAt", "finishedAt", "runningAt", "scheduledAt", "jobTimeLine", "pods"),
    *("historyPods", "podList", "gpuCount", "gpuUtilizationPercent", "gpuMemoryUtilizationPercent", "userId"),
    *("runTimeNanoseconds", "queueingSequence", "enableBcclStatus", "enableBcclErrorReason", "k8sUID", "k8sNamespace"),
)


def read_target(fields: Fields, outer: Target) -> Target:
    """The pool and queue that a body or its wrapper names."""
    pool = fields.text("resourcePoolId").strip()
    managed = fold(fields.text("resourcePoolType")) == "dedicatedv2" or pool == catalogue.SERVERLESS
    managed = managed or (outer.managed and pool in ("", outer.pool))
    name, identifier = fields.text("queue", "queueName").strip(), fields.text("queueId").strip()
    queue = (identifier or name) if managed else (name or identifier)
    return Target(pool or outer.pool, queue or outer.queue, managed)


def convert(raw: dict[str, Any], notes: list[Note], outer: Target, outer_name: str = "") -> Job:
    top = Fields(raw, "", notes)
    is_v1, has_run = "jobFramework" in top and "jobType" not in top, "jobId" in top
    if recorded := [top.take(key)[0] for key in _RUN_KEYS if key in top]:
        top.note("converted", ", ".join(recorded), tr("Describes an earlier run, and is not part of a request."))

    target = read_target(top, outer)
    queue = target.queue
    if not queue and is_v1:
        queue = "default"
        top.note("converted", "queue", tr("Not given; a v1 job goes to the queue “default”."))
    job_type = _job_type(top)
    command, roles = _roles(top, job_type, has_run)
    sources = [_datasource(row) for row in top.rows("datasources", "datasource")]
    if has_run:
        sources, roles = _without_shared_memory_mount(top, sources, roles)
    board = top.inner("tensorboardConfig", "tensorboard")
    job = top.build(
        Job,
        name=top.text("name", "jobName") or outer_name,
        queue=queue,
        pool=target.pool,
        managed_pool=target.managed,
        job_type=job_type,
        command=command,
        roles=tuple(roles),
        priority=top.text("priority").strip().lower() or "normal",
        labels=_labels(top),
        datasources=tuple(sources),
        fault_tolerance=top.read(bool, False, "faultTolerance", "enableFaultTolerance"),
        fault_tolerance_args=_tolerance(top),
        tensorboard_config=board.build(Tensorboard, enable=board.read(bool, False, "enable", "enableTensorboard")),
        alert_config=top.inner("alertConfig").build(Alerts),
        advanced_settings=_ray_settings(top.inner("advancedSettings")),
    )
    return without_masked_passwords(job)


def _job_type(top: Fields) -> str:
    chosen = ""
    for key in ("jobType", "jobFramework", "workloadType"):
        if not (written := top.text(key).strip()):
            continue
        job_type = catalogue.job_type_named(written)
        chosen = chosen or job_type
        if job_type != chosen:
            top.note("dropped", key, tr("Left out in favour of {key}.").format(key=chosen))
        elif (key, written) != ("jobType", job_type):
            top.note("converted", key, tr("Became {key}.").format(key=f"jobType: {job_type}"))
    return chosen or catalogue.PYTORCH


def _roles(top: Fields, job_type: str, has_run: bool) -> tuple[str, list[Role]]:
    command = _command(top)
    key, spec = top.take("jobSpec")
    if spec is None:
        spec = {name: top.take(name)[1] for name in _ROLE_KEYS if name in top}
        if spec:
            top.note("converted", ", ".join(spec), tr("Moved into jobSpec."))
    by_role = (
        isinstance(spec, dict)
        and any(isinstance(inner, dict) for inner in spec.values())
        and all(isinstance(inner, dict | None) for inner in spec.values())
        and not set(map(fold, spec)) & set(map(fold, _ROLE_KEYS))
    )
    if by_role:
        spelling = {fold(name): name for names in catalogue.ROLES.values() for name in names}
        named = {name: Fields(inner, f"{key}.{name}", top.notes) for name, inner in spec.items() if inner is not None}
        roles = [_role(fields, spelling.get(fold(name), name), has_run) for name, fields in named.items()]
    else:
        roles = [_role(Fields(spec, key, top.notes), catalogue.ROLES.get(job_type, ("",))[0], has_run)]
        if roles[0].name:
            top.note("converted", key, tr("Became the role {role}.").format(role=roles[0].name))

    shared = _shared_settings(top)
    for at, role in enumerate(roles):
        place = f"{key}.{role.name}.command" if by_role else f"{key}.command"
        if role.command and not command:
            command = role.command
            top.note("converted", place, tr("Became {key}.").format(key="command"))
        if job_type != catalogue.RAY:
            if role.command not in ("", command):
                top.note("dropped", place, tr("Differs from the job's command, which all pods run, and was left out."))
            role = role.but(command="")
        unset = {name: value for name, value in shared.items() if getattr(role, name) == getattr(Role(), name)}
        roles[at] = role.but(**unset)
    if by_role and job_type not in catalogue.ROLES:
        roles = _merged(top, key, roles)
    return command, roles


def _command(fields: Fields) -> str:
    key, value = fields.take("command")
    if isinstance(value, list) and not is_empty(value):
        fields.note("unreadable", key, tr("Expected the command as one text, not as a list."))
        return ""
    return Fields({key: value or None}, fields.where, fields.notes).text("command")


def _shared_settings(top: Fields) -> dict[str, Any]:
    """What the console writes once, at the top, for all roles."""
    registry = Registry(username=top.text("imagePullSecretUsername"), password=top.text("imagePullSecretPassword"))
    if registry != Registry():
        top.note("converted", "imagePullSecretUsername", tr("Became {key}.").format(key="jobSpec.imageConfig"))
    shared = {"image_config": registry}
    for name, key in (("host_network", "hostNetwork"), ("enable_rdma", "enableRDMA")):
        if (value := top.read(bool, None, key)) is not None:
            top.note("converted", key, tr("Moved into jobSpec."))
            shared[name] = value
    return shared


def _role(fields: Fields, name: str, has_run: bool) -> Role:
    image = fields.text("image").strip()
    if tag := fields.text("tag").strip():
        image = image if image.endswith(f":{tag}") else f"{image}:{tag}"
        fields.note("converted", "tag", tr("Joined to the image's name."))

    from_console = "resource" in fields
    spelling = {fold(known): known for known in catalogue.GENERAL_RESOURCES}
    resources = [row.build(Resource) for row in fields.rows("resources", "resource", pair=("name", "quantity"))]
    resources = [each.but(name=spelling.get(fold(each.name), each.name.strip())) for each in resources]
    rdma = fields.read(bool, False, "enableRDMA")
    if any(each.name == catalogue.RDMA and each.quantity for each in resources) and (from_console or has_run):
        rdma, resources = True, [each for each in resources if each.name != catalogue.RDMA]
        fields.note("converted", catalogue.RDMA, tr("Became {key}.").format(key="enableRDMA"))

    envs = [row.build(Env) for row in fields.rows("envs", "env", pair=("name", "value"))]
    injected = (*catalogue.LAUNCH_VARIABLES, "PET_MAX_RESTARTS", "LOG_COLLECTION", "TF_CONFIG") if has_run else ()
    stale = ("AIHC_JOB_", "AIHC_TENSORBOARD_") if not (has_run or from_console) else ("AIHC_",)
    kept = tuple(env for env in envs if not env.name.startswith(stale) and env.name not in injected)
    for env in envs:
        if env.name.startswith(stale) or env.name in injected:
            fields.note("converted", f"envs.{env.name}", tr("Removed: the platform sets it anew for each job."))
    return fields.build(
        Role,
        name=name,
        image=image,
        replicas=fields.read(int, 0, "replicas"),
        image_config=fields.inner("imageConfig").build(Registry),
        resources=tuple(resources),
        envs=kept,
        enable_rdma=rdma,
        command=_command(fields),
    )


def _merged(top: Fields, key: str, roles: list[Role]) -> list[Role]:
    """The console's Master and Worker as the one JobSpec of v2."""
    if len(roles) > 1 and {fold(role.name) for role in roles} != {"master", "worker"}:
        return roles
    first, *others = sorted(roles, key=lambda role: fold(role.name) != "master")
    for other in others:
        for name, field in Role.model_fields.items():
            ours, theirs = getattr(first, name), getattr(other, name)
            same = set(ours) == set(theirs) if isinstance(ours, tuple) else ours == theirs
            if other.replicas and name not in ("name", "replicas") and not same:
                text = tr("Differs from {role}. A v2 job has one kind of pod, so the setting of {role} is used.")
                top.note("dropped", f"{key}.{other.name}.{field.alias}", text.format(role=first.name))
    replicas = sum(role.replicas for role in roles)
    names = ", ".join(f"{key}.{role.name}" for role in roles)
    top.note("converted", names, tr("Became one jobSpec with replicas: {count}.").format(count=replicas))
    return [first.but(name="", replicas=replicas)]


def _labels(top: Fields) -> tuple[Label, ...]:
    kept = []
    for label in (row.build(Label) for row in top.rows("labels", pair=("key", "value"))):
        if label.key.startswith(catalogue.PLATFORM_LABELS) or label.key == catalogue.SUBMISSION_LABEL:
            top.note("converted", f"labels.{label.key}", tr("Removed: each job gets its own when it is submitted."))
        else:
            kept.append(label)
    return tuple(kept)


def _datasource(row: Fields) -> Datasource:
    written = row.text("type").strip()
    kind = {fold(known): known for known in catalogue.MOUNT_TYPES}.get(fold(written), written)
    if kind != written:
        row.note("converted", "type", tr("Became {key}.").format(key=kind))
    fields = row.inner("options")
    known = fields.fields_of(MountOptions, {"other": ""})
    other = plain(fields.rest())
    options = MountOptions(**known).but(other=json.dumps(other, ensure_ascii=False) if other else "")
    return row.build(Datasource, type=kind, options=options)


def _without_shared_memory_mount(
    top: Fields, sources: list[Datasource], roles: list[Role]
) -> tuple[list[Datasource], list[Role]]:
    """Shared memory reads back as a mount; asking for both would mount /dev/shm twice."""
    mount = next((each for each in sources if (each.name, each.mount_path) == ("devshm", "/dev/shm")), None)
    if mount is None:
        return sources, roles
    top.note("converted", "datasources.devshm", tr("Became {key}.").format(key="sharedMemory"))
    size = Resource(name="sharedMemory", quantity=mount.options.size_limit or 0)
    for at, role in enumerate(roles):
        if size.quantity and not any(each.name == size.name and each.quantity for each in role.resources):
            roles[at] = role.but(resources=(*(each for each in role.resources if each.name != size.name), size))
    return [each for each in sources if each is not mount], roles


def _tolerance(top: Fields) -> str:
    args = top.text("faultToleranceArgs").strip()
    config = top.inner("faultToleranceConfig")
    for fields in (config, top):
        for key, flag in _TOLERANCE_KEYS.items():
            if key not in fields:
                continue
            if flag in tolerance.SWITCHES:
                values = ["true"] if fields.read(bool, False, key) else []
            elif flag in tolerance.COUNTS:
                values = [str(count)] if (count := fields.read(int, 0, key)) else []
            elif flag == tolerance.PATTERNS:
                found = fields.take(key)[1] or []
                values = [str(pattern) for pattern in (found if isinstance(found, list) else [found]) if pattern]
            else:
                values = [text] if (text := fields.text(key)) else []
            if not values:
                fields.note("empty", key, tr("Empty or off, and left out."))
            elif flag in tolerance.HANG_TIMES and not tolerance.is_on(args, tolerance.HANG):
                fields.note("converted", key, tr("Left out: it has no effect while hang detection is off."))
            elif tolerance.values(args, flag) not in ([], values):
                fields.note("dropped", key, tr("Left out in favour of {key}.").format(key="faultToleranceArgs"))
            else:
                args = tolerance.with_values(args, flag, values)
                fields.note("converted", key, tr("Became {key}.").format(key=f"faultToleranceArgs --{flag}"))
    config.finish()
    return args


def _ray_settings(fields: Fields) -> RaySettings:
    _, value = fields.take("runtimeEnv")
    text = value if isinstance(value, str) else json.dumps(plain(value), ensure_ascii=False) if value else ""
    return fields.build(RaySettings, runtime_env=str(text))
