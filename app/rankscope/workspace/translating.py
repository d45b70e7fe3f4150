"""Puts the deferred texts of an analysis into a language, without working anything out again."""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache, partial
from operator import is_
from typing import Any, TypeVar

from rankscope.i18n import is_deferred, resolved

Tree = TypeVar("Tree")
_COLLECTIONS = (list, tuple, set, frozenset)


class Translation:
    """Gives a copy of a tree of dataclasses. Whatever holds no deferred text, every array included, is shared."""

    def __init__(self, translate: Callable[[str], str]) -> None:
        self._translate = translate
        self._made: dict[int, tuple[object, Any]] = {}  # holding the original keeps its id unique
        self._texts = cache(partial(resolved, translate=translate))

    def __call__(self, value: Tree) -> Tree:
        if type(value) is str:
            return self._texts(value) if is_deferred(value) else value  # type: ignore[return-value, arg-type]
        if not _may_hold_text(type(value)):  # type: ignore[arg-type]
            return value
        if id(value) not in self._made:
            self._made[id(value)] = value, value  # for what leads back to it
            self._made[id(value)] = value, self._copy(value)
        return self._made[id(value)][1]

    def keeping(self, *values: object) -> "Translation":
        """A new one that gives the same copies of these values, and keeps nothing else alive."""
        fresh = Translation(self._translate)
        fresh._made = {id(each): self._made[id(each)] for each in values if id(each) in self._made}
        return fresh

    def learn_from(self, other: "Translation") -> None:
        """What one language leaves as it is holds no deferred text, and need not be searched again."""
        self._made |= {key: made for key, made in other._made.copy().items() if made[0] is made[1]}

    def _copy(self, value: Any) -> Any:
        kind = type(value)
        if kind is dict:
            keys, items = list(value), list(value.values())
            new_keys, new_items = self._each(keys), self._each(items)
            return value if new_keys is keys and new_items is items else dict(zip(new_keys, new_items, strict=True))
        if isinstance(value, _COLLECTIONS):
            items = self._each(value)
            return value if items is value else kind(items) if kind in _COLLECTIONS else kind(*items)
        # With its cached properties, which can take seconds to work out.
        slotted = not hasattr(value, "__dict__")
        state = {at.name: getattr(value, at.name) for at in fields(kind)} if slotted else vars(value).copy()
        if (new_items := self._each(items := list(state.values()))) is items:
            return value
        copy = object.__new__(kind)
        if slotted:
            for name, item in zip(state, new_items, strict=True):
                object.__setattr__(copy, name, item)
        else:
            vars(copy).update(zip(state, new_items, strict=True))
        return copy

    def _each(self, items: Any) -> Any:
        """The same collection if nothing in it changes, which for a million names must be quick to tell."""
        kinds = _that_may_hold_text(frozenset(map(type, items)))
        if not kinds or (kinds == {str} and not is_deferred("".join([each for each in items if type(each) is str]))):
            return items
        new = [self(each) if type(each) in kinds else each for each in items]
        return items if all(map(is_, new, items)) else new


@cache
def _that_may_hold_text(kinds: frozenset[type]) -> frozenset[type]:
    return frozenset(filter(_may_hold_text, kinds))


@cache
def _may_hold_text(kind: type) -> bool:
    return (
        kind in (str, dict, *_COLLECTIONS) or is_dataclass(kind) or (issubclass(kind, tuple) and hasattr(kind, "_make"))
    )
