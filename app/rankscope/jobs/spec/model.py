"""A job as the form, the files and the command line share it. It may be incomplete; `validation` judges it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from rankscope.jobs.spec import catalogue

Place = tuple[str | int, ...]  # attribute names and list positions, from the job down


class JobSection(BaseModel):
    """Immutable, so that undo and the workers can share a job. Aliases are the service's names."""

    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, frozen=True, extra="forbid")

    def wire(self, *always: str) -> dict[str, Any]:
        """The service's spelling, without the fields that are unset, except those named."""
        dumped = self.model_dump(by_alias=True, mode="json")
        return {key: value for key, value in dumped.items() if key in always or value not in (None, "", [])}

    def but(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


class Resource(JobSection):
    name: str = ""
    quantity: int | float = 0


class Env(JobSection):
    name: str = ""
    value: str = Field(default="", repr=False)


class Label(JobSection):
    key: str = ""
    value: str = ""


class Registry(JobSection):
    username: str = ""
    password: str = Field(default="", repr=False)


class Role(JobSection):
    """Identical pods: the service's JobSpec. Only jobs with several kinds of pod name their roles."""

    name: str = ""
    image: str = ""
    replicas: int = 1
    image_config: Registry = Registry()
    resources: tuple[Resource, ...] = ()
    envs: tuple[Env, ...] = ()
    enable_rdma: bool = Field(default=False, alias="enableRDMA")
    host_network: bool | None = None
    command: str = ""

    @property
    def accelerators(self) -> list[Resource]:
        return [resource for resource in self.resources if resource.name not in catalogue.GENERAL_RESOURCES]

    @property
    def cards(self) -> float:
        return sum(resource.quantity for resource in self.accelerators)

    def body(self) -> dict[str, Any]:
        body = self.wire("image", "resources", "envs")
        body.pop("name", None)
        if self.image_config == Registry():
            del body["imageConfig"]
        return body


class MountOptions(JobSection):
    read_only: bool | None = None
    cfs_instance_id: str = ""
    cfs_mount_point: str = ""
    dataset_version: str = ""
    medium: str = ""
    size_limit: int | None = None
    pfs_l1_cluster_ip: str = ""
    pfs_l1_cluster_port: str = ""
    pfs_l1_parent_dir: str = ""
    pfs_path: str = ""
    pfs_l2_mount_target_id: tuple[str, ...] = ()
    pfs_l2_host_mount_path: str = ""
    other: str = ""  # a JSON object of options that have no field here; text, because it is typed

    def body(self) -> dict[str, Any]:
        body = self.wire()
        return (catalogue.json_object(body.pop("other", "")) or {}) | body


class Datasource(JobSection):
    type: str = ""
    name: str = ""
    id: str = ""
    source_path: str = ""
    mount_path: str = ""
    options: MountOptions = MountOptions()

    def body(self) -> dict[str, Any]:
        body = self.wire("type", "name", "mountPath")
        del body["options"]
        return body | ({"options": options} if (options := self.options.body()) else {})


class Tensorboard(JobSection):
    enable: bool = False
    log_path: str = ""
    datasource_type: str = ""
    datasource_name: str = ""
    disable_auto_add_job_id: bool | None = Field(default=None, alias="disableAutoAddJobID")


class Alerts(JobSection):
    instance_id: str = ""
    notify_rule_id: str = ""
    alert_items: tuple[str, ...] = ()
    duration: str = Field(default="", alias="for")
    alert_ids: tuple[str, ...] = ()
    alert_name: str = ""
    description: str = ""
    severity: str = ""


class RaySettings(JobSection):
    runtime_env: str = ""
    submitter_backoff_limit: int | None = Field(default=None, alias="SubmitterBackoffLimit")


@dataclass(frozen=True)
class Target:
    """A queue, addressed as job calls want it: by name in a self-managed pool, by ID in a fully managed one."""

    pool: str = ""
    queue: str = ""
    managed: bool = False

    @property
    def query(self) -> dict[str, str]:
        return {"resourcePoolId": catalogue.SERVERLESS if self.managed else self.pool, "queueID": self.queue}


class Job(JobSection):
    name: str = ""
    queue: str = ""
    job_type: str = catalogue.PYTORCH
    command: str = ""
    roles: tuple[Role, ...] = Field(default=(Role(),), alias="jobSpec", min_length=1)
    priority: str = "normal"
    labels: tuple[Label, ...] = ()
    datasources: tuple[Datasource, ...] = ()
    enable_bccl: bool = False
    fault_tolerance: bool = False
    fault_tolerance_args: str = ""
    tensorboard_config: Tensorboard = Tensorboard()
    alert_config: Alerts = Alerts()
    retention_period: str = ""
    visible_scope: int | None = None
    pre_init_command: str = ""
    advanced_settings: RaySettings = RaySettings()
    # These two address the request and are no part of its body.
    pool: str = ""
    managed_pool: bool = False

    @property
    def target(self) -> Target:
        return Target(self.pool, self.queue, self.managed_pool or self.pool == catalogue.SERVERLESS)

    @property
    def has_roles(self) -> bool:
        return self.job_type in catalogue.ROLES or len(self.roles) > 1

    @property
    def cards(self) -> float:
        return sum(role.replicas * role.cards for role in self.roles)

    def body(self) -> dict[str, Any]:
        """The v2 CreateJob body, secrets included. Show or save `secrets.masked(job).body()` instead."""
        body = self.wire("name", "queue", "command", "labels", "datasources")
        body["jobSpec"] = {role.name: role.body() for role in self.roles} if self.has_roles else self.roles[0].body()
        body["datasources"] = [source.body() for source in self.datasources]
        for key, part in (
            ("tensorboardConfig", self.tensorboard_config),
            ("alertConfig", self.alert_config),
            ("advancedSettings", self.advanced_settings),
        ):
            body[key] = None if part == type(part)() else part.wire()
        return {key: value for key, value in body.items() if value is not None and key not in ("pool", "managedPool")}

    def sent_to(self, target: Target) -> Self:
        return self.but(pool=target.pool, queue=target.queue, managed_pool=target.managed)

    def as_type(self, job_type: str) -> Self:
        """The same job under another type, with a lone role renamed to suit it."""
        roles = self.roles
        if len(roles) == 1:
            roles = (roles[0].but(name=catalogue.ROLES.get(job_type, ("",))[0]),)
        return self.but(job_type=job_type, roles=roles)

    def wire_name(self, place: Place) -> str:
        """A place as a file spells it: `("roles", 0, "envs", 2, "name")` is `jobSpec.envs[2].name`."""
        name, value = "", self
        for step in place:
            if isinstance(step, int):
                value = value_at(value, (step,))
                name += (f".{value.name}" if self.has_roles else "") if isinstance(value, Role) else f"[{step}]"
            elif isinstance(value, JobSection) and step in type(value).model_fields:
                name += f".{type(value).model_fields[step].alias}"
                value = getattr(value, step)
            else:
                name += f".{step}"
        return name.removeprefix(".")


@dataclass(frozen=True)
class Problem:
    """An error blocks submitting; a warning does not."""

    level: Literal["error", "warning"]
    place: Place
    text: str


def error(place: Place, text: str) -> Problem:
    return Problem("error", place, text)


def warning(place: Place, text: str) -> Problem:
    return Problem("warning", place, text)


def value_at(root: Any, place: Place) -> Any:
    for step in place:
        root = root[step] if isinstance(step, int) else getattr(root, step)
    return root


def texts(root: Any, place: Place = ()) -> Iterator[tuple[Place, str]]:
    """Every text in a job, with its place."""
    for step, value in vars(root).items() if isinstance(root, JobSection) else enumerate(root):
        if isinstance(value, str):
            yield (*place, step), value
        elif isinstance(value, tuple | JobSection):
            yield from texts(value, (*place, step))


def with_value(root: Any, place: Place, value: Any) -> Any:
    """A copy of `root` that holds `value` at `place` and shares everything else."""
    if not place:
        return value
    step, inner = place[0], with_value(value_at(root, place[:1]), place[1:], value)
    return (*root[:step], inner, *root[step + 1 :]) if isinstance(step, int) else root.but(**{step: inner})
