"""`key=value` lists, for a game's options and a sum's figures. A Struct with `Annotated[type, Key(...)]` fields
declares them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Literal, TypeVar, get_args, get_origin, get_type_hints

from msgspec import NODEFAULT, Struct, structs

from referee.english import joined, shown
from referee.errors import Invalid
from referee.language.cursor import Cursor
from referee.language.names import resolve
from referee.language.signature import Parts
from referee.language.slots import ListOf, Name, Number, Slot, Text, YesNo

K = TypeVar("K", bound=Struct)
_KEY = r"""(?:^|(?<=\s))["']?([^\W\d][\w.-]*) ?= ?"""
_STRAIGHT_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_WORD = r""""([^"]*)"|'([^']*)'|(\S+)"""


class Key:
    """What a key means. A Literal, a bool or an int that is not negative needs no slot.

    `guided` is the value that the guided set-up proposes for an option, where scripts and old saves keep the default.
    With a `question`, it asks for the option before the players are named. A `rare` key leaves its abbreviations to
    the others.
    """

    def __init__(
        self, meaning: str, slot: Slot[Any] | None = None, *, guided: str = "", question: str = "", rare: bool = False
    ) -> None:
        self.meaning, self.slot, self.guided, self.question, self.rare = meaning, slot, guided, question, rare


class Field(Struct, frozen=True):
    """A declared key. `default` is empty if there is none to show."""

    attribute: str
    meaning: str
    slot: Slot[Any]
    required: bool
    default: str
    choices: tuple[str, ...]
    guided: str = ""
    question: str = ""
    rare: bool = False


@cache
def fields_of(keys: type[Struct], without: tuple[str, ...] = ()) -> dict[str, Field]:
    """By name as typed: `home_energy` is `home-energy`, and `with_` is `with`."""
    hints, found = get_type_hints(keys, include_extras=True), {}
    for field in structs.fields(keys):
        kind, key = get_args(hints[field.name])
        name = field.name.strip("_").replace("_", "-")
        choices = get_args(kind) if get_origin(kind) is Literal else ("yes", "no") if kind is bool else ()
        slot = key.slot or (YesNo() if kind is bool else Name("value", choices) if choices else Number())
        default = "" if field.default in (NODEFAULT, None) else shown(field.default)
        found[name] = Field(
            field.name, key.meaning, slot, field.required, default, choices, key.guided, key.question, key.rare
        )
    return {name: field for name, field in found.items() if name not in without}


def split_keys(text: str) -> list[str]:
    """A typed line as a shell would have handed it over. A value needs no quotes: it runs up to the next key."""
    before, *parts = re.split(_KEY, text.translate(_STRAIGHT_QUOTES))
    pairs = [f"{key}={value.strip()}" for key, value in zip(parts[::2], parts[1::2], strict=True)]
    return ["".join(word) for word in re.findall(_WORD, before)] + pairs


def name_positional(words: Sequence[str], positional: Sequence[str]) -> list[str]:
    """The words as `key=value` pairs, where those without a key take the positional ones in turn."""
    if positional and len([word for word in words if "=" not in word]) > len(positional):
        usage = " ".join(name.upper() for name in positional)
        raise Invalid(f"Give {usage}, each in quotes if it has several words, and then only KEY=VALUE.")
    names = iter(positional)
    return [word if "=" in word or not positional else f"{next(names)}={word}" for word in words]


def read_keys(
    keys: type[Struct], pairs: Iterable[str], state: Any = None, kind: str = "key", without: tuple[str, ...] = ()
) -> dict[str, Any]:
    """The values given, by attribute."""
    fields, values = fields_of(keys, without), {}
    for pair in pairs:
        typed, equals, text = pair.partition("=")
        if not fields:
            raise Invalid(f'"{pair}" is not wanted: there are no {kind}s here.')
        if not equals:
            raise Invalid(f'"{pair}" should read KEY=VALUE. The {kind}s are {joined(fields)}.')
        name = resolve(typed, fields, kind, prefer=(name for name, key in fields.items() if not key.rare))
        if fields[name].attribute in values:
            raise Invalid(f"{name} is given twice.")
        try:
            values[fields[name].attribute] = fields[name].slot.read(text.strip().strip("\"'"), state)
        except Invalid as error:
            raise Invalid(f"{name}: {error}") from None
    return values


def build(keys: type[K], values: Mapping[str, Any]) -> K:
    """The Struct, or a message that names the keys still needed."""
    fields = fields_of(keys).items()
    if missing := [f"{name}= ({key.meaning})" for name, key in fields if key.required and key.attribute not in values]:
        raise Invalid(f"This needs {joined(missing)}.")
    return keys(**values)


class _NextKey(Slot[str, object]):
    """A key with its `=`, among those that the pairs so far haven't used."""

    def __init__(self, keys: Iterable[str]) -> None:
        self.keys = list(keys)

    def read(self, text: str, state: object) -> str:
        return f"{resolve(text.removesuffix('='), self.keys, 'key')}=" if text.endswith("=") else text

    def options(self, at: Cursor[object]) -> list[str]:
        used = [pair.partition("=")[0] for pair in at.items]
        return [f"{key}=" for key in self.keys if key not in used]


def pairs_of(values: Mapping[str, Slot[Any]]) -> ListOf[str]:
    """As an option: `key=value` pairs with each key at most once. `values` has the slot that offers each key's."""
    value = Text[Any]().offering(lambda at: [values[at.given["key"].removesuffix("=")]])
    return ListOf(Parts("KEY VALUE", key=_NextKey(values), value=value), counts=False, parted_by=" ")


def offered(keys: type[Struct]) -> ListOf[str]:
    """As an option: the Struct's keys with their values."""
    return pairs_of({name: key.slot for name, key in fields_of(keys).items()})


def described(keys: type[Struct], without: tuple[str, ...] = ()) -> list[tuple[str, str]]:
    """Rows for help: each key with its choices, and its meaning with its default."""
    return [
        (f"{name}={'|'.join(key.choices)}", key.meaning + (f" (default {key.default})" if key.default else ""))
        for name, key in fields_of(keys, without).items()
    ]
