"""Moving: the course, the speed, and what a piece meets on its way."""

from collections.abc import Callable, Iterator

from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import joined, plural
from referee.games.sternenkinder.data.geometry import CENTER
from referee.games.sternenkinder.effects.consequences import consequences
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.routes import route_bonus
from referee.games.sternenkinder.effects.standing import card_terms, has_trait
from referee.games.sternenkinder.fleets.contents import fleet_speed, is_shaken, unseal
from referee.games.sternenkinder.galaxy.control import leave
from referee.games.sternenkinder.galaxy.discovery import discover
from referee.games.sternenkinder.galaxy.exploring import brave, explore
from referee.games.sternenkinder.galaxy.neutrals import arrive, meet, stewards
from referee.games.sternenkinder.galaxy.pieces import hidden_ways, piece_of, require_revealed, surveys
from referee.games.sternenkinder.model.offers import At, hex_among, own_piece
from referee.games.sternenkinder.model.questions import ask_field
from referee.games.sternenkinder.model.records import LastLine, Turn
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL, Piece
from referee.games.sternenkinder.model.turns import action, active, either_side, on_turn
from referee.games.sternenkinder.model.words import side_at
from referee.language.slots import ListOf
from referee.reply import Term

verbs = Verbs(needs="map")
MOVED = "a piece has moved"  # in `this_round`


def within_a_step(state: State, player: Player, label: str) -> list[str]:
    """The neighbors, and from a gate the player's other gates."""
    gates = [at for at, it in state.charted() if "gate" in it.buildings]
    if label in gates and (player.name == NEUTRAL or not has_trait(state, player, "all-gates")):
        gates = [at for at in gates if (state.at(at).owner or state.at(at).gatekeeper) == player.name]
    through_gates = [at for at in gates if at != label] if label in gates else []
    return state.neighbors(label) + through_gates


def speed(state: State, player: Player, course: list[str]) -> Sum:
    """Of a civilian ship."""
    on_route = route_bonus(state, player, course)
    if not on_route and {*hidden_ways(state, player)} & {*course}:
        on_route = [Term("entering a network", 1, "faceless")]
    return Sum([Term("a civilian ship", 1, "movement"), *card_terms(state, player, "move"), *on_route])


def _moves(state: State) -> Iterator[str]:
    player = active(state)
    for name in player.named() if state.phase == "movement" else ():
        if not (piece := player.pieces[name]).moved:
            yield from (f"move {name} {label}" for label in within_a_step(state, player, piece.at))


def _course(piece: Callable[[At], str]) -> ListOf[str]:
    """Each hex is a step from the last."""

    def onward(at: At) -> list[str]:
        side = side_at(at)
        ship = side.pieces.get(piece(at))
        return within_a_step(at.state, side, at.items[-1] if at.items else ship.at) if ship else []

    return ListOf(hex_among(onward), counts=False)


@verbs.add(
    "move PIECE HEXES",
    "moves a ship or fleet through each hex named",
    example="move r1 4.1, 3.1",
    candidates=_moves,
    piece=own_piece(),
    hexes=_course(lambda at: at.given["piece"]),
)
def move(play: Stern, piece: str, hexes: list[str]) -> None:
    state, player = play.state, either_side(play)
    if player.name == NEUTRAL:
        _steer(play, piece, hexes)
    elif _foresees(state, player, piece):
        play.say("The Silk Oracle moves before the first turn.")
        _fly(play, player, piece, hexes)
    else:
        with action(play, "movement"):
            _fly(play, player, piece, hexes)


@verbs.add("move PIECE", "asks where to", example="move r1", piece=own_piece())
def ask_course(play: Stern, piece: str) -> None:
    player = on_turn(play, "movement")
    ship = piece_of(play, player, piece)
    play.require(not ship.moved, "movement", f"{piece} has already moved this round.")
    text, near = f"Where does {piece} go from {ship.at}?", within_a_step(play.state, player, ship.at)
    hexes = ask_field(play, text, _course(lambda _: piece), near, "A number, or the hexes that it passes", "movement")
    with play.speaking(player.name, forced=play.forced):
        move(play, piece, hexes)


def _foresees(state: State, player: Player, piece: str) -> bool:
    """Whether this is the Silk Oracle's move before the first turn."""
    untouched = state.phase == "movement" and state.turn == Turn(state.first) and MOVED not in state.this_round
    return untouched and piece[0] == "f" and "silk-oracle" in player.units


def _steer(play: Stern, piece: str, hexes: list[str]) -> None:
    state = play.state
    if play.seat and f"hired {piece}" not in state.this_round and play.seat not in stewards(state):
        play.act_for(stewards(state)[0], "move a neutral fleet")
    play.require(state.phase == "movement", "phases", f"That belongs to the movement phase, and this is {state.phase}.")
    for label in hexes:
        require_revealed(play, label, "neutral-fleets")
        careful = f"hired {piece}" in state.this_round and state.at(label).dangerous
        play.require(not careful, "underground-pirates", f"Hired pirates never fly into danger, as in {label}.")
    _fly(play, state.neutral, piece, hexes)


def _fly(play: Stern, player: Player, piece: str, hexes: list[str]) -> None:
    ship, state = piece_of(play, player, piece), play.state
    play.require(not ship.moved, "movement", f"{piece} has already moved this round.")
    _require_course(play, player, piece, hexes)
    if piece[0] != "f":
        _require_ship_speed(play, player, piece, hexes)
    elif state.options.rosters and player.name != NEUTRAL:
        _require_fleet_speed(play, player, piece, hexes)
    start, ship.moved = ship.at, True
    if MOVED not in state.this_round:
        state.this_round.append(MOVED)
    play.say(f"{player.name}'s {piece}: {' → '.join([start, *hexes])}.")
    if piece[0] == "f" and ship.pace:
        play.instruct(f"Its speed is {sum(ship.pace.values()):+} this round, by {joined(sorted(ship.pace))}.")
    if is_shaken(state, ship) and not ship.roster and len(hexes) > 1:
        play.warn(f"{piece} retreated last round, so its speed is 1 less, though at least 1.")
    entered = _follow(play, player, piece, hexes) if _passes_mines(play, player, piece) else []
    if piece[0] == "f":
        ship.trail = list(dict.fromkeys([start, *entered[-2:-1]]))
        leave(play, player, start)
    if entered and player.name == NEUTRAL:
        arrive(play, piece)
    elif entered:
        meet(play, ship.at, [player])
    if piece[0] == "r" and state.at(ship.at).kind == "anomaly" and not state.at(ship.at).depth:
        play.instruct(f"Draw an anomaly card, unless this anomaly has one. `use anomaly {piece} LEVEL` works on it.")
    note_arrival(state, player, piece, entered)


def _follow(play: Stern, player: Player, piece: str, course: list[str]) -> list[str]:
    """Hex by hex, until a supernova or a mine stops it. Returns those entered."""
    state, ship, entered = play.state, player.pieces[piece], []
    for label in course:
        if state.at(label).kind == "unknown" and player.name != NEUTRAL:
            explore(play, player, label)
            if piece in player.pieces and surveys(state, player, piece):
                fire(play, player, "exploring")
            if state.at(label).impassable:
                play.instruct(f"Put {piece} back on {ship.at}. The supernova is closed from now on.")
                break
        elif state.at(label).dangerous:
            brave(play, player, label)
        ship.at = label
        entered.append(label)
        discover(play)
        if not _passes_mines(play, player, piece):
            break
        check_cargo(play, player, ship)
    return entered


def note_arrival(state: State, player: Player, piece: str, entered: list[str]) -> None:
    """For an agent's escape."""
    agents = (
        it.at for other in state.players if other is not player for it in other.pieces.values() if "agent" in it.roles
    )
    state.last_line = LastLine(player.name, piece, entered) if {*agents} & {*entered} else None


def _passes_mines(play: Stern, player: Player, piece: str) -> bool:
    """Whether the piece is still there, after the mines in its hex."""
    if piece in player.pieces and {*play.state.at(player.pieces[piece].at).mines} - {player.name}:
        from referee.games.sternenkinder.galaxy.mines import spring_mines

        spring_mines(play, player, piece)
    return piece in player.pieces


def check_cargo(play: Stern, player: Player, ship: Piece) -> None:
    if ship.at == CENTER and "mother seed" in ship.cargo:
        consequences(play).seed_delivered(play, player, ship)


def relocate(play: Stern, player: Player, piece: str, label: str, *, for_good: bool = False) -> None:
    """A move outside the rules of movement. After one `for_good`, the piece doesn't move again this round.

    It meets the mines of the hex that it leaves and of the one that it enters, and may not survive them.
    """
    ship = player.pieces.get(piece)
    if ship is None or ship.at == label or not _passes_mines(play, player, piece):
        return
    start, ship.at, ship.moved = ship.at, label, ship.moved or for_good
    play.instruct(
        f"Put {player.name}'s {piece} on {label}." + (" It doesn't move again this round." if for_good else "")
    )
    if piece[0] == "f":
        leave(play, player, start)
    if _passes_mines(play, player, piece):
        check_cargo(play, player, ship)


def require_step(play: Stern, start: str, label: str, rule: str) -> None:
    """To a revealed neighbor."""
    require_revealed(play, label, rule)
    play.require(label in play.state.neighbors(start), rule, f"{label} is not next to {start}.")
    play.require(not play.state.at(label).impassable, rule, f"The supernova in {label} is closed.")


def _require_course(play: Stern, player: Player, piece: str, course: list[str]) -> None:
    state = play.state
    for step, (here, label) in enumerate(zip([player.pieces[piece].at, *course], course, strict=False), 1):
        system, goes_on = state.at(label), step < len(course)
        play.insist(state.has_tile(label), "map", f"There is no tile at {label}.")
        near = within_a_step(state, player, here)
        play.require(
            label in near, "movement", f"{label} is not next to {here}, whose neighbors are {', '.join(near)}."
        )
        closed = f"The supernova in {label} is closed until it has a route."
        play.require(not system.impassable, "dangerous-systems", closed)
        play.require(
            system.kind != "unknown" or not goes_on, "exploring", f"{label} is face down: the move ends there."
        )
    if piece[0] == "f":
        from referee.games.sternenkinder.galaxy.passage import require_passage, require_transport

        for label in course[:-1]:
            require_passage(play, player, piece, label)
        require_transport(play, player, piece)


def _require_ship_speed(play: Stern, player: Player, piece: str, course: list[str]) -> None:
    slowed = [Term(name, by, "ia-disrupt") for name, by in player.pieces[piece].pace.items()]
    reach = Sum(speed(play.state, player, course).terms + slowed)
    text = f"{piece} can move {plural(max(0, reach.total), 'step')} that way, not {len(course)}."
    play.require(len(course) <= reach.total, "movement", text)
    play.working = reach.terms


def _require_fleet_speed(play: Stern, player: Player, piece: str, course: list[str]) -> None:
    """Only a roster tells it. That is secret, so all that is public is required first."""
    steps = fleet_speed(play.state, player, piece)
    if steps is None:
        play.warn(f"{piece} has no roster, so its speed is not checked. `roster {piece}` enters one.")
        return
    unseal(play, player.name)
    if steps:
        steps += Sum(route_bonus(play.state, player, course)).total
    play.require(len(course) <= steps, "fleet-speed", f"That is too far for {piece}, by its roster.")
