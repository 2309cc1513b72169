"""The verbs that report what cards, events and the setup give and take."""

from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.galactic_senate.actions import actor, counting_action, gain, pay, require_own
from referee.games.galactic_senate.board.placing import pick_own, place_units, remove
from referee.games.galactic_senate.inputs.naming import NEW_UNITS, PLACE, Wanted
from referee.games.galactic_senate.inputs.offers import OWN_UNITS, At, own_planets
from referee.games.galactic_senate.model.reference_sheet import STATION, TROOP
from referee.games.galactic_senate.model.state import STOCKS, Senate, State
from referee.language.names import fold, slug
from referee.language.slots import Misfit, Name, Number, Slot

verbs = Verbs()


class _Stock(Slot[str, State]):
    """Spelt out, so that `lose 2 c` can mean cruisers."""

    most_words = 1

    def read(self, text: str, state: State) -> str:
        stock = {"credit": "cr", "credits": "cr"}.get(fold(text), fold(text))
        if stock not in STOCKS:
            raise Misfit(f'"{text}" is no stock. It can be {joined(STOCKS, "or")}.')
        return stock

    def completions(self, start: str, state: State) -> list[str]:
        return Name("stock", STOCKS).completions(start, state)


STOCK = _Stock()


def _places(at: At) -> list[str]:
    all_fly = not {TROOP, STATION} & {*at.given["units"]}
    return [*own_planets(at), *(at.state.systems if all_fly else ())]


@verbs.add(
    "add UNITS at PLACE",
    "puts units on the board, free",
    example="add 2 scout at Sol",
    needs="map",
    units=NEW_UNITS,
    place=PLACE.offering(_places),
)
def add(play: Senate, units: list[str], place: str) -> None:
    state, player = play.state, actor(play)
    if TROOP in units or STATION in units:
        if place in state.systems:
            own = [planet for planet in state.planets_of(player.name) if planet.system == place]
            play.insist(len(own) == 1, "names", f"Troops and stations stand on a planet. Name one, not {place}.")
            place = own[0].name
        require_own(play, player, state.planet(place))
    place_units(play, player.name, units, place)


@verbs.add("gain N STOCK", "reports a gain of cr, ga, intel, rp or lp", example="gain 3 cr", n=Number(), stock=STOCK)
def gain_stock(play: Senate, n: int, stock: str) -> None:
    player = actor(play)
    gain(play, player, stock, n, f"gains {n}", "gap-cards")
    if stock == "lp" and not counting_action(play.state, player, stock):
        play.warn(
            f"A production action counts its LP afresh. To add to the next, `adjust {slug(player.name)}.reserved +N`."
        )


@verbs.add("lose N STOCK", "reports a loss; only GA goes below 0", example="lose 2 ga", n=Number(), stock=STOCK)
def lose_stock(play: Senate, n: int, stock: str) -> None:
    if stock == "ga":
        gain(play, actor(play), stock, -n, f"loses {n}", "gap-cards")
    else:
        pay(play, actor(play), stock, n, f"loses {n}", "gap-cards")


@verbs.add("lose UNITS", "takes units off the board", example="lose 2 troop", units=OWN_UNITS)
def lose_units(play: Senate, units: list[Wanted]) -> None:
    remove(play, pick_own(play, actor(play), units))
