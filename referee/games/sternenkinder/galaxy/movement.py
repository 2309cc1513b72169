"""Moving and exploring."""

from collections.abc import Iterator
from typing import Any

from referee.engine.questions import Choice, numbered_dice
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.sternenkinder.effects.standing import terms
from referee.games.sternenkinder.galaxy.control import leave
from referee.games.sternenkinder.galaxy.discovery import discover
from referee.games.sternenkinder.galaxy.geometry import HEX
from referee.games.sternenkinder.galaxy.pieces import piece_of
from referee.games.sternenkinder.galaxy.routes import links
from referee.games.sternenkinder.rounds.turns import action, active
from referee.games.sternenkinder.state import FINDS, PLANETS, Player, State, Stern
from referee.games.sternenkinder.words import PIECE, RESOURCE
from referee.language.names import resolve
from referee.language.slots import ListOf, Slot
from referee.reply import Term
from referee.views import counted, plural

verbs = Verbs()
YIELD = ListOf(RESOURCE, may_be_empty=True)
Find = tuple[str, list[str]]


def within_a_step(state: State, player: Player, label: str) -> list[str]:
    """The neighbors, and from a gate the player's other gates."""
    gates = [at for at, it in state.charted() if "gate" in it.buildings and (it.owner or it.gatekeeper) == player.name]
    return state.neighbors(label) + [at for at in gates if label in gates and at != label]


def speed(state: State, player: Player, course: list[str]) -> Sum:
    """Of a civilian ship."""
    on_route = [Term("entering a trade route", 1, "routes")] if links(state, player) & {*course} else []
    return Sum([Term("a civilian ship", 1, "movement"), *terms(state, player, "move"), *on_route])


def _moves(state: State) -> Iterator[str]:
    player = active(state)
    for name in player.named() if state.phase == "movement" else ():
        if not (piece := player.pieces[name]).moved:
            yield from (f"move {name} {label}" for label in within_a_step(state, player, piece.at))


@verbs.add(
    "move PIECE HEXES",
    "moves a ship or fleet through each hex named",
    example="move r1 4.1, 3.1",
    candidates=_moves,
    piece=PIECE,
    hexes=ListOf(HEX, counts=False),
)
def move(play: Stern, piece: str, hexes: list[str]) -> None:
    with action(play, "movement") as player:
        ship, state = piece_of(play, player, piece), play.state
        play.require(not ship.moved, "movement", f"{piece} has already moved this round.")
        _require_course(play, player, piece, hexes)
        start, ship.moved = ship.at, True
        play.say(f"{player.name}'s {piece}: {' → '.join([start, *hexes])}.")
        for label in hexes:
            if state.at(label).kind == "unknown":
                explore(play, player, label)
                if state.at(label).kind == "supernova" and state.at(label).dangerous:
                    play.instruct(f"Put {piece} back on {ship.at}. The supernova is closed from now on.")
                    break
            elif state.at(label).dangerous:
                play.instruct(f"Draw an event card for the {state.at(label).kind} in {label}.")
            ship.at = label
            discover(play)
        if piece[0] == "f":
            leave(play, player, start)
        if piece[0] == "r" and state.at(ship.at).kind == "anomaly":
            play.instruct("Draw an anomaly card, unless this anomaly has one.")


def _require_course(play: Stern, player: Player, piece: str, course: list[str]) -> None:
    state = play.state
    for step, (here, label) in enumerate(zip([player.pieces[piece].at, *course], course, strict=False), 1):
        system, goes_on = state.at(label), step < len(course)
        play.insist(state.has_tile(label), "map", f"There is no tile at {label}.")
        near = within_a_step(state, player, here)
        play.require(
            label in near, "movement", f"{label} is not next to {here}, whose neighbors are {', '.join(near)}."
        )
        closed = system.kind == "supernova" and system.dangerous
        play.require(not closed, "dangerous-systems", f"The supernova in {label} is closed until it has a route.")
        play.require(
            system.kind != "unknown" or not goes_on, "exploring", f"{label} is face down: the move ends there."
        )
        held = piece[0] == "f" and system.blockade not in (None, player.name)
        play.require(not (held and goes_on), "blockades", f"{system.blockade} blockades {label}: a fleet stops there.")
    if piece[0] != "f":
        reach = speed(state, player, course)
        text = f"{piece} can move {plural(max(0, reach.total), 'step')} that way, not {len(course)}."
        play.require(len(course) <= reach.total, "movement", text)
        play.working = reach.terms


class _Find(Slot[Find]):
    """`nebula`, or `planet, 2 food, 1 awe`."""

    def read(self, text: str, state: Any) -> Find:
        typed, _, rest = text.replace("planet ", "planet, ").partition(",")
        kind = resolve(typed.strip(), FINDS, "kind of system", aliases={"asteroid field": "asteroids"})
        if kind != "planet" and rest.strip():
            raise Invalid("Only a planet has a yield.")
        return kind, YIELD.read(rest, state)


class _Exploring(Choice[Find]):
    def hint(self, play: Stern) -> str:
        return f"`choose {' | '.join(FINDS[1:])}`, or like `choose planet, 2 food, 1 awe`"


def explore(play: Stern, player: Player, label: str) -> None:
    """Turns a tile over."""
    state, options = play.state, ["planet, 2 food, 1 awe", *FINDS[1:]]
    find = play.ask(_Exploring(player.name, f"What is {label}?", "exploring", _Find(), lambda: options, check=bool))
    if not find:
        return
    kind, yields = find
    crowded = any(state.at(near).kind in PLANETS for near in state.neighbors(label))
    if kind == "planet" and crowded:
        text = "Planets can't be neighbors. Roll: 1-3 makes it a nebula, 4-6 asteroids."
        (die,) = play.ask(numbered_dice(player.name, text, "finding-planets", 1)) or [1]
        player.planets_aside.append(yields)
        kind, yields = "nebula" if die <= 3 else "asteroids", []
        play.instruct(f"Lay {kind} there, and keep the planet for your next find that has room for it.")
    elif player.planets_aside and not crowded:
        player.planets_aside += [yields] * (kind == "planet")
        kind, yields = "planet", player.planets_aside.pop(0)
        play.instruct("Swap that tile for the planet that you set aside.")
    system = state.chart(label)
    system.kind, system.yields, state.last_explorer = kind, yields, player.name
    play.say(f"{label}: {kind}{f', yielding {counted(yields)}' if yields else ''}.")
    if kind == "planet" and not yields:
        play.warn(f"It yields nothing so far: `set {label}.yield 2 food, 1 awe` enters its resources.")
    if kind not in ("planet", "anomaly", "supernova"):
        play.instruct(f"Draw an event card for the {kind}. `gain`, `pay` and `card` enter it.")
