"""What the table sees after every line: how the game stands, and who has to act."""

from referee.blocks import Block, Grid, Line
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.allowances import left
from referee.games.sternenkinder.bookkeeping.points import points
from referee.games.sternenkinder.data.tables import ACTIONS, CAPACITIES, RESOURCES, spelt
from referee.games.sternenkinder.galaxy.setup import layout_for
from referee.games.sternenkinder.model.options import Options
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.turns import ACTIONS_IN_A_TURN, active, has_turns


def introduction(state: State) -> list[Block]:
    options = state.options
    rings = layout_for(len(state.players), options.map, options.teams).rings
    piles = [
        (f"ring {number}", ", ".join(f"{n} {kind}" for kind, n in it.items())) for number, it in enumerate(rings, 2)
    ]
    homes = ", ".join(f"{player.name} {player.home}" for player in state.players)
    guessed = options.oligarchy_size == Options().oligarchy_size
    guess = f" The oligarchy's state size of {options.oligarchy_size} is our guess (option oligarchy-size)."
    return [
        Line("Lay the galactic center face up, and these around it, shuffled and face down:", "hands"),
        Grid(piles),
        Line(f"Homeworlds, each with research ship r1: {homes}. `show map` has the labels.", "hands"),
        Line(f"The goal is {options.vp} points. Round 1's income is already paid." + (guess if guessed else "")),
        *(_quick_start(state) if options.quick_start else ()),
        Line(f"Say what you did: `I build a food building on {state.players[0].home}`, or `I research lasers`."),
        Line("`done` ends your turn early, `pass` all your turns of a phase, and `end` everyone's.", "tip"),
    ]


def _quick_start(state: State) -> list[Block]:
    lines = "`take planet HEX 2 food, 1 awe`, twice `take building HEX food`"
    if state.options.mode != "war":
        lines += ", and `take government NAME`"
    where = f"Each lays a random planet in ring {state.rings + 1}, at most 2 systems from home"
    return [Line(f"Quick start. {where}, and types {lines}.", "hands")]


def scores(state: State) -> str:
    return ", ".join(f"{player.name} {points(state, player).total}" for player in state.players) + " VP"


def actions_left(state: State, player: Player) -> str:
    counts = ((kind, left(state, player, kind).total) for kind in ACTIONS)
    return ", ".join(f"{count} {kind}" for kind, count in counts if count) or "none"


def standing(state: State) -> str:
    if state.winners:
        return f"{joined(state.winners)} {'wins' if len(state.winners) == 1 else 'win'}: {scores(state)}."
    player, now = active(state), f"Round {state.round}, {state.phase}"
    if state.proposal:
        return f"{now}: the council is to `vote` on {state.proposal.name}."
    if state.phase in ("battle", "end"):
        verbs = "`raid` or `engage`" if state.phase == "battle" else "`claim`"
        return f"{now}: {player.name}, or anyone named, may {verbs}. `end` closes the phase."
    if state.phase == "politics":
        return f"{now}: {player.name}. Actions: {actions_left(state, player)}.\n{purse(player)}."
    turn = f"{now}: {player.name}{_progress(state)}."
    if state.phase == "movement":
        waiting = [f"{name} in {player.pieces[name].at}" for name in player.named() if not player.pieces[name].moved]
        return f"{turn}\nYet to move: {', '.join(waiting) or 'nothing, so `pass`'}."
    spare = ", ".join(f"{left(state, player, pool).total} {pool}" for pool in CAPACITIES)
    return f"{turn}\n{purse(player)}; capacity {spare}."


def _progress(state: State) -> str:
    """Of the turn, with the way to stop that is open now."""
    if not has_turns(state):
        return ""
    stop = "`done` for this turn" if state.turn.actions else "`pass` for this phase"
    return f", action {state.turn.actions + 1} of {ACTIONS_IN_A_TURN} (or {stop})"


def purse(player: Player) -> str:
    return ", ".join(f"{player.accounts[resource]} {spelt(resource)}" for resource in RESOURCES)


def outlook(state: State) -> list[Block]:
    """The moves that can't be listed, because the table names something in them."""
    more = {
        "politics": "propose NAME, counselor NAME for PRICE, auction, underground, equip, more of cabinet and ia",
        "economy": "tech NAME PRICE, higher building levels, trade with a player",
        "movement": "longer moves, blockade HEX HULLS",
        "battle": "bombard HEX UNITS, blockade, beat, conquer, raze",
        "end": "claim INVESTOR [milestone]",
    }
    return [] if state.winners else [Line(f"Also: {more[state.phase]}. `help VERB` explains one.", "tip")]
