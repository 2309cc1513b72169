"""Competition laws: two end phases, and then the places with their rewards."""

from referee.engine.state import PLAYER
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.counts import ALL_COUNTS
from referee.games.sternenkinder.effects.counts import Source
from referee.games.sternenkinder.effects.events import reward
from referee.games.sternenkinder.effects.sources import defined
from referee.games.sternenkinder.model.book import entry
from referee.games.sternenkinder.model.offers import players_not_in
from referee.games.sternenkinder.model.questions import Field
from referee.games.sternenkinder.model.state import Stern
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Number

EYES = 2
PLACES = ("first", "second", "third")
RULE = "law-competition"
_RIVAL = PLAYER.offering(lambda at: players_not_in(at, [name for name, _ in at.items]))
SCORES = ListOf(Phrase("PLAYER N", lambda player, n: (player.name, n), player=_RIVAL, n=Number()), counts=False)


def _has_places(play: Stern, name: str) -> bool:
    return any(entry(play.state, name, key) for key in (*PLACES, "measure"))


def run_competitions(play: Stern) -> None:
    state = play.state
    for law in [
        it for it in state.working_laws if defined(state, it.name, "competition") or _has_places(play, it.name)
    ]:
        state.eyes[law.name] = state.eyes.get(law.name, 0) + 1
        if state.eyes[law.name] < EYES:
            play.instruct(f"Put an eye on {law.name}: it is scored next round.")
            if not _has_places(play, law.name):
                play.say(f"To have it scored: `define {law.name} = first 1 vp, second 3 awe, measure colony`.")
            continue
        state.laws.remove(law)
        del state.eyes[law.name]
        if scores := _scores(play, law.name) if _has_places(play, law.name) else {}:
            _rank(play, law.name, scores)
        else:
            play.instruct(
                f"{law.name} is over. Rank the players as its card says, ties sharing a place. "
                "Each takes that place's reward and all below it, with `gain`."
            )


def _scores(play: Stern, name: str) -> dict[str, int]:
    """By its measure, or else as the table reads them out."""
    state = play.state
    if measure := entry(state, name, "measure"):
        return {it.name: int(ALL_COUNTS[measure](state, it, Source(name, RULE))) for it in state.survivors}
    sample = ", ".join(f"{it.name} {score}" for score, it in enumerate(state.survivors))
    text = f"{name} is scored. What has each player, by its card?"
    question = Field(
        state.first,
        text,
        RULE,
        SCORES,
        lambda: [sample],
        check=bool,
        form=f"Like `{sample}`",
        optional=True,
        gives_way=False,
    )
    return dict(play.ask(question) or ())


def _rank(play: Stern, name: str, scores: dict[str, int]) -> None:
    """Each distinct score is a place, so a tie skips none."""
    play.say(f"{name} is over: {', '.join(f'{who} {score}' for who, score in scores.items())}.")
    for place, score in enumerate(sorted({*scores.values()}, reverse=True)[: len(PLACES)]):
        placed = [it for it in play.state.survivors if scores.get(it.name) == score]
        play.say(f"{PLACES[place].capitalize()}: {joined(it.name for it in placed)}.")
        for player in placed:
            for key in PLACES[place:]:
                reward(play, player, name, key, RULE)
