"""The verbs of the rosters. No message names a unit or a figure."""

from collections import Counter
from collections.abc import Iterable, Iterator

from referee.engine.sealing import Sealed, collected
from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.engine.visibility import OWNER
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.economy.forces import lose_units
from referee.games.sternenkinder.fleets.contents import (
    aboard,
    strike,
    types,
    unseal,
)
from referee.games.sternenkinder.fleets.designs import ROSTER, Design
from referee.games.sternenkinder.fleets.holds import (
    built_starbases,
    disembarks,
    is_starbase,
    starbases,
    starbases_in,
)
from referee.games.sternenkinder.fleets.steps import FLEET_HEX, ROSTERED_FLEET, UNITS_ABOARD
from referee.games.sternenkinder.galaxy.control import begin_blockade, blockader, controller, require_blockadable
from referee.games.sternenkinder.galaxy.pieces import is_shipyard, piece_of, remove
from referee.games.sternenkinder.model.offers import OTHER_PLAYER, own_piece
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import Piece
from referee.games.sternenkinder.model.turns import (
    keeps_rosters,
    on_the_galaxy,
    outside_battle,
)
from referee.games.sternenkinder.rosters.steps import roster_of

verbs = Verbs(needs="map")


def own_fleet(play: Stern, player: Player, name: str) -> Piece:
    play.insist(play.state.options.rosters, "rosters", "This game keeps no rosters. `set rosters yes` starts them.")
    play.insist(name[0] == "f", "rosters", f"Only a fleet has a roster, and {name} is a civilian ship.")
    return piece_of(play, player, name)


def _unrostered(state: State) -> Iterator[str]:
    for player in state.players if state.options.rosters else ():
        yield from (f"{player.name}: roster {name}" for name in player.named("f") if not player.pieces[name].roster)


@verbs.add(
    "roster PIECE [SHIPS]",
    "says in secret which units a fleet holds; without SHIPS it asks, masked",
    seen_by=OWNER.when(lambda state, piece, ships=None: ships is not None),
    example="roster f1 2 k1, apex",
    candidates=_unrostered,
    piece=own_piece("f"),
    ships=ROSTER.offering(lambda at: roster_of(at, at.given["piece"])),
)
def enter(play: Stern, piece: str, ships: list[Design] | None = None) -> None:
    """Units come from the reserve at a shipyard, and otherwise from the player's other fleets in the hex."""
    state, player = play.state, outside_battle(play)
    own_fleet(play, player, piece)
    if ships is None:
        form = "Units, like `2 k1, apex`"
        slot = ROSTER.offering(lambda at: roster_of(at, piece))
        question = Sealed(player.name, f"What does {piece} hold?", "rosters", slot, form=form)
        if (ships := collected(play, [question]).get(player.name)) is None:  # the player has left meanwhile
            return
    fleet = own_fleet(play, player, piece)
    play.require(not fleet.away, "distant-wars", f"{piece} is away at a distant war.")
    unseal(play, player.name)
    beside = [name for name in player.pieces_at(fleet.at, "f") if name != piece and player.pieces[name].roster]
    had, docked = types(aboard(state, player, [piece])), is_shipyard(play, player, fleet.at)
    reserve = Counter(player.units) - types(aboard(state, player, player.named("f")))
    sited = {*built_starbases(player)}
    joining, nearby = types(ships) - had, types(aboard(state, player, beside))
    play.insist(not joining - reserve - nearby, "rosters", f"{player.name} hasn't all of those to spare in {fleet.at}.")
    away = f"{fleet.at} has no shipyard of {player.name}'s, so units only change between the fleets there."
    ashore = Counter({kind: n for kind, n in (joining + had).items() if disembarks(state, player, fleet.at, kind)})
    play.require(docked or not (joining - nearby - ashore or had - types(ships) - ashore), "rosters", away)
    for kind in (joining - (reserve if docked else reserve & ashore) & nearby).elements():
        giver = next(player.pieces[name] for name in beside if strike(state, player.pieces[name], kind))
        fleet.moved |= giver.moved
        fleet.retreated = max(fleet.retreated, giver.retreated)
    fleet.roster = sorted(map(str, ships))
    crowded = any(map(is_starbase, joining)) and starbases_in(play, fleet.at) > 1
    play.require(not crowded, "starbases", f"A system holds one starbase, and {fleet.at} would have more.")
    stays = not any(map(is_starbase, joining)) or sited <= {*starbases(state, player)}
    play.require(stays, "starbases", "A starbase stays where it was built.")
    play.say(f"{player.name}'s {piece} has {'its' if ships else 'no'} roster. `peek {player.name}` shows them all.")
    drop_empty(play, player, beside)


def drop_empty(play: Stern, player: Player, fleets: Iterable[str]) -> None:
    """Of fleets that had a roster."""
    for name in fleets:
        if not player.pieces[name].roster:
            remove(play, player, name)
            play.instruct(f"Take {player.name}'s marker {name} off the map: it is empty.")


@verbs.add(
    "control HEX",
    "who controls a system, by the rosters",
    "aside",
    sent_by=Sender.TABLE,
    example="control 1.1",
    when=keeps_rosters,
    hex=HEX,
)
def control(play: Stern, hex: str) -> None:
    play.say(f"{controller(play, hex) or 'Nobody'} controls {hex}.")


@verbs.add(
    "blockade HEX", "blockades a system, by the rosters", example="blockade 3.1", when=keeps_rosters, hex=FLEET_HEX
)
def blockade(play: Stern, hex: str) -> None:
    player = blockader(play)
    require_blockadable(play, player, hex)
    play.require(controller(play, hex) == player.name, "control", f"By the rosters, {player.name} lacks control there.")
    begin_blockade(play, player, hex, "in control by the rosters")


@verbs.add(
    "lose UNITS from PIECE [to ENEMY]",
    "losses from one fleet's roster",
    example="lose k1 from f1",
    when=lambda state: keeps_rosters(state) and on_the_galaxy(state),
    units=UNITS_ABOARD,
    piece=ROSTERED_FLEET,
    enemy=OTHER_PLAYER,
)
def lose(play: Stern, units: list[str], piece: str, enemy: Player | None = None) -> None:
    player = outside_battle(play)
    fleet = own_fleet(play, player, piece)
    lose_units(play, units, enemy)
    unseal(play, player.name)
    found = all(strike(play.state, fleet, kind) for kind in units)
    play.insist(found, "rosters", f"The roster of {piece} doesn't have all of those.")
    drop_empty(play, player, [piece])
