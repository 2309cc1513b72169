"""Researching anomalies."""

from referee.engine.play import change
from referee.errors import Invalid
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.galaxy.pieces import piece_of, surveys
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.words import PIECE, side_at
from referee.games.sternenkinder.procedures.declaring import Procedures
from referee.games.sternenkinder.procedures.use import Use
from referee.language.slots import Number, Offer

procedures = Procedures()

DEPTH = Number[State](1, 99)


def _at_anomalies(at: At) -> list[str]:
    player = side_at(at)
    return [name for name in player.named("rf") if at.state.at(player.pieces[name].at).kind == "anomaly"]


def _depths(at: At) -> list[Offer]:
    ship = side_at(at).pieces.get(at.given["piece"])
    known = at.state.at(ship.at).depth if ship else 0
    return [str(known) if known else DEPTH]


@procedures.used(
    "anomaly",
    "PIECE [N]",
    lambda _, it: [f"{name}{n}" for name in it.named("rf") for n in ("", " 2")],
    piece=PIECE.offering(_at_anomalies),
    n=DEPTH.offering(_depths),
)
def research(use: Use, piece: str, n: int = 0) -> None:
    state, player, ship = use.state, use.player, piece_of(use.play, use.player, piece)
    use.check()
    system = state.at(ship.at)
    use.expects(surveys(state, player, piece), "That takes a research ship.")
    use.needs(system.kind == "anomaly", f"{piece} is in {ship.at}, which is no anomaly.")
    use.needs("researched" not in system.marks, f"The anomaly in {ship.at} has been researched.")
    use.expects(not ship.moved, f"{piece} has already {'worked' if ship.researching else 'moved'} this round.")
    if not n and not system.depth:
        raise Invalid(f"The first use gives the level on its card, like `use anomaly {piece} 2`.")
    use.expects(not n or system.depth in (0, n), f"Its level was given as {system.depth}.")
    system.depth, ship.moved, ship.researching = n or system.depth, True, True
    use.begin(f"{piece} works on the anomaly in {ship.at}, of level {system.depth}, in place of its move.")
    if player.name not in system.studied_by:
        system.studied_by.append(player.name)
        if has_trait(state, player, "head-start"):
            system.eyes += 1
            use.play.report(f"{ship.at} (experimental method)", change("eyes", system.eyes - 1, system.eyes))


def advance(play: Stern) -> None:
    """As the movement phase ends."""
    state = play.state
    for player in state.survivors:
        for ship in (player.pieces[name] for name in player.named() if player.pieces[name].researching):
            system, ship.researching = state.at(ship.at), False
            if system.kind != "anomaly" or not system.depth or "researched" in system.marks:
                continue
            had, system.eyes = system.eyes, min(system.eyes + 1, system.depth)
            play.report(f"The anomaly in {ship.at}", f"{change('eyes', had, system.eyes)} of {system.depth}")
            if system.eyes == system.depth:
                system.marks.append("researched")
                player.anomalies += 1
                play.instruct(f"{player.name} has researched it: keep its card, and enter its effect.")
                fire(play, player, "anomaly")
