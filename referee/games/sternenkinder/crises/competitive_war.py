"""The Outbreak of the Competitive War."""

from referee.english import counted
from referee.games.sternenkinder.crises.crisis import Crisis, end_crisis
from referee.games.sternenkinder.economy.forces import add_units
from referee.games.sternenkinder.effects.holdings import is_kosme
from referee.games.sternenkinder.fleets.neutrals import band_of, crew
from referee.games.sternenkinder.galaxy.movement import note_arrival, relocate
from referee.games.sternenkinder.galaxy.neutrals import arrive
from referee.games.sternenkinder.galaxy.pieces import lay_marker, piece_of, require_revealed
from referee.games.sternenkinder.model.offers import At, hex_among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.words import PIECE
from referee.games.sternenkinder.procedures.declaring import Procedures
from referee.games.sternenkinder.procedures.use import Use

procedures = Procedures()

NAME = "competitive war"
REINFORCEMENTS = {"pirates": ["pirate-corvette"], "gav": ["gav-destroyer"], "cult": ["cult-fighter"] * 2}
EASY_REINFORCEMENTS = {"pirates": ["pirates"], "gav": ["gav"], "cult": ["cultists"]}
NEUTRAL_FLEET = PIECE.offering(lambda at: at.state.neutral.named())


def start(play: Stern) -> None:
    if any(map(is_kosme, play.state.neutral.units)):
        play.instruct("The Kosme fleet leaves the map until this crisis is over.")


def _once_a_phase(use: Use) -> None:
    use.key = f"{NAME} in {use.state.phase}"


def _once_in_movement(use: Use) -> None:
    _once_a_phase(use)
    use.phases = ("movement",)


def _take_turn(use: Use) -> None:
    """Once in the first politics phase, and once in each movement phase."""
    use.check()
    first = use.state.round <= use.state.crisis_round
    use.expects(first or use.state.phase != "politics", "In politics, that is only for the crisis's first round.")


def _reinforce(use: Use, piece: str) -> None:
    state = use.state
    band = band_of(state, state.neutral.pieces[piece]).replace("pirate base", "pirates")
    use.needs(band in REINFORCEMENTS, "The Kosme fleet takes no part in this.")
    ships = (EASY_REINFORCEMENTS if state.easy else REINFORCEMENTS)[band]
    use.play.instruct(f"The neutral fleet {piece} gains {counted(ships)}.")
    crew(state, piece, ships)
    add_units(use.play, state.neutral, ships)
    state.raised += ships


def _others_in(state: State, label: str) -> list[Player]:
    return [it for it in state.players if it.pieces_at(label) or state.at(label).holder == it.name]


def _empty_hexes(at: At) -> list[str]:
    """While a fleet can be founded."""
    founding = at.state.phase == "politics" and at.state.round <= at.state.crisis_round
    return [label for label, it in at.state.charted() if it.kind != "unknown" and not it.holder] if founding else []


@procedures.used(NAME, "HEX", terms=_once_a_phase, hex=hex_among(_empty_hexes))
def found(use: Use, hex: str) -> None:
    state = use.state
    _take_turn(use)
    use.expects(state.phase == "politics", "A fleet is founded only in the crisis's first politics phase.")
    require_revealed(use.play, hex, use.rule)
    taken = _others_in(state, hex) or state.at(hex).buildings or state.at(hex).guards
    use.expects(not taken, f"{hex} has a player's piece, building or planet.")
    use.begin(f"{use.player.name} founds a pirate fleet in {hex}.")
    state.neutral.pieces[piece := lay_marker(use.play, state.neutral, hex, apart=True)].band = "pirates"
    state.raised.append(piece)
    _reinforce(use, piece)


@procedures.used(NAME, "PIECE", terms=_once_a_phase, piece=NEUTRAL_FLEET)
def reinforce(use: Use, piece: str) -> None:
    state = use.state
    _take_turn(use)
    label = piece_of(use.play, state.neutral, piece).at
    alone = all(not it.pieces_at(label) for it in state.players) and state.neutral.pieces_at(label) == [piece]
    use.expects(alone or state.phase == "politics", f"{piece} is not alone in {label}.")
    use.begin(f"{use.player.name} reinforces a neutral fleet.")
    _reinforce(use, piece)


def _next_door(at: At) -> list[str]:
    fleet = at.state.neutral.pieces.get(at.given["piece"])
    return [it for it in at.state.neighbors(fleet.at) if at.state.at(it).kind != "unknown"] if fleet else []


@procedures.used(NAME, "PIECE HEX", terms=_once_in_movement, piece=NEUTRAL_FLEET, hex=hex_among(_next_door))
def attack(use: Use, piece: str, hex: str) -> None:
    play, state = use.play, use.state
    _take_turn(use)
    fleet = piece_of(play, state.neutral, piece)
    band = band_of(state, fleet)
    use.expects(band not in ("pirate base", "kosme"), f"The {band} takes no orders to move.")
    require_revealed(play, hex, use.rule)
    use.expects(hex in state.neighbors(fleet.at), f"{hex} is not next to {fleet.at}.")
    use.begin(f"{use.player.name} moves a neutral fleet.")
    start = fleet.at
    relocate(play, state.neutral, piece, hex)
    note_arrival(state, state.neutral, piece, [hex])
    fleet.trail = [start]
    arrive(play, piece)


def _clear_away(play: Stern) -> None:
    state, neutral = play.state, play.state.neutral
    for name in state.raised:
        neutral.pieces.pop(name, None)
        if name in neutral.units:
            neutral.units.remove(name)
    state.raised = []
    if not neutral.units:
        neutral.pieces = {}
    play.instruct("Take the fleets and units that this crisis has made off the map.")


def end(play: Stern) -> None:
    end_crisis(play, NAME, _clear_away)


CRISIS = Crisis(start=start)
