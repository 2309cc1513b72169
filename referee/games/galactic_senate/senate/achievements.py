"""Galactic Achievements, and winning."""

from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.games.galactic_senate.actions import gain, require_phase
from referee.games.galactic_senate.inputs.gaps import RANK, worked_out
from referee.games.galactic_senate.inputs.naming import PLAYER, SIGNED, Word, old_or_new
from referee.games.galactic_senate.inputs.offers import At, names_of
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.state import Player, Senate, State
from referee.games.galactic_senate.senate.meetings import require_once_each
from referee.language.names import spelt
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Misfit, Offer

verbs = Verbs(needs="senate")


def _unranked(at: At) -> list[str]:
    ranked = [player for player, _ in at.items]
    return names_of(player for player in at.state.players if player not in ranked)


_TOTAL = Phrase("PLAYER N", lambda player, n: (player, n), player=PLAYER.offering(_unranked), n=SIGNED)


class _Totals(ListOf[tuple[Player, int], State]):
    def read(self, text: str, state: State) -> list[tuple[Player, int]]:
        if text.lstrip("-−")[:1].isdigit():  # the first player has been read as the category
            raise Misfit("Name the category first, in a word of your own, and then each player with a total.")
        return super().read(text, state)


def _next_category(state: State) -> str:
    return f"category{len(state.this_round.scored) + 1}"


def _scorings(state: State) -> list[str]:
    totals = ", ".join(f"{name} 0" for name in state.names)
    return [f"score {_next_category(state)} {totals}"] if state.phase == "achievements" else []


def _categories(at: At) -> list[Offer]:
    return old_or_new("category", [_next_category(at.state)], at.state, at.state.this_round.scored)


@verbs.add(
    "score CATEGORY TOTALS",
    "ranks the players in a category, and awards GA",
    sent_by=Sender.TURN,
    example="score fleet Ann 7, Bob 4",
    candidates=_scorings,
    category=Word("category").offering(_categories),
    totals=_Totals(_TOTAL, counts=False),
)
def score(play: Senate, category: str, totals: list[tuple[Player, int]]) -> None:
    require_phase(play, "Scoring", "achievements")
    is_scored = spelt(category, play.state.this_round.scored)
    play.require(not is_scored, "ranks", f"The category {category} has been scored this round.")
    require_once_each(play, [player for player, _ in totals], "ranks")
    ranks = sums.ranks([total for _, total in totals])
    awards = worked_out(play, lambda gaps: {rank: gaps(RANK, str(rank)) for rank in sorted(ranks)})
    play.state.this_round.scored.append(category)
    for (player, _), rank in zip(totals, ranks, strict=True):
        gain(play, player, "ga", awards[rank], f"rank {rank} in {category}", "ranks")


@verbs.add("lastround", "the End Game card: this round is the last", sent_by=Sender.TABLE, example="lastround")
def last_round(play: Senate) -> None:
    play.state.last_round = True
    play.say(f"Round {play.state.round} is the last: it has an election, and then most GA wins.")


def is_decided(state: State) -> bool:
    goal = state.options.goal
    return state.last_round or (goal is not None and any(player.ga >= goal for player in state.playing))


def leaders_in_ga(state: State) -> list[str]:
    most = max(player.ga for player in state.playing)
    return [player.name for player in state.playing if player.ga == most]
