"""How a recipe key declares what it names, and the one walk over those declarations.

Checking, pruning, renaming and trimming a recipe all go through `mentions` and `rewritten`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, is_dataclass, replace
from functools import cache
from types import UnionType
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, Union, get_args, get_origin

from mcadesk.study.recipe.schema import defaults_of, hints_of

T = TypeVar("T")
What = Literal["variable", "categorical", "numeric", "categories", "answers"]
"""A variable of any kind or of one kind; its categories after any merge; or its answers as in the file."""
Use = Literal["role", "source", "test", "setting"]
"""A variable has one role at most. A source is read to compute the analysis, and a test reads its variables against
the finished cloud. A setting only describes a variable, which may be unused."""
_GONE: Any = object()


@dataclass(frozen=True)
class Naming:
    """Annotates a field, an item of a list or the key of a table."""

    what: What
    use: Use = "setting"
    of: tuple[str, ...] = ()
    """For categories and answers: the fields beside it, the first of which to be set names their variable.
    By default, the variable is the key of the enclosing table."""
    besides: str | None = None
    """A name that is allowed here although it is no variable."""


class Mention(NamedTuple):
    key: str
    """The outermost field that holds it."""
    what: What
    use: Use
    variable: str
    names: tuple[str, ...]
    """What is written there: the variable, or some of its categories or answers."""


Rewrite = Callable[[Mention], tuple[str, ...] | None]


def mentions(value: object, keys: Iterable[str] | None = None) -> list[Mention]:
    """All that a recipe or one of its parts names, in all its fields or in those given."""
    found: list[Mention] = []

    def note(mention: Mention) -> tuple[str, ...]:
        found.append(mention)
        return mention.names

    rewritten(value, note, keys)
    return found


def rewritten(value: T, rewrite: Rewrite, keys: Iterable[str] | None = None) -> T:
    """A copy in which each mention has the names that `rewrite` returns, or is removed if that returns None.

    A list or table loses the removed entry. A pair or a nested dataclass goes whole, as does a list that loses its
    last item. A field of `value` itself returns to its default.
    """
    (hints, defaults), changes = _fields(value), {}
    for key in hints if keys is None else keys:
        old = getattr(value, key)
        if old != defaults[key] and (new := _Walk(key, rewrite).value(hints[key], old, value, "")) != old:
            changes[key] = defaults[key] if new is _GONE else new
    return replace(value, **changes) if changes else value  # type: ignore[type-var]


@dataclass(frozen=True)
class _Walk:
    key: str
    rewrite: Rewrite

    def value(self, kind: Any, value: Any, owner: Any, variable: str) -> Any:
        """`owner` is the enclosing dataclass, and `variable` the key of the enclosing table of variables."""
        if not _names_something(kind):
            return value
        origin, arguments = get_origin(kind), get_args(kind)
        if naming := _naming(kind):
            return self._named(naming, value, owner, variable)
        if origin is Annotated:
            return self.value(arguments[0], value, owner, variable)
        if is_dataclass(value):
            hints, defaults = _fields(value)
            given = {name: item for name in hints if (item := getattr(value, name)) != defaults[name]}
            fields = {name: self.value(hints[name], item, value, variable) for name, item in given.items()}
            if fields == given:
                return value
            return _GONE if _GONE in fields.values() else replace(value, **fields)  # type: ignore[type-var]
        if origin in (Union, UnionType):
            member = next((each for each in arguments if isinstance(value, _class(each))), None)
            return self.value(member, value, owner, variable)
        if origin is Mapping:
            return self._table(arguments[0], arguments[1], value, owner, variable)
        is_list = arguments[-1] is ...
        kinds = arguments[:1] * len(value) if is_list else arguments
        items = (self.value(each, item, owner, variable) for each, item in zip(kinds, value, strict=True))
        kept = tuple(item for item in items if item is not _GONE)
        return kept if len(kept) == len(value) or (is_list and kept) else _GONE

    def _table(self, key_kind: Any, item_kind: Any, table: Mapping, owner: Any, variable: str) -> dict:
        kept = {}
        for key, item in table.items():
            if (new_key := self.value(key_kind, key, owner, variable)) is not _GONE:
                kept[new_key] = self.value(item_kind, item, owner, key if _naming(key_kind) else variable)
        return {key: item for key, item in kept.items() if item is not _GONE}

    def _named(self, naming: Naming, value: Any, owner: Any, variable: str) -> Any:
        is_one = isinstance(value, str)
        if is_one and naming.what not in ("categories", "answers"):
            variable = value
        variable = next(filter(None, (getattr(owner, field) for field in naming.of)), variable)
        if variable == naming.besides:
            return value
        names = (value,) if is_one else tuple(value) if isinstance(value, Iterable) else ()
        new = self.rewrite(Mention(self.key, naming.what, naming.use, variable, names))
        if new is None or (is_one and not new):
            return _GONE
        return value if new == names else new[0] if is_one else new


def _fields(value: Any) -> tuple[dict[str, Any], dict[str, object]]:
    """The annotation and the default of each field."""
    kind: Any = type(value)
    return hints_of(kind), defaults_of(kind)


@cache
def _naming(kind: Any) -> Naming | None:
    return next((mark for mark in getattr(kind, "__metadata__", ()) if isinstance(mark, Naming)), None)


@cache
def _names_something(kind: Any) -> bool:
    """Lets the walk skip plain values, such as the million row numbers of a saved group."""
    parts = hints_of(kind).values() if isinstance(kind, type) and is_dataclass(kind) else get_args(kind)
    return isinstance(kind, Naming) or any(map(_names_something, parts))


def _class(kind: Any) -> type:
    return _class(kind.__origin__) if hasattr(kind, "__origin__") else kind
