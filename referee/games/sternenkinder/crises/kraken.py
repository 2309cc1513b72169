"""The Kraken, and its hoard."""

from referee.engine.play import change
from referee.english import counted
from referee.games.sternenkinder.bookkeeping.points import award
from referee.games.sternenkinder.bookkeeping.prices import at_hand, credit
from referee.games.sternenkinder.crises.crisis import Crisis, end_crisis
from referee.games.sternenkinder.data.tables import PIRATE_BASES
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.forces import add_units, list_price
from referee.games.sternenkinder.effects.holdings import holder_of, is_pirate
from referee.games.sternenkinder.model.offers import unit_among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.procedures.declaring import Procedures
from referee.games.sternenkinder.procedures.use import Use
from referee.language.slots import ListOf

procedures = Procedures()


def start(play: Stern) -> None:
    if {*PIRATE_BASES} & {*play.state.gone}:
        play.say("The pirate starbase was destroyed earlier.")
        end_crisis(play, "kraken", _clear_away)
    else:
        play.instruct(
            "An unexplored galactic center is now an asteroid field that anyone may explore each round, "
            "for the cards Pirates, Rust Fleet and Pirate Base only."
        )


def enter_politics(play: Stern) -> None:
    play.state.eyes["kraken"] = due = play.state.eyes.get("kraken", 0) + 1
    play.say(f"The Kraken's round {due}: `use kraken PLAYER` takes that much AWE for the hoard.")


def _require_clan(use: Use) -> None:
    use.expects(holder_of(use.state, "clan") is use.player, "That is for the clan government.")


def _change_hoard(play: Stern, by: int) -> None:
    had = play.state.eyes.get("hoard", 0)
    play.state.eyes["hoard"] = max(0, had + by)
    play.report("The hoard", change("AWE", had, max(0, had + by)))


@procedures.used("kraken", "OTHER")
def seize(use: Use, other: Player) -> None:
    _require_clan(use)
    use.another(other)
    use.begin(f"The Kraken reaches for {other.name}.")
    taken = at_hand(other, "awe", max(1, use.state.eyes.get("kraken", 0)))
    credit(use.play, other, {"awe": -taken})
    _change_hoard(use.play, taken)


def _pirate_ships(state: State) -> list[str]:
    ships = (it for it in units().values() if is_pirate(it.id) and it.id not in PIRATE_BASES)
    return [it.id for it in ships if state.easy == (it.kind == "easy")]


@procedures.used(
    "hoard",
    "SHIPS",
    lambda state, _: _pirate_ships(state),
    ships=ListOf(unit_among(lambda at: _pirate_ships(at.state))),
)
def spend_hoard(use: Use, ships: list[str]) -> None:
    state = use.state
    _require_clan(use)
    fits = {*ships} <= {*_pirate_ships(state)}
    use.needs(fits, "The hoard buys pirate ships, such as " + ("`pirates`." if state.easy else "`pirate corvette`."))
    due, has = sum(map(list_price, ships)) if use.price is None else sum(use.price.values()), state.eyes.get("hoard", 0)
    use.expects(due <= has, f"That needs {due} AWE, and the hoard has {has}.")
    use.price = None
    use.begin(f"The hoard buys {counted(ships)}.")
    _change_hoard(use.play, -due)
    state.waiting += ships
    if not launch_waiting(use.play):
        use.play.instruct("They wait beside the map until the pirate starbase is in play.")


def launch_waiting(play: Stern) -> bool:
    state, clan = play.state, holder_of(play.state, "clan")
    if not clan or {*PIRATE_BASES}.isdisjoint(clan.units + state.neutral.units):
        return False
    ships, state.waiting = state.waiting, []
    play.instruct(f"Put {counted(ships)} at the pirate starbase.")
    add_units(play, clan, ships)
    return True


def base_falls(play: Stern, victor: Player | None) -> None:
    if "kraken" in play.state.crisis:
        if victor:
            award(play, victor, 1, "destroyed the pirate starbase", "kraken")
            credit(play, victor, {"awe": play.state.eyes.get("hoard", 0)}, "the hoard")
        end_crisis(play, "kraken", _clear_away)


def _clear_away(play: Stern) -> None:
    play.state.eyes = {name: eyes for name, eyes in play.state.eyes.items() if name not in ("kraken", "hoard")}
    play.state.waiting = []


CRISIS = Crisis(start=start, enter_politics=enter_politics)
