"""Paying the discards that an opponent's cards have forced."""

from collections.abc import Iterator

from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import counted, plural
from referee.games.star_realms.hand import discard_from_hand, likely_first, still_in_hand
from referee.games.star_realms.naming import CARD
from referee.games.star_realms.state import Player, Realms, State
from referee.language.cursor import Cursor
from referee.language.slots import ListOf

verbs = Verbs()


def _debtor(state: State) -> Player:
    return next((it for it in state.seated_from(state.turn.player) if it.owes), state.active)


def _discards(state: State) -> Iterator[str]:
    return (f"{it.name}: discard {card}" for it in state.players if it.owes for card in likely_first(it))


def _discardable(at: Cursor[State]) -> list[str]:
    player = at.state.player(at.speaker) if at.speaker else _debtor(at.state)
    return still_in_hand(player, at.items) if len(at.items) < player.owes else []


@verbs.add(
    "discard CARDS",
    "pays owed discards, in or out of turn",
    "aside",
    sent_by=Sender.SPEAKER,
    example="bob: discard scout",
    candidates=_discards,
    cards=ListOf(CARD.preferring(lambda state: _debtor(state).maybe_in_hand).offering(_discardable)),
)
def discard(play: Realms, cards: list[str]) -> None:
    player = play.state.player(play.speaker) if play.speaker else _debtor(play.state)
    play.act_for(player.name)
    owed = plural(player.owes, "discard") if player.owes else "no discard"
    play.require(len(cards) <= player.owes, "forced-discards", f"{player.name} owes {owed}.")
    player.owes = max(0, player.owes - len(cards))
    discard_from_hand(play, player, cards, noted=True)
    play.say(f"{player.name} discards {counted(cards)}.")
