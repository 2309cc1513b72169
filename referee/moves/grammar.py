"""What can stand next in a verb's arguments, by its slots' options alone. No rule is tried here."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.engine.verbs import Verb
from referee.errors import RefereeError
from referee.language.cursor import Cursor
from referee.language.signature import Phrase, Signature
from referee.language.slots import ListOf, Number, Offer, Slot, Words

COMMA = ","


class Argument(Struct, frozen=True):
    """A slot still to fill. One without a name is an item of a list."""

    name: str
    slot: Slot[Any]
    is_the_verbs: bool = False


class _Filled(Struct, frozen=True):
    """Marks the end of the argument that began with piece number `start`, where the cursor was `at`."""

    argument: Argument
    start: int
    at: Cursor[Any]


class _MoreItems(Struct, frozen=True):
    of: ListOf[Any]


_Part = str | Argument | _Filled | _MoreItems


class Form(Struct, frozen=True):
    """One way to fill the brackets of a verb's signature. An answer to a question has no `verb`.

    `required` are the arguments that every form has.
    """

    verb: Verb | None
    names: tuple[str, ...] = ()
    flags: dict[str, bool] = {}
    required: frozenset[str] = frozenset()


class Place(Struct, frozen=True):
    """How far a form has got: its `pieces` so far, the verb's own arguments among them, and what is left `todo`."""

    form: Form
    todo: tuple[_Part, ...]
    at: Cursor[Any]
    pieces: tuple[str, ...] = ()
    chosen: tuple[tuple[str, str], ...] = ()

    @property
    def is_required(self) -> bool:
        """Whether the verb can't do without the argument that is being filled."""
        filling = (part.argument for part in self.todo if isinstance(part, _Filled))
        return any(it.is_the_verbs and it.name in self.form.required for it in filling)

    @property
    def needs_override(self) -> bool:
        """Whether an override, such as `for PRICE`, lies further ahead than the very next argument."""
        return any(isinstance(part, Argument) and part.slot.overrides for part in self.todo[1:])


class Opening(Struct, frozen=True):
    """What may come at a place: one of some words, a number, or free words. `place` is what follows it.

    `slot` is None for the signature's own words. An opening that `extends` adds to a list that could have ended.
    """

    place: Place
    wants: Sequence[str] | Number[Any] | Words[Any]
    slot: Slot[Any] | None = None
    comma: bool = False
    extends: bool = False

    def taking(self, piece: str) -> Place:
        added = (COMMA, piece) if self.comma else (piece,)
        return replace(self.place, pieces=(*self.place.pieces, *added))

    @property
    def list_item(self) -> ListOf[Any] | None:
        """The list whose item begins here, if one does."""
        for part, following in zip(self.place.todo, self.place.todo[1:], strict=False):
            if isinstance(part, _Filled) and isinstance(following, _MoreItems):
                return following.of if part.start == len(self.place.pieces) + self.comma else None
        return None


def written(text: str, *pieces: str) -> str:
    """The text with the pieces after it, spaced as a line is."""
    for piece in pieces:
        follows_a_key = text.endswith("=") and not text.endswith(" =")
        text += piece if piece == COMMA or follows_a_key or not text or text.endswith(" ") else f" {piece}"
    return text


def starts(signature: Signature, at: Cursor[Any], verb: Verb | None = None) -> list[Place]:
    """Where each form of the signature begins, the shortest first."""
    forms = _forms(signature, is_the_verbs=True)
    names = [tuple(part.name for part in parts if isinstance(part, Argument)) for parts, _ in forms]
    required = frozenset(names[0]).intersection(*names)
    return [
        Place(Form(verb, own, flags, required), parts, at) for own, (parts, flags) in zip(names, forms, strict=True)
    ]


@lru_cache(maxsize=1024)
def _forms(signature: Signature, *, is_the_verbs: bool) -> list[tuple[tuple[_Part, ...], dict[str, bool]]]:
    forms = []
    for words, flags in sorted(signature.forms, key=lambda form: len(form[0])):
        parts: list[_Part] = []
        for word, following in pairwise([*words, ""]):
            if word.isupper():
                parts.append(Argument(word.lower(), signature.slots[word.lower()], is_the_verbs))
            elif following.isupper() and signature.slots[following.lower()].overrides:
                parts.append(word)  # a step of its own, so that the words before it don't pass for a usual move
            elif parts and isinstance(parts[-1], str) and COMMA not in (word, parts[-1]):
                parts[-1] = f"{parts[-1]} {word}"
            else:
                parts.append(word)
        forms.append((tuple(parts), flags))
    return forms


def openings(place: Place, *, anything: bool = False, comma: bool = False) -> Iterator[Opening | None]:
    """What may come next, and None if the arguments may end here. With `anything`, also a slot that offers nothing."""
    if not place.todo:
        yield None
        return
    part, after = place.todo[0], replace(place, todo=place.todo[1:])
    if isinstance(part, str):
        if part == COMMA:
            yield from openings(after, anything=anything, comma=True)
        else:
            yield Opening(after, [part], comma=comma)
    elif isinstance(part, Argument):
        filled = _Filled(part, len(place.pieces) + comma, place.at)
        yield from _offered(part.slot, _before(after, filled), anything, comma)
    elif isinstance(part, _Filled):
        if closed := _closed(after, part):
            yield from openings(closed, anything=anything, comma=comma)
    else:
        enough = not part.of.enough or bool(part.of.enough(place.at))
        if enough:
            yield from openings(after, anything=anything)
        longer = _before(place, Argument("", part.of.item))
        for opening in filter(None, openings(longer, anything=anything, comma=part.of.parted_by == COMMA)):
            yield replace(opening, extends=enough)


def _before(place: Place, *parts: _Part) -> Place:
    return replace(place, todo=(*parts, *place.todo))


def _offered(slot: Slot[Any], after: Place, anything: bool, comma: bool) -> Iterator[Opening | None]:
    offers: Iterable[Offer] = (slot.narrowed or slot.options)(after.at)
    offers = list(offers)
    words = [offer for offer in offers if isinstance(offer, str)]
    if words or (anything and not offers):
        yield Opening(after, list(dict.fromkeys(words)), slot, comma)
    for offer in offers:
        if isinstance(offer, str):
            continue
        if offer is not slot:
            yield from _offered(offer, after, anything, comma)
        elif isinstance(offer, Number | Words):
            yield Opening(after, offer, offer, comma)
        elif isinstance(offer, ListOf):
            begun = _before(replace(after, at=replace(after.at, items=())), Argument("", offer.item), _MoreItems(offer))
            yield from openings(begun, anything=anything, comma=comma)
            if offer.may_be_empty:
                yield Opening(after, ["none"], comma=comma)
        elif isinstance(offer, Phrase):
            for parts, _ in _forms(offer.signature, is_the_verbs=False):
                yield from openings(_before(after, *parts), anything=anything, comma=comma)


def _closed(place: Place, filled: _Filled) -> Place | None:
    """The place once that argument is read, for the later slots to see. None if its own slot can't read it."""
    argument, at = filled.argument, filled.at
    text = written("", *place.pieces[filled.start :])
    if not text:
        return place
    try:
        value = argument.slot.read(text, at.state)
    except RefereeError:
        return None
    if not argument.name:
        return replace(place, at=replace(at, items=(*at.items, value)))
    chosen = (*place.chosen, (argument.name, text)) if argument.is_the_verbs else place.chosen
    return replace(place, at=replace(at, given={**at.given, argument.name: value}), chosen=chosen)
