"""Secret fleet rosters, and the speed and control that follow from them.

Which fleets have a roster is public. All else lies behind `break_seal`, and no message names a unit or a figure.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from referee.engine.paths import insist_possible
from referee.engine.run import Unforeseeable
from referee.engine.sealing import Sealed, break_seal
from referee.english import joined
from referee.games.sternenkinder.effects.routes import links
from referee.games.sternenkinder.fleets.designs import Design, read_design, read_roster
from referee.games.sternenkinder.galaxy.control import begin_blockade, margin, require_blockadable
from referee.games.sternenkinder.galaxy.movement import foresees
from referee.games.sternenkinder.galaxy.pieces import piece_of, remove, shipyards
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import Piece
from referee.games.sternenkinder.model.turns import during, either_side, on_turn, outside_battle
from referee.language.slots import Slot


def aboard(state: State, player: Player, fleets: Iterable[str]) -> list[Design]:
    return [read_design(text, state) for name in fleets for text in player.pieces[name].roster]


def types(designs: Iterable[Design]) -> Counter[str]:
    return Counter(design.type for design in designs)


def strike(state: State, fleet: Piece, kind: str, fitted: str | None = None) -> bool:
    """Takes one unit of that type off the roster, with those items if they are given. Returns whether one was there."""
    for text in fleet.roster:
        design = read_design(text, state)
        if design.type == kind and fitted in (None, design.blueprint.fitted):
            fleet.roster.remove(text)
            return True
    return False


def unseal(play: Stern) -> None:
    try:
        break_seal(play)
    except Unforeseeable:
        raise Unforeseeable("Allowed so far. What follows depends on the secret rosters.") from None


def listed(state: State, player: Player, name: str) -> list[str]:
    return player.pieces.get(name, Piece("")).roster


def speed(state: State, player: Player, name: str) -> int | None:
    """Of its slowest ship. Ground units are carried, and so are small craft without a speed of their own."""
    if not listed(state, player, name):
        return None
    ships = [(it.speed, it.blueprint.unit) for it in aboard(state, player, [name]) if it.is_ship]
    speeds = [(unit.strategic_move if own is None else own, unit) for own, unit in ships]
    return min((steps for steps, unit in speeds if steps or not unit.has("small")), default=0)


def own_fleet(play: Stern, player: Player, name: str) -> Piece:
    play.insist(play.state.options.rosters, "rosters", "This game keeps no rosters. `set rosters yes` starts them.")
    play.insist(name[0] == "f", "rosters", f"Only a fleet has a roster, and {name} is a civilian ship.")
    return piece_of(play, player, name)


class _Ships(Slot[list[Design]]):
    def read(self, text: str, state: Any) -> list[Design]:
        return read_roster(text, state)


def enter(play: Stern, piece: str, ships: list[Design] | None = None) -> None:
    """Units come from the reserve at a shipyard, and otherwise from the player's other fleets in the hex."""
    state, player = play.state, outside_battle(play)
    own_fleet(play, player, piece)
    if ships is None:
        form = "Units, like `2 k1, apex`"
        question = Sealed(player.name, f"What does {piece} hold?", "rosters", _Ships(), form=form)
        play.ask(question)
        ships = question.entry
    fleet = own_fleet(play, player, piece)
    unseal(play)
    beside = [name for name in player.pieces_at(fleet.at, "f") if name != piece and player.pieces[name].roster]
    had, docked = types(aboard(state, player, [piece])), fleet.at in shipyards(state, player)
    reserve = Counter(player.units) - types(aboard(state, player, player.named("f")))
    joining, nearby = types(ships) - had, types(aboard(state, player, beside))
    play.insist(not joining - reserve - nearby, "rosters", f"{player.name} hasn't all of those to spare in {fleet.at}.")
    away = f"{fleet.at} has no shipyard of {player.name}'s, so units only change between the fleets there."
    play.require(docked or not (joining - nearby or had - types(ships)), "rosters", away)
    for kind in (joining - reserve if docked else joining & nearby).elements():
        giver = next(player.pieces[name] for name in beside if strike(state, player.pieces[name], kind))
        fleet.moved |= giver.moved
    fleet.roster = sorted(map(str, ships))
    play.say(f"{player.name}'s {piece} has {'its' if ships else 'no'} roster. `peek {player.name}` shows them all.")
    drop_empty(play, player, beside)


def drop_empty(play: Stern, player: Player, fleets: Iterable[str]) -> None:
    """Of fleets that had a roster."""
    for name in fleets:
        if not player.pieces[name].roster:
            remove(play, player, name)
            play.instruct(f"Take {player.name}'s marker {name} off the map: it is empty.")


def correct(play: Stern, ships: list[Design], player: Player, name: str) -> None:
    fleet = own_fleet(play, player, name)
    unseal(play)
    others = aboard(play.state, player, (it for it in player.named("f") if it != name))
    text = f"With the other fleets, that is more than {player.name} owns."
    insist_possible(play, not types([*ships, *others]) - Counter(player.units), text)
    fleet.roster = sorted(map(str, ships))


def move(play: Stern, printed: Callable[..., None], piece: str, hexes: list[str]) -> None:
    """The turn is required first, so that a line out of turn gives no speed away."""
    state, player = play.state, either_side(play)
    if player is not state.neutral and not foresees(state, player, piece):
        on_turn(play, "movement")
    steps = speed(state, player, piece)
    if steps is not None:
        try:
            unseal(play)
        except Unforeseeable:
            printed(play, piece=piece, hexes=hexes)  # a trial still hears what is public
            raise
        steps += bool(steps and links(state, player) & {*hexes})
        play.require(len(hexes) <= steps, "fleet-speed", f"That is too far for {piece}, by its roster.")
    elif piece in player.named("f") and player is not state.neutral:
        play.warn(f"{piece} has no roster, so its speed is not checked. `roster {piece}` enters one.")
    printed(play, piece=piece, hexes=hexes)


def unrostered(player: Player, label: str) -> list[str]:
    return [name for name in player.pieces_at(label, "f") if not player.pieces[name].roster]


def is_settled(state: State, label: str) -> bool:
    """Whether the rosters say who controls the hex."""
    return state.options.rosters and not any(unrostered(player, label) for player in state.players)


def controller(play: Stern, label: str) -> str | None:
    state = play.state
    play.insist(state.has_tile(label), "map", f"There is no tile at {label}.")
    lacking = joined(f"{it.name}'s {name}" for it in state.players for name in unrostered(it, label))
    play.insist(not lacking, "rosters", f"The referee has no roster of {lacking}. `roster` enters one.")
    text = f"The neutral fleet in {label} has no roster, so each side must name its hull points."
    play.insist(not state.neutral.pieces_at(label, "f"), "rosters", text)
    unseal(play)
    fleets = {it.name: aboard(state, it, it.pieces_at(label, "f")) for it in state.players}
    hulls = {name: sum(it.blueprint.hull for it in designs if it.is_ship) for name, designs in fleets.items()}
    return next((it.name for it in state.players if margin(state, it, label, hulls).total > 0), None)


def control(play: Stern, hex: str) -> None:
    play.say(f"{controller(play, hex) or 'Nobody'} controls {hex}.")


def blockade(play: Stern, hex: str) -> None:
    player = during(play, "movement", "battle")
    require_blockadable(play, player, hex)
    play.require(controller(play, hex) == player.name, "control", f"By the rosters, {player.name} lacks control there.")
    begin_blockade(play, player, hex, "in control by the rosters")
