"""A card's abilities one by one, each with a key and with what sets it off."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct

from referee.games.star_realms.cards import Card
from referee.games.star_realms.grammar import Ability, Clause, Deed, abilities
from referee.games.star_realms.state import Player, State
from referee.language.effects import Effect

Timing = Literal["primary", "ally", "double", "scrap", "trigger", "splinter"]
ALLIES_NEEDED = {"ally": 1, "double": 2}


class Power(Struct, frozen=True):
    """`key` tells it from the card's others, and is what `use CARD KEY` takes. An ally of any of its `factions` will
    do. `when` is its trigger, or the condition that all of it waits for."""

    key: str
    timing: Timing
    ability: Ability
    factions: tuple[str, ...] = ()
    when: Effect[Deed] | None = None

    @property
    def whole(self) -> Ability:
        """With its condition."""
        return Ability(((Clause(self.when, self.ability),),)) if self.when else self.ability


class Powers(Struct, frozen=True):
    """`traits` are the words that do nothing by themselves, each with its amount or 1."""

    by_key: dict[str, Power]
    allies: tuple[Power, ...]
    triggers: tuple[Power, ...]
    traits: dict[str, int]

    def of(self, timing: Timing) -> list[Power]:
        return [it for it in self.by_key.values() if it.timing == timing]


@lru_cache(maxsize=2048)
def powers(card: Card) -> Powers:
    found: dict[str, Power] = {}

    def add(name: str, timing: Timing, ability: Ability, factions: tuple[str, ...] = ()) -> None:
        when, body = ability.under("on-" if timing == "trigger" else "if-")
        key = name if name not in found else f"{name}-{sum(it.startswith(name) for it in found) + 1}"
        found[key] = Power(key, timing, body, factions, when)

    for ability in abilities(card.primary):
        add("primary", "primary", ability)
    texts: dict[Timing, str] = {"ally": card.ally, "double": card.double}
    for timing, text in texts.items():
        for ability in abilities(text):
            tag, body = ability.under("with")
            factions = tuple(tag.arguments["factions"].split("/")) if tag else card.factions
            is_one_of_several = timing == "ally" and factions and len(abilities(text)) > 1
            add(factions[0] if is_one_of_several else timing, timing, body, factions)
    for ability in abilities(card.scrap):
        add("scrap", "scrap", ability)
    for ability in abilities(card.other):
        if ability.under("on-")[0]:
            add("trigger", "trigger", ability)
        elif (splinter := ability.under("splinter"))[0]:
            add("splinter", "splinter", splinter[1])

    standing = (step for text in (card.primary, card.other) for it in abilities(text) for step in it.sides[0])
    traits = {it.name: it.amount or 1 for it in standing if not isinstance(it, Clause) and not it.does.action}
    allies = tuple(it for it in found.values() if it.timing in ALLIES_NEEDED)
    return Powers(found, allies, tuple(it for it in found.values() if it.timing == "trigger"), traits)


def has_word(card: Card, word: str) -> bool:
    return any(it.ability.has(word) for it in powers(card).by_key.values())


def trait(state: State, player: Player, word: str) -> int:
    """Added up over the player's cards in play."""
    box = state.box
    return sum(powers(box[it.copies or it.name]).traits.get(word, 0) for it in player.in_play)
