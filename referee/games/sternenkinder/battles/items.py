"""Reading what follows `with` in a unit's name: weapons, guns, figures, keywords, a class and technologies."""

import re
from typing import Literal

from msgspec import Struct

from referee.errors import Invalid
from referee.games.sternenkinder.battles.keywords import keywords
from referee.games.sternenkinder.data.units import SIZES, weapons
from referee.language.names import fold, resolve
from referee.language.slots import Number

MOST_POINTS = 100  # of hull, shield, armor, range or damage
MOST_DICE = 100  # that one unit rolls in a turn
FIGURES = ("initiative", "move", "shield", "armor", "hull", "evasion")
TECHNOLOGIES = ("projectile", "energy", "rockets", "protection")
SCALE = re.compile(r"(ss|sups|ms|cs|mc)[+-]")
_COUNT = re.compile(r"^(\d+) ?[x×]? ")
_GUN = r"gun (\d+) (\d+)[dw]6 (\d+)\+ (\d+ ?[peh](?: ?\+ ?\d+ ?[peh])*)((?: .+)?)"
_LONGEST_KEYWORD = 3  # words


class Item(Struct, frozen=True):
    """A gun's `name` is its whole description, and its `keywords` follow that."""

    kind: Literal["weapon", "gun", "figure", "technology", "keyword", "class"]
    name: str
    number: int = 0
    keywords: tuple[str, ...] = ()

    def __str__(self) -> str:
        """In full, as `read_items` reads it back."""
        if self.kind in ("weapon", "gun"):
            return " ".join([*([str(self.number)] if self.number > 1 else []), self.name, *self.keywords])
        if self.kind == "class":
            return f"class {self.name}"
        return self.name if self.kind == "keyword" and not self.number else f"{self.name} {self.number}"


def read_items(text: str) -> list[Item]:
    return [_item(part) for part in re.split(r" and(?: |$)", " ".join(text.lower().split()))]


def _item(text: str) -> Item:
    if not text:
        raise Invalid("Name an item after `with` and after each `and`: a weapon, a keyword, or `hull 3` and the like.")
    repeat = _COUNT.search(text)
    copies = _number(repeat[1], "copies of a weapon", 1, MOST_DICE) if repeat else 1
    text = _COUNT.sub("", text, count=1)
    if re.match(r"gun( \d|$)", text):
        return _gun(text, copies)
    if sized := re.fullmatch(r"class (.+)", text):
        item = Item("class", resolve(sized[1], SIZES, "class"))
    elif numbered := re.fullmatch(r"(\D+) ([-+]?\d+)", text):
        item = _numbered(numbered[1], numbered[2])
    else:
        item = _weapon_or_keyword(re.sub(r"^lethal .*", "lethal", text), copies)
    if repeat and item.kind != "weapon":
        raise Invalid(f"Only weapons are counted, and {item.name} is none. A figure's number comes last: `hull 3`.")
    return item


def _numbered(typed: str, digits: str) -> Item:
    counting = {it.name: key for key, it in keywords().items() if it.numbered}
    name = resolve(typed, dict.fromkeys([*FIGURES, *TECHNOLOGIES, *counting.values()]), "figure", aliases=counting)
    number = _number(digits, name, 1 if name == "hull" else 0, MOST_POINTS)
    return Item("figure" if name in FIGURES else "technology" if name in TECHNOLOGIES else "keyword", name, number)


def _weapon_or_keyword(typed: str, copies: int) -> Item:
    if typed in (*FIGURES, *TECHNOLOGIES):
        raise Invalid(f"{typed} needs its number, such as `{typed} 2`.")
    ids = dict.fromkeys([*weapons(), *keywords()])
    names = {it.name: key for key, it in keywords().items()} | {it.name: key for key, it in weapons().items()}
    name = resolve(typed, ids, "weapon or keyword", aliases=names)
    return Item("weapon", name, copies) if name in weapons() else _keyword(name, "")


def _keyword(name: str, digits: str) -> Item:
    """A keyword that counts something counts 1 unless told otherwise. A bare `repair` is the ground units'."""
    unsaid = int(keywords()[name].numbered and name != "repair")
    return Item("keyword", name, _number(digits, name, 0, MOST_POINTS) if digits else unsaid)


def _gun(text: str, copies: int) -> Item:
    found = re.fullmatch(_GUN, text)
    if not found:
        raise Invalid(f'"{text}" should read `gun RANGE DICE ROLL DAMAGE [KEYWORD...]`, like `gun 2 2d6 4+ 2p+1e he`.')
    reach, dice = _number(found[1], "range", 1, MOST_POINTS), _number(found[2], "dice", 1, MOST_DICE)
    damage = found[4].replace(" ", "")
    total = sum(_number(points, "damage", 0, MOST_POINTS) for points in re.findall(r"\d+", damage))
    _number(str(total), "damage", 0, MOST_POINTS)
    name = f"gun {reach} {dice}d6 {_number(found[3], 'the roll needed', 1, 6)}+ {damage}"
    return Item("gun", name, copies, tuple(_gun_keywords(found[5].split())))


def _gun_keywords(words: list[str]) -> list[str]:
    """Nothing parts them, so at each word the longest name that fits is meant."""
    names = {it.name: key for key, it in keywords().items()}
    spellings = {fold(name): key for name, key in names.items()} | {fold(key): key for key in keywords()}
    found: list[str] = []
    while words:
        if SCALE.fullmatch(words[0]):
            found.append(words.pop(0))
            continue
        length = next((n for n in range(_LONGEST_KEYWORD, 1, -1) if fold("".join(words[:n])) in spellings), 1)
        name, words = resolve(" ".join(words[:length]), keywords(), "keyword", aliases=names), words[length:]
        if name == "lethal" and words and re.fullmatch(r"(ss|sups|ms|cs|mc)[+-]?", words[0]):
            words.pop(0)
        counts = keywords()[name].numbered and words and words[0].isdigit()
        found.append(str(_keyword(name, words.pop(0) if counts else "")))
    return found


def _number(digits: str, what: str, least: int, most: int) -> int:
    try:
        return Number(least, most).read(digits, None)
    except Invalid as error:
        raise Invalid(f"{what.capitalize()}: {error}") from None
