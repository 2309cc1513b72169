"""The log played again from its start, for what the referee said. The save keeps only the lines."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from referee.engine.differences import differences
from referee.engine.game import Game
from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.engine.story import Scene
from referee.engine.visibility import EVERYONE
from referee.errors import Invalid, RefereeError
from referee.interpreter.draft import Draft, Memory, changes_between
from referee.interpreter.lines import perform
from referee.interpreter.replaying import is_loose_roll, is_prose
from referee.interpreter.rewinding import moments, records_a_mending, replayable_verbs
from referee.storage.log import LogEntry, LoggedCommand
from referee.storage.patches import Document, difference, document, patched

Staged = tuple[Game[Any], Scene[Any]]


class History:
    """It goes back to line `first`, which is 1 unless an edit of the save has made the older patches unfit.

    Only patches are kept, so that a long game takes no more room than its save.
    """

    def __init__(self, draft: Draft) -> None:
        self._seed, self._verbs = draft.position.run.seed, replayable_verbs(draft)
        self._lines: list[tuple[LogEntry, Game[Any], str]] = []  # each with the patch that repeats it, newest first
        walk = moments(draft)
        self._start = next(walk)
        for moment in walk:
            if moment.entry:
                self._lines.append((moment.entry, self._start.game, difference(moment.saved, self._start.saved)))
            self._start = moment
        self.first = self._start.number

    def scenes(self) -> Iterator[Staged]:
        """A line counts as played again only if it leaves the table as it did then. If not, its changes are told."""
        saved = self._start.saved
        position = self._load(self._start.game, saved)
        for entry, game, patch in reversed(self._lines):
            before, saved = position, patched(saved, patch)
            reached, scenes = self._played(before, entry) if before and before.game.track == game.track else (None, [])
            position = reached if reached and _is_as_saved(reached, saved) else self._load(game, saved)
            if reached and position and (reached is position or _look_alike(reached, position)):
                yield from ((game, scene) for scene in scenes)
            elif before and position:
                yield game, _from_its_changes(entry, before, position)

    def _load(self, game: Game[Any], saved: Document) -> Position[Any] | None:
        try:
            return Position.load(game, self._seed, saved)
        except Invalid:
            return None

    def _played(self, position: Position[Any], entry: LogEntry) -> tuple[Position[Any] | None, list[Scene[Any]]]:
        scenes = []
        try:
            for command in self._commands(position, entry):
                position, scene = self._command(position, command, entry.seat or None)
                scenes.append(scene)
        except RefereeError:
            return None, []
        return position, scenes

    def _commands(self, start: Position[Any], entry: LogEntry) -> list[LoggedCommand]:
        """Format 1 kept only a line's public wording, which is read again."""
        if not is_prose(entry):
            return [] if records_a_mending(entry) else [it for it in entry.commands if it.text]
        text = entry.commands[0].public
        for line in (f"{entry.who}: {text}" if entry.who != start.active else text, text):
            trial = Draft(start, (), (), Memory(), self._verbs)
            with suppress(RefereeError):
                perform(trial, line)
                return [it for it in trial.line_so_far if it.text]
        raise Invalid("The line can't be read again.")

    def _command(
        self, before: Position[Any], command: LoggedCommand, seat: str | None
    ) -> tuple[Position[Any], Scene[Any]]:
        draft = Draft(before, (), (), Memory(), self._verbs, seat)
        draft.forced, draft.first_die = command.forced, command.first_die
        verb, _, arguments = (command.public or command.text).partition(" ")
        if is_loose_roll(command):
            arguments = f"{arguments}: {' '.join(command.dice)}"
        elif verb not in ("note", "keep"):
            perform(draft, f"{command.speaker}: {command.text}" if command.speaker else command.text)
        after, question = draft.position, before.question_for(seat) if verb in ANSWERS else None
        is_told = command.correction != "secret" and not (question and question.secret)
        return after, Scene(
            before=before.state,
            after=after.state,
            player=command.player or command.speaker or seat or "",
            changes=partial(differences, after.game, before.state, after.state) if is_told else list,
            verb=verb,
            arguments=arguments,
            question=question.text if question and question.seen_by == EVERYONE else "",
            corrects=bool(command.correction),
            overrules=bool(command.overruled),
            told=draft.told,
            happened=() if after is before else after.run.happened,
        )


def _is_as_saved(position: Position[Any], saved: Document) -> bool:
    is_interrupted = bool(saved.get("question"))
    return document(position.state) == saved["state"] and bool(position.interruption) == is_interrupted


def _look_alike(one: Position[Any], other: Position[Any]) -> bool:
    """An older save lacks what later versions note in the state beside the figures."""
    return not differences(one.game, one.state, other.state)


def _from_its_changes(entry: LogEntry, before: Position[Any], after: Position[Any]) -> Scene[Any]:
    return Scene(
        before=before.state if before.game.track == after.game.track else after.state,
        after=after.state,
        player=entry.who,
        changes=list if entry.corrects_a_secret else partial(changes_between, before, after),
        corrects=any(it.correction for it in entry.commands),
    )
