"""Galactic Achievements, and winning."""

from collections.abc import Sequence

from referee.engine.sealing import break_seal
from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.errors import Invalid
from referee.games.galactic_senate.actions import gain, require_phase
from referee.games.galactic_senate.inputs.gap_questions import worked_out
from referee.games.galactic_senate.inputs.gaps import RANK
from referee.games.galactic_senate.inputs.naming import PLAYER, SIGNED, Word, old_or_new
from referee.games.galactic_senate.inputs.offers import At, names_of
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.state import EVERYWHERE, Player, Senate, State
from referee.games.galactic_senate.senate.categories import CATEGORIES, category_called, countable
from referee.games.galactic_senate.senate.meetings import require_once_each
from referee.language.names import spelt
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Misfit, Offer

verbs = Verbs(needs="senate")


def _unranked(at: At) -> list[str]:
    ranked = [player for player, _ in at.items]
    return names_of(player for player in at.state.players if player not in ranked)


Total = tuple[Player, int | None]  # without a number, the referee counts
_TOTAL = Phrase("PLAYER [N]", lambda player, n=None: (player, n), player=PLAYER.offering(_unranked), n=SIGNED)


class _Totals(ListOf[Total, State]):
    def read(self, text: str, state: State) -> list[Total]:
        if text.lstrip("-−")[:1].isdigit():  # the first player has been read as the category
            raise Misfit("Name the category first, in a word of your own, and then each player with a total.")
        return super().read(text, state)


def _countable(state: State) -> list[str]:
    return countable(has_map=EVERYWHERE not in state.systems)


def _scorings(state: State) -> list[str]:
    return ["score colonies", "score population"] if state.is_in("achievements") else []


def _categories(at: At) -> list[Offer]:
    return old_or_new("category", _countable(at.state), at.state, at.state.this_round.scored)


CATEGORY, TOTALS = Word("category").offering(_categories), _Totals(_TOTAL, counts=False)


@verbs.add(
    "score CATEGORY [TOTALS]",
    "ranks the players in a category, and awards GA",
    sent_by=Sender.TURN,
    example="score colonies",
    candidates=_scorings,
    category=CATEGORY,
    totals=TOTALS,
)
def score(play: Senate, category: str, totals: list[Total] | None = None, rivals: Sequence[int] = ()) -> None:
    """`rivals` are the totals of empires that a ledger doesn't keep."""
    state = play.state
    require_phase(play, "Scoring", "achievements")
    totals = totals or [(player, None) for player in state.playing]
    scored = state.this_round.scored
    if is_counted := any(total is None for _, total in totals):
        category, scored = _counted_category(state, category), [category_called(it) or it for it in scored]
    play.require(not spelt(category, scored), "ranks", f"The category {category} has been scored this round.")
    require_once_each(play, [player for player, _ in totals], "ranks")
    figures = {it.name: _count(play, category, it) if total is None else total for it, total in totals}
    ranks = sums.ranks([*figures.values(), *rivals])[: len(figures)]
    awards = worked_out(play, lambda gaps: {rank: gaps(RANK, str(rank)) for rank in sorted(ranks)})
    state.this_round.scored.append(category)
    if is_counted:
        play.say(f"{category.capitalize()}: {', '.join(f'{name} {total}' for name, total in figures.items())}.")
    for (player, _), rank in zip(totals, ranks, strict=True):
        gain(play, player, "ga", awards[rank], f"rank {rank} in {category}", "ranks")


def _counted_category(state: State, typed: str) -> str:
    name = category_called(typed)
    if name is None or name not in _countable(state):
        raise Invalid(
            f"The referee can't count {typed}, so give the totals: `score {typed} {state.names[0]} 3, ...`. "
            f"It counts {joined(_countable(state))}."
        )
    return name


def _count(play: Senate, category: str, player: Player) -> int:
    if CATEGORIES[category].is_secret:
        break_seal(play, of=f"everybody's {category}")
    return CATEGORIES[category].total(play.state, player)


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
