"""What is wrong with a job. A documented rule is an error; a limit that nobody documents is only a warning."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator

from rankscope.i18n import tr
from rankscope.jobs.checks.launch import check_launch
from rankscope.jobs.formats import profiling
from rankscope.jobs.spec import catalogue, tolerance
from rankscope.jobs.spec.model import Datasource, Job, Place, Problem, Role, error, texts, value_at, warning
from rankscope.jobs.spec.secrets import MASK, scrub

Problems = Iterator[Problem]
MAX_NAME_LENGTH = 50
MAX_SCRIPT_BYTES = 2**17  # the most that Linux passes as one argument, as to `sh -c`
_RESOURCES_GUESSED = 10
_LABEL_WORD = r"[A-Za-z0-9](?:[-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?"
_PROBE = "Zq7probe" * 4
# Longer runs of asterisks are banners in a script.
_MASKED = re.compile(rf"(?<![*]){re.escape(MASK)}(?![*])")
_FREE_TEXTS = ("command", "pre_init_command", "value", "description", "fault_tolerance_args")
_FORM_ORDER = ("name", "job_type", "pool", "queue", "command", "pre_init_command", "advanced_settings", "roles")


def validate(job: Job, *, needs_pool: bool = False) -> list[Problem]:
    """Errors first, each in the order of the form. A file need not name its pool; a submission must."""
    problems = [*_basics(job), *_role_names(job), *check_launch(job)]
    if needs_pool and not job.pool:
        problems.append(error(("pool",), tr("Choose a pool.")))
    for at, role in enumerate(job.roles):
        problems += _role(job, role, ("roles", at))
    mounts = Counter(source.mount_path.rstrip("/") for source in job.datasources)
    for at, source in enumerate(job.datasources):
        problems += _datasource(source, ("datasources", at), mounts)
    for check in (_unsaved, _tolerance, _tensorboard, _alerts, _ray, _bccl, _labels, _profile):
        problems += check(job)
    order: dict[str | int, int] = {name: at for at, name in enumerate(_FORM_ORDER)}
    return sorted(problems, key=lambda problem: (problem.level, order.get(problem.place[0], len(order))))


def _basics(job: Job) -> Problems:
    if not job.name.strip():
        yield error(("name",), tr("Give the job a name."))
    elif len(job.name) > MAX_NAME_LENGTH or not re.fullmatch(r"[a-z0-9]([-a-z0-9]*[a-z0-9])?", job.name):
        text = tr("The service may refuse this name. Up to {count} lower-case letters, digits and hyphens are safe.")
        yield warning(("name",), text.format(count=MAX_NAME_LENGTH))
    if not job.queue.strip():
        yield error(("queue",), tr("Choose a queue."))
    elif job.target.managed and not job.queue.startswith("aihcq-"):
        yield warning(("queue",), tr("A fully managed pool wants the queue's ID (aihcq-…), not its name."))
    if job.job_type not in catalogue.JOB_TYPES:
        yield error(("job_type",), _one_of(catalogue.JOB_TYPES))
    if not job.command.strip():
        yield error(("command",), tr("Give the command that each replica runs."))
    yield from _script(job.command, ("command",))
    if job.priority not in catalogue.PRIORITIES:
        yield error(("priority",), _one_of(tuple(catalogue.PRIORITIES)))
    if job.retention_period and not re.fullmatch(r"[0-9]+[mhd]", job.retention_period):
        yield error(("retention_period",), tr("Use a whole number and m, h or d, such as 7d."))
    if job.visible_scope not in (None, 0, 1):
        yield error(("visible_scope",), _one_of(("0", "1")))


def _one_of(choices: tuple[str, ...]) -> str:
    return tr("Use one of: {choices}.").format(choices=", ".join(choices))


def _unsupported(job: Job) -> str:
    return tr("{job_type} does not support this.").format(job_type=job.job_type)


def _unsaved(job: Job) -> Problems:
    for place, text in texts(job):
        if MASK not in text or place[-1] == "password" or not _MASKED.search(text):
            continue
        # In free text, the mask stands for a secret if another value in its place would be hidden too.
        probe = _MASKED.sub(_PROBE, text)
        if text == MASK or place[-1] not in _FREE_TEXTS or scrub(probe).count(_PROBE) < probe.count(_PROBE):
            yield error(place, tr("A secret was not saved. Type it again in place of {mask}.").format(mask=MASK))
        else:
            doubt = tr("If {mask} stands for a secret that was not saved, type it again.")
            yield warning(place, doubt.format(mask=MASK))


def _script(text: str, place: Place) -> Problems:
    if len(text.encode(errors="replace")) >= MAX_SCRIPT_BYTES:
        long = tr("Linux refuses a command of {size} KB or more. Put the script in a file on a mount.")
        yield warning(place, long.format(size=MAX_SCRIPT_BYTES >> 10))
    if odd := re.search(r"[\u00a0\u3000\u200b]", text):
        space = tr("Line {line} has a no-break or other special space, which the shell reads as part of a word.")
        yield warning(place, space.format(line=text.count("\n", 0, odd.start()) + 1))
    if "\r" in text:
        yield warning(place, tr("The script has Windows line endings, which the shell reads as part of each line."))
    if re.search(r"(?m)(?<!\\)\\[ \t]++$", text):
        yield warning(place, tr("A line has a space after its closing backslash, so it does not continue."))
    if "{{inputs." in text.replace(" ", ""):
        yield warning(place, tr("A workflow parameter in double braces is not filled in."))
    if scrub(text) != text:
        yield warning(place, tr("This holds a secret, which is not saved. An environment variable suits it better."))


def _profile(job: Job) -> Problems:
    for path in profiling.profile_paths(job)[:1]:
        if path.startswith("/") and profiling.mount_of(job, path) is None:
            text = tr("The profile goes to {path}, which is on none of the job's mounts, so it is lost with the pods.")
            yield warning(("command",), text.format(path=path))


def _role_names(job: Job) -> Problems:
    if not job.has_roles:
        return
    names = Counter(role.name for role in job.roles)
    for at, role in enumerate(job.roles):
        place: Place = ("roles", at, "name")
        if job.job_type == catalogue.PYTORCH and at:
            yield error(place, tr("A PyTorchJob has one kind of pod. Remove this role."))
        elif not role.name.strip() or names[role.name] > 1:
            yield error(place, tr("Give each role a name of its own."))
        elif job.job_type == catalogue.MPI and at:
            yield warning(place, tr("An MPIJob is only known to take one kind of pod."))
        elif job.job_type == catalogue.TENSORFLOW and role.name not in catalogue.ROLES[job.job_type]:
            yield error(place, _one_of(catalogue.ROLES[job.job_type]))


def _role(job: Job, role: Role, place: Place) -> Problems:
    if not role.image.strip():
        yield error((*place, "image"), tr("Give the image, with its tag."))
    elif re.search(r"\s|://", role.image):
        yield error((*place, "image"), tr("An image is written registry/name:tag, without spaces or https://."))
    elif not role.image.rpartition("/")[2].partition(":")[2]:
        yield error((*place, "image"), tr("The image needs a tag, as in name:1.0."))
    elif role.image.startswith("registry.example.com/"):
        yield warning((*place, "image"), tr("This is the template's placeholder. Give your own image."))
    registry = role.image_config
    if registry.password and not registry.username:
        yield error((*place, "image_config", "username"), tr("A private registry needs a user name too."))
    if registry.username and not registry.password:
        text = tr("A private registry needs the password too. It is never saved.")
        yield error((*place, "image_config", "password"), text)
    if role.replicas < 1:
        yield error((*place, "replicas"), tr("A job needs at least 1 replica."))
    if role.command and job.job_type != catalogue.RAY:
        yield error((*place, "command"), _unsupported(job))
    yield from _script(role.command, (*place, "command"))
    yield from _resources(role, place)
    if role.enable_rdma and role.cards % 1:
        yield error((*place, "enable_rdma"), tr("RDMA needs whole cards."))
    elif not role.enable_rdma and role.replicas > 1 and role.cards >= 1 and not job.target.managed:
        yield warning((*place, "enable_rdma"), tr("Without RDMA, the replicas talk over the much slower TCP network."))
    if role.host_network and job.target.managed:
        yield warning((*place, "host_network"), tr("Fully managed pools offer only the container network."))
    yield from _envs(job, role, place)


def _resources(role: Role, place: Place) -> Problems:
    seen = set()
    for at, resource in enumerate(role.resources):
        name, quantity = (*place, "resources", at, "name"), (*place, "resources", at, "quantity")
        if not resource.name.strip():
            yield error(name, tr("Choose an accelerator, or type its resource name."))
        elif resource.name in seen:
            yield error(name, tr("{name} is given twice.").format(name=resource.name))
        elif resource.name == catalogue.ASCEND:
            yield warning(name, tr("This is Huawei's Kubernetes name. AIHC documents none; see what the queue offers."))
        elif resource.name not in (*catalogue.ACCELERATORS, *catalogue.GENERAL_RESOURCES):
            guess = at < _RESOURCES_GUESSED  # guessing is slow, and a real job has a few resources
            close = difflib.get_close_matches(resource.name[:80], catalogue.ACCELERATORS, 1, 0.7) if guess else []
            text = (
                tr("{name} is not a known resource; it is sent as typed. Did you mean {other}?")
                if close
                else tr("{name} is not a known resource; it is sent as typed.")
            )
            yield warning(name, text.format(name=resource.name, other="".join(close)))
        seen.add(resource.name)
        if resource.quantity < 0:
            yield error(quantity, tr("A quantity cannot be negative."))
        elif resource.name in catalogue.GENERAL_RESOURCES:
            continue
        elif resource.quantity > catalogue.CARDS_PER_NODE:
            text = tr("A node usually has {count} cards. This is the count per replica, not for the whole job.")
            yield warning(quantity, text.format(count=catalogue.CARDS_PER_NODE))
        elif resource.quantity == 0:
            yield warning(quantity, tr("The job asks for none of these cards."))
        elif resource.quantity % 1:
            yield warning(quantity, tr("Only virtualised queues share a card, and only from 0.1 to 0.9 in tenths."))
    if len({each.name for each in role.accelerators if each.quantity and each.name}) > 1:
        yield warning((*place, "resources"), tr("A replica runs on one node, which has one kind of accelerator."))
    amounts = {resource.name: resource.quantity for resource in role.resources}
    if 0 < amounts.get("memory", 0) < amounts.get("sharedMemory", 0):
        yield warning((*place, "resources"), tr("Shared memory counts towards memory, yet is larger."))


def _envs(job: Job, role: Role, place: Place) -> Problems:
    seen = set()
    for at, env in enumerate(role.envs):
        name = (*place, "envs", at, "name")
        if not env.name.strip():
            yield error(name, tr("Give the variable a name."))
        elif env.name in seen:
            yield warning(name, tr("{name} is given twice.").format(name=env.name))
        elif not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", env.name):
            yield warning(name, tr("A shell only reads names of letters, digits and underscores."))
        elif env.name in catalogue.LAUNCH_VARIABLES and job.job_type == catalogue.PYTORCH:
            text = tr("The platform sets {name} itself. Its WORLD_SIZE and RANK count replicas, not cards.")
            yield warning(name, text.format(name=env.name))
        elif (env.name, env.value) == ("NCCL_IB_DISABLE", "1") and role.enable_rdma:
            yield warning(name, tr("This keeps NCCL from using the RDMA that the job asks for."))
        seen.add(env.name)


def _datasource(source: Datasource, place: Place, mounts: Counter[str]) -> Problems:
    if not source.type:
        yield error((*place, "type"), _one_of(tuple(catalogue.MOUNT_TYPES)))
    elif source.type not in catalogue.MOUNT_TYPES:
        yield warning((*place, "type"), tr("{name} is not a known type; it is sent as typed.").format(name=source.type))
    if not source.mount_path.strip():
        yield error((*place, "mount_path"), tr("Give the path in the container."))
    elif mounts[source.mount_path.rstrip("/")] > 1:
        yield error((*place, "mount_path"), tr("{name} is given twice.").format(name=source.mount_path))
    elif not source.mount_path.startswith("/"):
        yield warning((*place, "mount_path"), tr("A mount path should start with /."))
    needs: dict[tuple[str, ...], tuple[Place, str]] = {
        ("pfs", "pfsl1", "pfsl2"): (("name",), tr("Give the PFS instance's ID (pfs-…).")),
        ("hostpath",): (("source_path",), tr("Give the path on the node.")),
        ("bos",): (("source_path",), tr("Give the bucket and the path in it.")),
        ("cfs",): (("options", "cfs_instance_id"), tr("Give the CFS instance's ID. A cloned job comes without it.")),
    }
    if source.type in ("dataset", "public_dataset") and not source.id.strip():
        if source.name.strip():
            named = tr("The documentation asks for the dataset's ID, though the official SDK sends only its name.")
            yield warning((*place, "id"), named)
        else:
            yield error((*place, "id"), tr("Give the dataset's ID."))
    for kinds, (field, text) in needs.items():
        if source.type in kinds and not value_at(source, field).strip():
            yield error((*place, *field), text)
    options = source.options
    if source.name == "pfs-example":
        yield warning((*place, "name"), tr("This is the template's placeholder. Give your own instance."))
    if source.type == "cfs" and not options.cfs_mount_point:
        yield warning((*place, "options", "cfs_mount_point"), tr("CFS usually needs its mount point's host name."))
    if options.medium not in ("", "Memory"):
        yield error((*place, "options", "medium"), tr("The medium is Memory, or empty for the disk."))
    if (options.size_limit or 0) < 0:
        yield error((*place, "options", "size_limit"), tr("A quantity cannot be negative."))
    yield from _json_object(options.other, (*place, "options", "other"))


def _json_object(text: str, place: Place) -> Problems:
    if text.strip() and catalogue.json_object(text) is None:
        yield error(place, tr('Write a JSON object, such as {"key": "value"}.'))


def _labels(job: Job) -> Problems:
    seen = set()
    for at, label in enumerate(job.labels):
        key: Place = ("labels", at, "key")
        if not label.key.strip():
            yield error(key, tr("Give the label a key."))
        elif label.key in seen:
            yield warning(key, tr("{name} is given twice.").format(name=label.key))
        elif label.key.startswith(catalogue.PLATFORM_LABELS) or label.key == catalogue.SUBMISSION_LABEL:
            yield warning(key, tr("This label is set when the job is submitted."))
        elif not re.fullmatch(rf"(?:[a-z0-9.-]{{1,253}}/)?{_LABEL_WORD}", label.key):
            yield warning(key, _label_syntax())
        if label.value and not re.fullmatch(_LABEL_WORD, label.value):
            yield warning(("labels", at, "value"), _label_syntax())
        seen.add(label.key)


def _label_syntax() -> str:
    return tr("Kubernetes labels hold up to 63 letters, digits, dots, hyphens and underscores.")


def _bccl(job: Job) -> Problems:
    if not job.enable_bccl:
        return
    roles = [role for role in job.roles if role.cards]
    if sum(role.replicas for role in roles) < 2 or not all(role.cards == 8 and role.enable_rdma for role in roles):
        yield error(("enable_bccl",), tr("BCCL needs at least 2 replicas of 8 cards each, with RDMA."))
    elif not all(re.search("a800|hpas", each.name, re.IGNORECASE) for role in roles for each in role.accelerators):
        yield warning(("enable_bccl",), tr("BCCL is documented only for A800 and HPAS cards."))


def _tolerance(job: Job) -> Problems:
    args = job.fault_tolerance_args
    if job.fault_tolerance and job.job_type != catalogue.PYTORCH:
        yield error(("fault_tolerance",), _unsupported(job))
    elif args and not job.fault_tolerance:
        yield warning(("fault_tolerance",), tr("The options below have no effect while this is off."))
    for flag in tolerance.COUNTS:
        place = ("fault_tolerance_args", flag)
        for value in tolerance.values(args, flag):
            if not re.fullmatch(r"[0-9]{1,9}", value):
                yield error(place, tr("Expected a whole number, not “{value}”.").format(value=value[:40]))
            elif flag == tolerance.RETRIES and int(value) > tolerance.MAX_RETRIES:
                yield error(place, tr("At most {count} retries are allowed.").format(count=tolerance.MAX_RETRIES))
            elif flag in tolerance.HANG_TIMES and int(value) and not tolerance.is_on(args, tolerance.HANG):
                yield warning(place, tr("This has no effect while hang detection is off."))
    if any(re.search(r"\s", pattern) for pattern in tolerance.values(args, tolerance.PATTERNS)):
        text = tr("The service separates options at spaces. Write a space in a pattern as \\s.")
        yield warning(("fault_tolerance_args", tolerance.PATTERNS), text)
    if tolerance.unknown(args):
        yield warning(("fault_tolerance_args", "other"), tr("These options are not known; they are sent as typed."))


def _tensorboard(job: Job) -> Problems:
    board, place = job.tensorboard_config, "tensorboard_config"
    if not board.enable:
        return
    if job.job_type == catalogue.RAY:
        yield error((place, "enable"), _unsupported(job))
    mounts = [source.mount_path.rstrip("/") + "/" for source in job.datasources]
    if not board.log_path:
        yield warning((place, "log_path"), tr("Give the folder that the job writes its TensorBoard logs to."))
    elif not board.datasource_name and not (board.log_path + "/").startswith(tuple(mounts)):
        yield warning((place, "log_path"), tr("This folder is on none of the job's mounts."))
    if board.datasource_type not in ("pfs", "bos") or not board.datasource_name:
        text = tr("The service may also want the storage that holds the logs: its type (PFS or BOS) and name.")
        yield warning((place, "datasource_name"), text)


def _alerts(job: Job) -> Problems:
    alerts, place = job.alert_config, "alert_config"
    if not alerts.wire():
        return
    if not alerts.instance_id:
        yield error((place, "instance_id"), tr("Give the monitoring instance's ID."))
    if not alerts.notify_rule_id:
        yield error((place, "notify_rule_id"), tr("Give the notification rule's ID (notify-…)."))
    items = (place, "alert_items")
    if not alerts.alert_items:
        yield error(items, tr("Choose at least one event to alert on."))
    elif job.job_type == catalogue.MPI:
        yield error(items, _unsupported(job))
    for item in alerts.alert_items:
        if item not in catalogue.ALERT_ITEMS:
            yield warning(items, tr("{name} is not a known event; it is sent as typed.").format(name=item))
        elif job.job_type in catalogue.ROLES and item not in catalogue.STATE_ALERTS:
            yield error(items, tr("{job_type} has no {item} alert.").format(job_type=job.job_type, item=item))
    if alerts.duration and not re.fullmatch(r"[0-9]+[smhd]", alerts.duration):
        yield warning((place, "duration"), tr("A duration usually reads like 5m."))


def _ray(job: Job) -> Problems:
    settings = job.advanced_settings
    if job.job_type != catalogue.RAY:
        for place in (("pre_init_command",), *(("advanced_settings", name) for name in type(settings).model_fields)):
            if value_at(job, place):
                yield error(place, _unsupported(job))
        return
    if job.retention_period:
        yield error(("retention_period",), _unsupported(job))
    yield from _script(job.pre_init_command, ("pre_init_command",))
    yield from _json_object(settings.runtime_env, ("advanced_settings", "runtime_env"))
    at = next((at for at, role in enumerate(job.roles) if role.name == "Head"), None)
    if at is None:
        yield error(("roles", 0, "name"), tr("A RayJob needs a role named Head."))
        return
    if job.roles[at].replicas > 1:
        yield error(("roles", at, "replicas"), tr("The Head has exactly 1 replica."))
    if not job.roles[at].command.strip():
        yield error(("roles", at, "command"), tr("The Head needs a command of its own."))
