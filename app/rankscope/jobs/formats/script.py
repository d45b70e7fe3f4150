"""Reading and changing the flags of a job's shell command, without running it.

Flags count wherever they stand: in the command, or in a variable such as MODEL_ARGS.

    TP=2
    torchrun train.py --tensor-model-parallel-size $TP --global-batch-size $((TP * 8))

Here `number("--global-batch-size")` is 16, and `with_flag("--tensor-model-parallel-size", 4)` writes `TP=4`.
"""

import ast
import operator
import re
from collections.abc import Iterator
from typing import Any

from rankscope.jobs.spec.model import Job, Place, value_at, with_value

MAX_VALUE_LENGTH = 2000
_PIECE = r"""\$\(\([^\n]{0,200}?\)\)|\$\([^)\n]{0,200}\)|\$\{[^}\n]{0,200}\}|[^\s;&|\\"')]"""
_WORD = rf""""[^"\n]*+"(?:{_PIECE})*+|'[^'\n]*+'|(?:{_PIECE})++"""
_ASSIGNMENT = re.compile(rf"(?<![\w$={{-])([A-Za-z_]\w*+)=({_WORD})")
_REFERENCE = re.compile(r"\$(\w+)|\$\{(\w+)(?::?[-=]([^}]*+))?\}")
_ARITHMETIC = re.compile(r"\$\(\(([\w\s+*/()-]{1,200}?)\)\)(?!\))")
_COMMENT = re.compile(r"(?m)(?:^|(?<=\s))#.*$")
_OPERATORS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
}
_ENVS: Place = ("roles", 0, "envs")


class JobScript:
    def __init__(self, job: Job) -> None:
        self.job, role = job, job.roles[0]
        places: list[Place] = [*((*_ENVS, at, "value") for at in range(len(role.envs))), ("command",)]
        # Comments become spaces, so that positions hold in the job's own texts.
        self._texts = {place: _COMMENT.sub(lambda found: " " * len(found[0]), value_at(job, place)) for place in places}
        self.command = self._texts["command",]
        self.variables = {env.name: env.value for env in role.envs}
        self.variables |= {"AIHC_JOB_NAME": job.name, "WORLD_SIZE": str(role.replicas)}
        self.variables |= {"NPROC_PER_NODE": f"{role.cards:g}"} if role.cards else {}
        for name, word in _ASSIGNMENT.findall(self.command):
            self.variables[name] = self.expand(word)

    def expand(self, word: str) -> str:
        """The word as the shell would pass it. What only the shell can work out keeps its `$`."""
        if word.startswith("'"):
            return word.strip("'")

        def variable(found: re.Match[str]) -> str:
            return self.variables.get(found[1] or found[2], found[3] or found[0])[:MAX_VALUE_LENGTH]

        def arithmetic(found: re.Match[str]) -> str:
            try:
                return str(self._evaluate(ast.parse(found[1].strip(), mode="eval").body))
            except (SyntaxError, KeyError, ValueError, ZeroDivisionError):
                return found[0]

        word = _REFERENCE.sub(variable, word.replace('"', "")[:MAX_VALUE_LENGTH])
        return _ARITHMETIC.sub(arithmetic, word[:MAX_VALUE_LENGTH])

    def _evaluate(self, node: ast.expr) -> int:
        if isinstance(node, ast.BinOp):
            return int(_OPERATORS[type(node.op)](self._evaluate(node.left), self._evaluate(node.right)))
        return int(self.variables[node.id][:18] if isinstance(node, ast.Name) else ast.unparse(node))

    def _uses(self, flag: str) -> Iterator[tuple[Place, re.Match[str]]]:
        spelling = "--" + "[-_]".join(map(re.escape, re.split("[-_]", flag.removeprefix("--"))))
        pattern = re.compile(rf"(?<![\w-]){spelling}(?![\w-])(?:(?:=|(?:[ \t]|\\\n)++(?!--))({_WORD}))?")
        for place, text in self._texts.items():
            yield from ((place, found) for found in pattern.finditer(text))

    def has(self, flag: str) -> bool:
        return any(self._uses(flag))

    def value(self, flag: str) -> str:
        """The last value given to a flag, as an argument parser takes it; empty if there is none."""
        words = [found[1] for _, found in self._uses(flag) if found[1]]
        return self.expand(words[-1]) if words else ""

    def number(self, flag: str) -> int | None:
        return int(value) if re.fullmatch(r"[0-9]{1,9}", value := self.value(flag)) else None

    def with_flag(self, flag: str, value: object = "", before: tuple[str, ...] = ()) -> "JobScript":
        """Set a flag. One that is new goes in front of the first of `before` that the script has, or nowhere."""
        uses = list(self._uses(flag))
        if not uses:
            for place, found in (use for neighbour in before for use in list(self._uses(neighbour))[-1:]):
                indent = self._texts[place][: found.start()].rpartition("\n")[2]
                continued = self._texts[place][: found.start()].endswith(f"\\\n{indent}") and not indent.strip()
                gap = f" \\\n{indent}" if continued else " "
                return self._spliced(place, found.start(), found.start(), f"{flag} {value}".rstrip() + gap)
            return self
        place, found = uses[-1]
        if value == "" or not found[1] or self.value(flag) == str(value):
            return self
        if reference := _REFERENCE.fullmatch(found[1].strip('"')):
            changed = self.with_variable(reference[1] or reference[2], value)
            if changed.value(flag) == str(value):
                return changed
        return self._spliced(place, *found.span(1), str(value))

    def without_flag(self, flag: str, switch: bool = False) -> "JobScript":
        """Remove a flag with its value. What follows a switch is not its value, and stays."""
        script = self
        for place, found in reversed(list(self._uses(flag))):
            start, end, text = found.start(), found.start() + len(flag) if switch else found.end(), self._texts[place]
            line = text.rfind("\n", 0, start) + 1
            if not text[line:start].strip() and (rest := re.match(r" *\\\n", text[end:])):
                start, end = line, end + rest.end()  # it had the line to itself
            else:
                end += text.startswith(" ", end)
            script = script._spliced(place, start, end, "")
        return script

    def with_variable(self, name: str, value: object) -> "JobScript":
        """Change a variable that the command or the job sets to a plain number. Any other stays as it is."""
        assigned = [found for found in _ASSIGNMENT.finditer(self.command) if found[1] == name]
        if assigned and assigned[-1][2].strip("\"'").isdecimal():
            return self._spliced(("command",), *assigned[-1].span(2), str(value))
        for at, env in enumerate(self.job.roles[0].envs):
            if env.name == name and env.value.isdecimal():
                return JobScript(with_value(self.job, (*_ENVS, at, "value"), str(value)))
        return self

    def _spliced(self, place: Place, start: int, end: int, new: str) -> "JobScript":
        text = value_at(self.job, place)
        return JobScript(with_value(self.job, place, text[:start] + new + text[end:]))
