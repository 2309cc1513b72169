"""One pass through the game's history, which gathers all that the report tells of it."""

from typing import Any

from msgspec.structs import replace

from referee.engine.game import Game
from referee.engine.sentences import flowing
from referee.engine.story import BattleSummary, Passage, Scene, Storyteller
from referee.interpreter.draft import Draft
from referee.reply import Term
from referee.report.points import ScoreKeeper
from referee.report.scenes import History
from referee.report.standings import Stand


class Story:
    """`ends` has the last stand of each round, the current one as it is, and `stops` the same for the slider.

    Each track that the game has been kept on has a storyteller of its own.
    """

    def __init__(self, draft: Draft) -> None:
        history = History(draft)
        self.first_line = history.first
        self.now = Stand(draft.game, draft.state, is_over=bool(draft.game.winners(draft.state)))
        self.tellers: dict[str, Storyteller[Any]] = {}
        self.last_states: dict[str, Any] = {}
        self.stops: dict[str, Stand] = {}
        self._keeper = ScoreKeeper(self.now)
        ends: dict[int, Stand] = {}
        for game, scene in history.scenes():
            ends[scene.before.round] = stand = Stand(game, _closing_state(scene), self.now.is_over)
            self._stop_at(self.teller(game).stop(scene.before), stand)
            self._follow(game, scene)
        ends[draft.state.round], self.last_states[draft.game.track] = self.now, draft.state
        self.ends = {number: ends[number] for number in sorted(ends) if number <= draft.state.round}
        self._stop_at(self.teller(draft.game).stop(draft.state) or next(reversed(self.stops), "the game"), self.now)

    def _stop_at(self, stop: str, stand: Stand) -> None:
        if stop:
            self.stops.pop(stop, None)
            self.stops[stop] = stand

    def teller(self, game: Game[Any]) -> Storyteller[Any]:
        if game.track not in self.tellers:
            self.tellers[game.track] = game.storyteller() or Storyteller()
        return self.tellers[game.track]

    def _follow(self, game: Game[Any], scene: Scene[Any]) -> None:
        self.teller(game).follow(scene)
        self.last_states[game.track] = scene.after
        if game.track == self.now.game.track:
            self._keeper.follow(scene, self.teller(game))

    @property
    def rounds(self) -> dict[int, list[Passage]]:
        rounds: dict[int, list[Passage]] = {}
        for teller in self.tellers.values():
            for passage in (it for it in teller.passages if it.sentences):
                told = replace(passage, sentences=flowing(passage.sentences, self.now.state.names))
                rounds.setdefault(passage.round, []).append(told)
        return dict(sorted(rounds.items()))

    @property
    def battles(self) -> list[BattleSummary]:
        return [battle for teller in self.tellers.values() for battle in teller.battles]

    def changes_of_score(self, seat: int) -> list[Term]:
        own = self.teller(self.now.game).working(seat)
        return self._keeper.changes(seat) if own is None else own


def _closing_state(scene: Scene[Any]) -> Any:
    """What ends a round may score too. But a line that corrects the round has no part in the one that it leaves."""
    return scene.before if scene.corrects and scene.after.round != scene.before.round else scene.after
