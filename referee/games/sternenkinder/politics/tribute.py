"""What changes hands for a truce: resources, units and planets."""

from collections import Counter
from collections.abc import Callable, Iterator

from referee.english import counted
from referee.games.sternenkinder.bookkeeping.aims import hand_over
from referee.games.sternenkinder.bookkeeping.prices import charge, credit
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.data.tables import RESOURCES
from referee.games.sternenkinder.economy.forces import add_units, own_units, take_units
from referee.games.sternenkinder.model.offers import At, not_yet_listed
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.words import UNIT
from referee.language.names import fold
from referee.language.slots import ListOf, Slot

RULE = "truce"


class _Tribute(Slot[str, State]):
    """A resource, a unit or a planet's hex."""

    def read(self, text: str, state: State) -> str:
        if text[:1].isdigit():
            return HEX.read(text, state)
        return next((it for it in RESOURCES if it == fold(text)), None) or UNIT.read(text, state)


def tribute_of(giver: Callable[[At], Player]) -> ListOf[str]:
    def offers(at: At) -> Iterator[str]:
        player = giver(at)
        if at.given["treaty"] == "truce":
            held = [*Counter(player.accounts).elements(), *own_units(player), *at.state.colonies(player)]
            yield from not_yet_listed(at, held)

    return ListOf(_Tribute().offering(offers))


def pay_tribute(play: Stern, giver: Player, taker: Player, tribute: list[str]) -> None:
    amounts = Counter(it for it in tribute if it in RESOURCES)
    planets = list(dict.fromkeys(it for it in tribute if it[0].isdigit()))
    units = [it for it in tribute if it not in (*amounts, *planets)]
    credit(play, taker, charge(play, giver, "That truce", RULE, instead=dict(amounts)))
    if units:
        lacking = counted((Counter(units) - Counter(own_units(giver))).elements(), "")
        play.insist(not lacking, RULE, f"{giver.name} has no {lacking} of their own to give.")
        take_units(play, giver, units, own=True)
        add_units(play, taker, units, placed=False)
        play.instruct(f"{giver.name} hands {counted(units)} to {taker.name}.")
    for label in planets:
        play.insist(play.state.at(label).owner == giver.name, RULE, f"{label} is not {giver.name}'s planet.")
        play.insist(label != giver.home, RULE, "Nobody gives their own homeworld away.")
        play.instruct(f"{giver.name} cedes {label} to {taker.name}, with its buildings.")
        hand_over(play, label, taker)
