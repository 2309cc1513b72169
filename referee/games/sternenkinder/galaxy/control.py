"""Control and blockades."""

from collections.abc import Iterator, Mapping

from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.wars import give_casus
from referee.games.sternenkinder.effects.events import connecting
from referee.games.sternenkinder.effects.holdings import is_warship
from referee.games.sternenkinder.fleets.contents import fleet_hexes, rostered, unrostered, unseal
from referee.games.sternenkinder.fleets.holds import unseal_ships
from referee.games.sternenkinder.galaxy.strength import hull_range, most_hull, neutral_hull
from referee.games.sternenkinder.model.offers import At, among, hex_among, hex_where, players_not_in, up_to
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.games.sternenkinder.model.turns import during, either_side
from referee.games.sternenkinder.model.words import SIDE, side_at
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Number, Offer
from referee.reply import Term

verbs = Verbs(needs="map")


def margin(state: State, player: Player, label: str, hulls: Mapping[str, int]) -> Sum:
    """The player's strength in a hex, less everyone else's. Above 0 is control."""
    system, terms = state.at(label), []
    for side in (*state.seated_from(state.first if player is state.neutral else player.name), state.neutral):
        levels = system.level if system.owner == side.name else 0
        parts = {"hull": hulls.get(side.name, 0), "colony levels": levels, "guard": system.guards.get(side.name, 0)}
        sign = 1 if side is player else -1
        terms += [Term(f"{side.name}'s {what}", sign * amount, "control") for what, amount in parts.items() if amount]
    return Sum(terms)


def controls(state: State, player: Player, label: str) -> bool:
    """As far as is public: a blockade has shown it, and otherwise each fleet marker has at least 1 hull."""
    if holder := state.at(label).blockade:
        return holder == player.name
    markers = {it.name: len(it.fleets_at(label)) for it in (*state.players, state.neutral)}
    return margin(state, player, label, markers).total > 0


def _not_yet_held(at: At) -> list[str]:
    systems = {label: at.state.at(label) for label in fleet_hexes(side_at(at))}
    return [label for label, system in systems.items() if at.player not in (system.owner, system.blockade)]


def _lead(at: At) -> int:
    """With the hull points named so far."""
    return margin(at.state, side_at(at), at.given["hex"], dict(at.items)).total


def _unnamed_sides(at: At) -> list[str]:
    named = [name for name, _ in at.items]
    return players_not_in(at, named) + ([] if NEUTRAL in named else [NEUTRAL])


def _hull_points(at: At) -> list[Offer]:
    """The player's own start at what control takes."""
    side = at.given["player"]
    least, most = max(0, 1 - _lead(at)) if side.name == at.player else 0, most_hull(at.state, side)
    return up_to(most, least=least) if most and not (rostered(side) or side.fitted) else [Number(least)]


_HULL = Phrase(
    "PLAYER N",
    lambda player, n: (player.name, n),
    player=SIDE.offering(_unnamed_sides),
    n=among(Number(), _hull_points),
)
HULLS = ListOf(_HULL, counts=False, enough=lambda at: at.player in dict(at.items) or _lead(at) > 0)


@verbs.add(
    "blockade HEX HULLS",
    "blockades a system, given each side's hull points there",
    example="blockade 3.1 ann 4, bob 2",
    hex=hex_among(_not_yet_held),
    hulls=HULLS,
)
def blockade(play: Stern, hex: str, hulls: list[tuple[str, int]]) -> None:
    state, player, named = play.state, blockader(play), dict(hulls)
    if len(named) < len(hulls):
        raise Invalid("Name each player's hull points once.")
    require_blockadable(play, player, hex)
    for name, figure in hulls:
        _require_owned(play, state.side(name), figure)
    if NEUTRAL not in named and (known := neutral_hull(state, hex)):
        named[NEUTRAL] = known
    strength = margin(state, player, hex, named)
    own = sum(term.amount for term in strength.terms if term.amount > 0)
    score = f"{own} against {own - strength.total}, colony and guard levels included"
    play.require(
        strength.total > 0, "control", f"Control of {hex} needs more than all others: {player.name} has {score}."
    )
    for other in (*state.players, state.neutral):
        if other is not player and other.fleets_at(hex) and other.name not in named:
            play.warn(f"{other.name} has a fleet there too, which was counted as 0.")
    play.working = strength.terms
    begin_blockade(play, player, hex, f"with {score}")


def blockader(play: Stern) -> Player:
    """A player, or `neutral`."""
    side = either_side(play)
    with play.speaking(None if side.name == NEUTRAL else play.speaker, forced=play.forced):
        during(play, "movement", "battle")
    return side


def _require_owned(play: Stern, side: Player, figure: int) -> None:
    most = most_hull(play.state, side)
    if figure and not most:
        play.warn(f"The referee knows of no warship of {side.name}'s, and takes the {figure} on trust.")
    elif figure > most:
        unseal_ships(play, side)
        text = f"That is more than all {side.name}'s warships have together: {most} hull, as far as is public."
        play.require(figure <= most_hull(play.state, side, secretly=True), "control", text)


def require_blockadable(play: Stern, player: Player, label: str) -> None:
    """All that a blockade needs but control."""
    play.insist(play.state.has_tile(label), "map", f"There is no tile at {label}.")
    system = play.state.at(label)
    play.require(player.fleets_at(label), "blockades", f"{player.name} has no fleet in {label}.")
    play.insist(system.owner != player.name, "blockades", f"{label} is {player.name}'s own planet.")
    play.insist(system.blockade != player.name, "blockades", f"{player.name} already blockades {label}.")
    lent = sum(is_warship(it.unit) for it in player.hired if it.lender and it.lender == system.owner)
    text = f"{player.name}'s ships are all hired from {system.owner}, and never blockade them."
    play.require(not lent or lent < sum(map(is_warship, player.units)), "army-for-hire", text)


def begin_blockade(play: Stern, player: Player, label: str, how: str) -> None:
    system = play.state.chart(label)
    system.blockade = player.name
    play.say(f"{player.name} blockades {label}, {how}. Routes through it are cut.")
    if system.owner:
        play.say(f"{system.owner} loses its income, votes and space capacity, and pays no upkeep there.")
    if system.owner and player.name != NEUTRAL:
        give_casus(play, play.state.player(system.owner), player)


def _lifts(state: State) -> Iterator[str]:
    return (f"{system.blockade}: lift {label}" for label, system in state.charted() if system.blockade)


@verbs.add("lift HEX", "ends your blockade", candidates=_lifts, hex=hex_where(lambda system: system.blockade))
def lift(play: Stern, hex: str) -> None:
    player, holder = either_side(play), play.state.at(hex).blockade
    play.insist(holder, "blockades", f"{hex} is not blockaded.")
    play.require(holder == player.name, "blockades", f"The blockade of {hex} is {holder}'s.")
    with connecting(play):
        play.state.systems[hex].blockade = None
    play.say(f"The blockade of {hex} is over.")


def leave(play: Stern, player: Player, label: str) -> None:
    """After a fleet has gone from a hex: the last one takes the blockade with it."""
    if play.state.at(label).blockade == player.name and not player.fleets_at(label):
        play.state.systems[label].blockade = None
        play.say(f"The blockade of {label} is over.")


def controller(play: Stern, label: str) -> str | None:
    """By the rosters."""
    state = play.state
    play.insist(state.has_tile(label), "map", f"There is no tile at {label}.")
    lacking = joined(f"{it.name}'s {name}" for it in state.players for name in unrostered(it, label))
    play.insist(not lacking, "rosters", f"The referee has no roster of {lacking}. `roster` enters one.")
    text = f"The neutral fleet in {label} has no roster, so each side must name its hull points."
    play.insist(neutral_hull(state, label) or not state.neutral.pieces_at(label), "rosters", text)
    unseal(play)
    sides = (*state.players, state.neutral)
    hulls = {side.name: hull_range(state, side, label)[0] for side in sides}
    return next((side.name for side in sides if margin(state, side, label, hulls).total > 0), None)
