"""The goal, the scores and the winners."""

from referee.engine.sums import Sum
from referee.games.galactic_tableau.cards import Box
from referee.games.galactic_tableau.state import GOAL, Player, State
from referee.reply import Term


def goal(state: State, player: Player) -> Sum:
    """The size of tableau with which the player triggers the end."""
    raised = (Term(card.name, card.goal, card.rule) for card in map(state.card, player.tableau) if card.goal)
    return Sum([Term("cards in a full tableau", GOAL, "completion"), *raised])


def build_vps(box: Box, tableau: list[str]) -> Sum:
    return Sum([_worth(box, name, tableau) for name in tableau])


def _worth(box: Box, name: str, tableau: list[str]) -> Term:
    card = box[name]
    if not card.vp_per_type:
        return Term(name, card.vp, "scoring")
    (kind,) = card.types
    count = sum(kind in box[it].types for it in tableau)
    return Term(f"{name}, {count} {kind} × {card.vp_per_type}", count * card.vp_per_type, "question-marks")


def total(box: Box, tableau: list[str], vp: int, tally: int = 0) -> Sum:
    tallied = [Term("VPs gained with no card left", tally, "tally")] if tally else []
    return Sum([*build_vps(box, tableau).terms, Term("VP pile", vp, "vp-pile"), *tallied])


def score(state: State, player: Player) -> Sum:
    return total(state.box, player.cards, player.vp, player.tally)


def winners(state: State) -> list[str]:
    if not state.over:
        return []
    best = max(score(state, player).total for player in state.playing)
    return [player.name for player in state.playing if score(state, player).total == best]
