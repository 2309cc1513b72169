"""What a battle leaves out or has to guess, said wherever it matters."""

from collections.abc import Iterable, Iterator

from referee.english import joined
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE, Blueprint
from referee.games.sternenkinder.battles.keywords import Handling, handling
from referee.games.sternenkinder.data.units import weapons

_HEADINGS: dict[Handling, str] = {
    "undefined": "Not applied, since the printed rules never define it",
    "reminder": "Not applied, and left to the table (`rule` explains each)",
    "outside": "Not applied, as it has no effect in combat",
}
_IN_EASY_COMBAT = ("he", "hull-x2", "shield-x3")


def unapplied(designs: Iterable[Blueprint]) -> dict[str, Handling]:
    """The keywords of those units and their weapons that the referee doesn't apply, each with the reason."""
    found: dict[str, Handling] = {}
    for design in dict.fromkeys(designs):
        evasion = {"evasion": design.evasion} if design.evasion else {}
        for traits in (design.keywords, evasion, *(weapon.keywords for weapon in design.arms)):
            for name, level in traits.items():
                idle = (
                    name not in _IN_EASY_COMBAT if design.arena == "easy" else name == "pd" and design.arena == "ground"
                )
                if (how := handling(name, level)) != "applied" or idle:
                    found[name] = "outside" if how == "applied" else how
    return found


def caveats(designs: Iterable[Blueprint]) -> Iterator[str]:
    """Sentences on keywords that would matter, and on figures that we could hardly read."""
    designs = list(dict.fromkeys(designs))
    yield from ignored_lines(unapplied(designs), ("undefined", "reminder"))
    yield from doubts(designs)


def ignored_lines(ignored: dict[str, Handling], reasons: Iterable[Handling] = _HEADINGS) -> Iterator[str]:
    for reason in reasons:
        if names := [name for name, how in ignored.items() if how == reason]:
            yield f"{_HEADINGS[reason]}: {joined(names)}."


def doubts(designs: list[Blueprint]) -> list[str]:
    used = [it for design in designs for it in (design.unit, *(weapons().get(weapon.id) for weapon in design.arms))]
    lines = [
        f"{it.name}: low confidence in its figures. {it.note}"
        for it in dict.fromkeys(used)
        if it and it.confidence == "low"
    ]
    if any(design.unit.id == MISSILE_BASE and not design.arms for design in designs):
        lines.append("A missile base fires nothing unless its missile is named, like `missile base with torpedo`.")
    return lines
