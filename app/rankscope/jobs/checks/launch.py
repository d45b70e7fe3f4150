"""Whether a job's command agrees with its replicas and cards. The script is read, never run."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache

from rankscope.i18n import tr
from rankscope.jobs.spec import catalogue
from rankscope.jobs.spec.model import Job, Problem, Role, warning

_SIZES = {
    "tp": r"tensor[-_](?:model[-_])?parallel[-_]size|tp(?:[-_]size)?",
    "cp": r"context[-_]parallel[-_]size|cp(?:[-_]size)?",
    "dp": r"data[-_]parallel[-_]size|dp(?:[-_]size)?",
    "pp": r"pipeline[-_](?:model[-_])?parallel[-_]size|pp(?:[-_]size)?",
}
_PROCESSES, _NODES = r"nproc[-_]per[-_]node", r"nnodes"
_WORLD = r"""["']?\$\{?WORLD_SIZE(?::-\d+)?\}?["']?(?![\w*])"""
_CARD_FLAGS = "|".join([_PROCESSES, r"world[-_]size|num[-_](?:gpus|npus|processes)|gpus|np", _SIZES["tp"]])
_WORLD_AS_CARDS = re.compile(
    rf"(?<![\w-])--?(?:{_CARD_FLAGS})[= \t]++{_WORLD}"
    rf"|\b(?=\w*?(?:GPU|NPU(?!T)|CARD|DEVICE|NPROC))\w++={_WORLD}"
    # Nobody divides a count of nodes by cards per node, or by the model's parallel sizes.
    r"|(?<![\w/])(?:\(\([ ]*+\$?\{?|expr[ ]++\$\{?)WORLD_SIZE\}?[ ]*+/",
    re.IGNORECASE,
)
_OWN_WORLD = re.compile(r"(?<![\w${])WORLD_SIZE=(?![\"']?\$\{?WORLD_SIZE\b)")
_ASSIGNMENT = re.compile(r"(?<![\w$={-])([A-Za-z_]\w*+)=([^\s;]*+)")
_FLAG = re.compile(r"(?<![\w-])--?([\w-]++)[= \t]++(?=([^\s;]{1,200}+))")
_REFERENCE = re.compile(r"\$(\w+)|\$\{(\w+)(?::?[-=](.*))?\}")


class _LaunchScript:
    def __init__(self, command: str, role: Role) -> None:
        self.text = re.sub(r"(?m)(?:^|(?<=\s))#.*$", "", command).replace("\\\n", " ")
        self._numbers: dict[str, int | None] = {env.name: _whole(env.value) for env in role.envs}
        self._numbers |= {"WORLD_SIZE": role.replicas, "NPROC_PER_NODE": int(role.cards)}
        for name, value in _ASSIGNMENT.findall(self.text):
            self._numbers[name] = self._number(value)
        self._flags = _FLAG.findall(self.text)
        self._flag_names = {name for name, _ in self._flags}
        # A script that works out its own WORLD_SIZE may use it as it likes from there on.
        inherited, *own = _OWN_WORLD.split(self.text, maxsplit=1)
        self.after_own_world = "".join(own)
        self.world_as_cards = _WORLD_AS_CARDS.search(inherited) if "WORLD_SIZE" in inherited else None

    def _number(self, word: str) -> int | None:
        word = word.strip("\"')")
        if reference := _REFERENCE.fullmatch(word):
            return self._numbers.get(reference[1] or reference[2], _whole((reference[3] or "").strip("\"'")))
        return _whole(word)

    def flag(self, names: str) -> list[int | None]:
        """Each value given to a flag; None for one that only the shell could work out."""
        wanted = set(filter(re.compile(names).fullmatch, self._flag_names))
        return [self._number(word) for name, word in self._flags if name in wanted]

    def size(self, names: str) -> list[int | None]:
        """A parallel size from its flag or, failing that, from a variable such as TP or DP_SIZE."""
        named = [number for name, number in self._numbers.items() if re.fullmatch(names, name, re.IGNORECASE)]
        return self.flag(names) or named


_read_script = lru_cache(maxsize=2)(_LaunchScript)  # most edits leave the command alone


def _whole(text: str) -> int | None:
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else None


def check_launch(job: Job) -> Iterator[Problem]:
    if job.has_roles:
        return
    role, script = job.roles[0], _read_script(job.command, job.roles[0])
    yield from _check_sizes(job, script)
    if job.job_type != catalogue.PYTORCH:
        return
    misuse, own = script.world_as_cards, script.after_own_world
    if misuse and role.cards != 1:
        text = tr(
            "“{words}” treats WORLD_SIZE as a card count, but AIHC sets it to the number of replicas ({replicas}). "
            "Cards per replica are in NPROC_PER_NODE; all cards are $((WORLD_SIZE * NPROC_PER_NODE))."
        )
        yield warning(("command",), text.format(words=" ".join(misuse[0].split())[:80], replicas=role.replicas))
        return
    if "*" in own.partition("\n")[0] and re.search(rf"--{_NODES}[= \t]++{_WORLD}", own):
        yield warning(("command",), tr("The command sets WORLD_SIZE to a card count, then passes it as --nnodes."))
    for nodes in set(script.flag(_NODES)) - {None, role.replicas}:
        text = tr("The command expects {nodes} nodes, but the job has {replicas} replicas. Use --nnodes $WORLD_SIZE.")
        yield warning(("command",), text.format(nodes=nodes, replicas=role.replicas))
    for processes in set(script.flag(_PROCESSES)) - {None, role.cards} if role.cards >= 1 else ():
        text = tr("The command starts {processes} processes per replica, but a replica has {cards:g} cards.")
        yield warning(("command",), text.format(processes=processes, cards=role.cards))


def _check_sizes(job: Job, script: _LaunchScript) -> Iterator[Problem]:
    role = job.roles[0]
    sizes = {axis: found[-1] for axis, names in _SIZES.items() if (found := script.size(names))}
    known = {axis: size for axis, size in sizes.items() if size}
    product = math.prod(known.values())
    exact = "dp" in known and len(known) == len(sizes)
    if not known or role.replicas < 1 or (product == 1 and job.cards < 1):
        return
    figures = {
        "axes": " × ".join(f"{axis.upper()} {size}" for axis, size in known.items()),
        "product": product,
        "replicas": role.replicas,
        "cards": role.cards,
        "total": job.cards,
    }
    if (exact and product != job.cards) or product > job.cards:
        text = tr("{axes} needs {product} cards, but {replicas} replicas × {cards:g} cards give {total:g}.")
        yield warning(("roles", 0, "replicas"), text.format(**figures))
    elif job.cards % product:
        text = tr("{axes} = {product} does not divide the {total:g} cards of {replicas} replicas × {cards:g} cards.")
        yield warning(("roles", 0, "replicas"), text.format(**figures))
