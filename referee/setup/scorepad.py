"""Score-only play: any game with nothing tracked but a few counters, which its `scores.toml` declares."""

import re
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import defstruct, field
from msgspec.structs import replace

from referee.blocks import Block, Grid, Line
from referee.engine.game import Figure, Game
from referee.engine.paths import Paths, insist_possible, plain
from referee.engine.play import Play, change
from referee.engine.restoring import insist_saved
from referee.engine.seats import Sender
from referee.engine.state import PLAYER, GameState, Record, Seat
from referee.engine.teams import last_standing, seated_for, sides, team_start
from referee.engine.verbs import Verbs
from referee.english import as_label, joined, victory
from referee.errors import Invalid
from referee.language.keys import Key
from referee.language.names import fitting
from referee.language.slots import LARGEST_NUMBER, Name, Number, YesNo
from referee.rules.scoring import scores_of

if TYPE_CHECKING:
    from referee.engine.story import Storyteller

SIGNED = Number(-LARGEST_NUMBER)


class Options(Record):
    goal: Annotated[int | None, Key("the score that ends the game with the round", Number(1))] = None


class Scorer(Seat):
    counters: dict[str, int]


class Pad(GameState[Scorer], kw_only=True):
    options: Options = field(default_factory=Options)
    finished: bool = False


@cache
def _with_formats(formats: tuple[str, ...]) -> tuple[Any, Any]:
    """The options and the state of a game that has several formats."""
    literal: Any = Literal
    chosen = ("format", Annotated[literal[formats], Key("who plays against whom")], formats[0])
    options = defstruct("Options", [chosen], bases=(Options,))
    return options, defstruct("Pad", [("options", options, field(default_factory=options))], bases=(Pad,), kw_only=True)


def _format_of(state: Any) -> str:
    return getattr(state.options, "format", "")


class ScorePad(Game[Pad]):
    track = "score"
    state_type = Pad
    options = Options
    sent_by = Sender.SPEAKER

    def __init__(self, game: Game[Any]) -> None:
        self.id, self.title, self.seats, self.scoring = game.id, game.title, game.seats, scores_of(game.id)
        self.whole = game
        if self.scoring.formats:
            self.options, self.state_type = _with_formats(self.scoring.formats)
        self.calculators = [replace(calculator, fill=None) for calculator in game.calculators]
        self.main = next(iter(self.scoring.counters))
        self.verbs = verbs = Verbs()
        counter = Name("counter", self.scoring.counters)
        verbs.add(
            "score PLAYER N [COUNTER]",
            f"changes a counter, by default {self.main}; the word `score` can be left out",
            example="bob -7",
            player=PLAYER,
            n=SIGNED,
            counter=counter,
        )(self._score)
        verbs.add("score N [COUNTER]", "the same, as in `bob: -7`", n=SIGNED, counter=counter)(self._score_own)
        verbs.add("end", "ends the round", candidates=lambda _: ["end"], sent_by=Sender.TABLE)(self._end)
        verbs.add(
            "finish", "ends the game, and names the winner", candidates=lambda _: ["finish"], sent_by=Sender.TABLE
        )(self._finish)
        paths = Paths()
        paths.field("finished", "whether the game has been ended", "game-over", YesNo())
        for name in self.scoring.counters:
            paths.value(f"PLAYER.{name}", "a counter", "score-only", lambda _, player, name=name: player.counters[name])
            paths.setter(f"PLAYER.{name}", SIGNED)(lambda play, n, player, name=name: self._set(play, player, name, n))
        self.path_groups = [paths]

    def _score(self, play: Play[Pad], player: Scorer, n: int, counter: str = "") -> None:
        play.act_for(player.name, f"change {player.name}'s score")
        name = counter or self.main
        held, limits = player.counters[name], self.scoring.counters[name]
        play.insist(held + n >= limits.least, "score-only", f"That takes {-n} {name}, and {player.name} has {held}.")
        self._set(play, player, name, min(held + n, limits.most))
        capped = ", which is the most" if held + n > limits.most else ""
        play.say(f"{change(self._label(player, name), held, player.counters[name])}{capped}.")

    def _score_own(self, play: Play[Pad], n: int, counter: str = "") -> None:
        if play.speaker is None:
            raise Invalid(f"Whose? Put the name first, as in `{play.state.names[-1].lower()} {n:+}`.")
        self._score(play, play.state.player(play.speaker), n, counter)

    def _set(self, play: Play[Pad], player: Scorer, name: str, n: int) -> None:
        limits = self.scoring.counters[name]
        insist_possible(play, limits.least <= n <= limits.most, f"{name} runs from {limits.least} to {limits.most}.")
        for member in next(side for side in self._sides(play.state) if any(it is player for it in side)):
            member.counters[name] = n

    def _sides(self, state: Pad) -> list[list[Scorer]]:
        """A team shares its counters."""
        return sides(state.players, 2 if _format_of(state) in self.scoring.teams else 0)

    def _end(self, play: Play[Pad]) -> None:
        play.say(f"Round {play.state.round} ends.")
        if self._at_goal(play.state):
            play.state.finished = True
        else:
            play.state.round += 1

    def _finish(self, play: Play[Pad]) -> None:
        play.state.finished = True

    def finish(self, play: Play[Pad]) -> None:
        self._finish(play)

    def leave(self, play: Play[Pad], player: Scorer) -> None:
        play.say(f"{player.name}'s counters stay as they are, and can't win.")

    def skip(self, play: Play[Pad], name: str) -> None:
        play.say("Only scores are kept, so no turn needs passing over. Type what it changed, if anything.")

    def tracked_as(self, track: str) -> Game[Any]:
        return self if track == self.track else self.whole.tracked_as(track)

    def taking_over(self, state: Any) -> Pad:
        """The pad for a game that was tracked in full, or as a ledger, so far."""
        players = [
            Scorer(player.name, {name: self._counted(state, player, name) for name in self.scoring.counters})
            for player in state.players
        ]
        out = [name for name in state.names if name not in self.whole.contenders(state)]
        options = self.options(self.whole.goal(state), *([_format_of(state)] if self.scoring.formats else []))
        return self.state_type(players=players, options=options, round=state.round, lenient=state.lenient, conceded=out)

    def _counted(self, state: Any, player: Seat, name: str) -> int:
        if (own := self.whole.counters(state, player).get(name)) is not None:
            return own
        path = next((it for it in self.whole.paths if it.pattern == f"PLAYER.{name}"), None)
        value = plain(path.get(state, player)) if path else self.scoring.counters[name].start[-1]
        return len(value) if isinstance(value, list) else int(value)

    def _rank(self, player: Scorer) -> list[int]:
        return [sum(player.counters[name] for name in names) for names in self.scoring.ranking]

    def _at_goal(self, state: Pad) -> list[str]:
        goal = state.options.goal or self.scoring.goal
        return [player.name for player in state.playing if goal and self._rank(player)[0] >= goal]

    def _label(self, player: Scorer, name: str) -> str:
        return player.name if len(self.scoring.counters) == 1 else f"{player.name}'s {name}"

    def short_form(self, state: Pad, text: str) -> str:
        if signed := re.fullmatch(r"(.*?) ?([-+−]) ?(\d+(?: \D*)?)", text):
            return f"score {signed[1]} {signed[2]}{signed[3]}"
        if (unsigned := re.fullmatch(r"(.+?) (\d+)( .*)?", text)) and fitting(unsigned[1], state.names):
            raise Invalid(f"Up or down? Type `{unsigned[1]} +{unsigned[2]}` or `{unsigned[1]} -{unsigned[2]}`.")
        return ""

    def for_sums(self, state: Pad) -> None:
        return None

    def set_up(self, names: list[str], options: Options) -> Pad:
        counters = self.scoring.counters.items()
        players = [
            Scorer(name, {counter: it.start[min(seat, len(it.start) - 1)] for counter, it in counters})
            for seat, name in enumerate(names)
        ]
        state = self.state_type(players=players, options=options)
        if starts := self.scoring.teams.get(_format_of(state)):
            for player in players:
                player.counters[self.main] = team_start(_format_of(state), starts, len(names))
        return state

    def set_up_for(self, first: int, names: list[str], options: Options) -> Pad:
        teams = 2 if _format_of(self.set_up(names, options)) in self.scoring.teams else 0
        return self.set_up(seated_for(first, names, teams), options)

    def introduce(self, state: Pad) -> list[Block]:
        first, last = state.names[0], state.names[-1]
        example = f"`{last.lower()} -1` or `{first.lower()} +2 {list(self.scoring.counters)[-1]}`"
        ending = "`end` closes a round, and `finish` the game. `? QUESTION` and `calc` work as ever."
        return [Line(f"Only these are tracked: {joined(self.scoring.counters)}. Type {example}. {ending}")]

    def restore(self, state: Pad) -> None:
        if starts := self.scoring.teams.get(_format_of(state)):
            team_start(_format_of(state), starts, len(state.players))
        for seat, player in enumerate(state.players):
            wanted = f"it must hold {joined(self.scoring.counters)}"
            insist_saved(player.counters.keys() == self.scoring.counters.keys(), f"players[{seat}].counters", wanted)

    def turn(self, state: Pad) -> str:
        return "table"

    def phase(self, state: Pad) -> str:
        return "over" if self.winners(state) else "scoring"

    def winners(self, state: Pad) -> list[str]:
        ranks = {player.name: self._rank(player) for player in state.playing}
        if self.scoring.ending == "knockout" and not state.finished:
            left = last_standing(self._sides(state), lambda it: ranks[it.name][0], state.conceded, False)
            ranks = {player.name: ranks[player.name] for player in left}
        elif not state.finished:
            return []
        return [name for name, rank in ranks.items() if rank == max(ranks.values())]

    def scores(self, state: Pad) -> str:
        return ", ".join(f"{joined(it.name for it in side)} {self._rank(side[0])[0]}" for side in self._sides(state))

    def standing(self, state: Pad) -> str:
        if winners := self.winners(state):
            return f"{victory(winners)} {self.scores(state)}."
        reached = self._at_goal(state)
        last = f" {joined(reached)} reached the goal: `end` the round to end the game." if reached else ""
        return f"Round {state.round}: {self.scores(state)}.{last}"

    def figures(self, state: Pad) -> dict[str, Figure]:
        counters = {self._label(it, name): n for it in state.players for name, n in it.counters.items()}
        return {"Round": state.round, **counters}

    def storyteller(self) -> "Storyteller[Pad]":
        from referee.setup.score_story import ScoreStory

        return ScoreStory()

    def main_figures(self, state: Pad) -> dict[str, str]:
        return {f"PLAYER.{name}": as_label(name) for name in self.scoring.counters}

    def counting(self, pattern: str) -> tuple[str, str]:
        counter = pattern.removeprefix("PLAYER.")
        return f"score +1 {counter}", f"score -1 {counter}"

    def things(self, state: Pad) -> list[str]:
        return state.names

    def show(self, state: Pad, thing: str | None) -> list[Block]:
        names = list(self.scoring.counters)
        shown = [player for player in state.players if thing in (None, player.name)]
        rows: list[list[str | int]] = [[player.name, *(player.counters[name] for name in names)] for player in shown]
        return [Grid(rows, ("", *names)), Line(self.standing(state), "standing")]
