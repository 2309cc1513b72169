"""One speaker's verbs: which of them have a legal move, and where the building of each begins."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import groupby, islice
from typing import Any

from referee.engine.position import Position
from referee.engine.questions import ANSWERS
from referee.engine.run import Unforeseeable
from referee.engine.verbs import Verb
from referee.english import joined
from referee.errors import RefereeError
from referee.interpreter.draft import Draft
from referee.interpreter.vocabulary import BUILT_IN, cut, usable
from referee.language.commands import Command
from referee.language.cursor import Cursor
from referee.language.signature import Signature
from referee.language.slots import Name
from referee.moves.grammar import Place, starts, written
from referee.moves.lookahead import Lookahead
from referee.moves.step import Option

MOST_ANSWERS = 60
MOST_DECLINED = 20
MOST_FORMS_EXPLAINED = 2


class Speaker:
    """At the draft's seat. `name` stands before the colon, if any does.

    A host who `is_trusted` is offered the speaker's secrets too, to find them among words that were typed anyway.
    """

    def __init__(self, draft: Draft, name: str | None = None, *, is_trusted: bool = False) -> None:
        self._is_trusted = is_trusted and not draft.seat
        position, seat = draft.position, draft.seat
        self.position, self.name, self.lookahead = position, name, Lookahead(draft)
        self.seat, self.question = seat, position.question_for(seat)
        self.cursor = self._cursor_in(position)
        self._samples: dict[str, list[str]] = {}

    def _cursor_in(self, position: Position[Any]) -> Cursor[Any]:
        state, game = position.state, position.game
        players = (it for it in (position.active, game.turn(state)) if it in game.speakers(state))
        player = self.name or self.seat or next(players, state.names[0])
        return Cursor(state, player, self.name or self.seat, private=self.seat == player or self._is_trusted)

    @cached_property
    def _cursor_past_questions(self) -> Cursor[Any]:
        """Where an action finds the game, once the questions that give way to it are declined."""
        position = self.position
        with suppress(RefereeError, Unforeseeable):
            for _ in range(MOST_DECLINED):
                if not (question := position.question) or not question.gives_way:
                    break
                position = position.after(Command("no", forced=not question.optional), blind=True)
        return self._cursor_in(position)

    @cached_property
    def words(self) -> dict[str, str]:
        """What could begin a move, with its meaning: the answers first, and then the game's main verbs."""
        summaries = {verb.word: verb.summary for verb in reversed(self._verbs)}
        summaries |= {word: BUILT_IN[word][1] for word in self._answering if word in ANSWERS}
        main = self.position.game.main_verbs(self.position.state)
        ordered = (*self._answering, *main, *(verb.word for verb in self._verbs))
        return {word: summaries[word] for word in ordered if word in summaries}

    def meaning(self, word: str) -> str:
        """Of the forms that aren't ruled out whatever their arguments: the everyday one's, or the names of many."""
        usual = self.words[word]
        if word in self._answering or not self._forms(word)[1:]:
            return usual
        places = (it for it in self.places(word, with_secrets=True) if not self.lookahead.refusal(it))
        possible = [it.form.verb for it in places if it.form.verb]
        names = list(dict.fromkeys(it.signature.text.partition(" ")[0] for it in possible))
        if len(names) > MOST_FORMS_EXPLAINED and all(name.islower() for name in names):
            return joined(names, "or")
        return next((it.summary for it in sorted(possible, key=lambda it: not it.candidates)), usual)

    def first_line(self, word: str) -> str:
        """A legal command with that verb, which needs no override; empty if there is none."""
        if self.must_wait(word):
            return ""
        if sampled := next(filter(self.lookahead.allows, self.samples(word)), ""):
            return sampled
        if not self.may_have_a_move(word):
            return ""
        return self.lookahead.finished(self.command(word), (it for it in self.places(word) if not it.needs_override))

    def is_of_use(self, word: str) -> bool:
        return bool(self.first_line(word)) or self.is_open_in_secret(word)

    def may_have_a_move(self, word: str) -> bool:
        """A quick test, which looks at no arguments. If it says no, there is none."""
        game = self.position.game
        if self.must_wait(word):
            return False
        if word in ANSWERS or (self.question and word in self.question.verbs):
            return True
        for _, forms in groupby(self.places(word, with_secrets=True), key=lambda place: id(place.form.verb)):
            for refusal in map(self.lookahead.refusal, forms):
                if refusal is None:
                    return True
                if refusal.rule in game.rules_of_timing:
                    break
        return False

    def verb_options(self, before: str, starting: str = "") -> list[Option]:
        """The verbs that have a legal move, each after the text `before` it. Those that need an override come last."""
        words = [word for word in self.words if word.startswith(starting.lower()) and not self.must_wait(word)]
        usual = [word for word in words if self.is_of_use(word)]
        unusual = [word for word in words if word not in usual and self._has_an_override(word)]
        return [Option(written(before, it), it, self.meaning(it), it in unusual) for it in (*usual, *unusual)]

    def places(self, word: str, *, with_secrets: bool = False) -> list[Place]:
        """Where each form of the verb begins. Unless told otherwise, the host gets no way through a secret."""
        question, places = self.question, []
        if (
            question
            and (with_secrets or self.cursor.private or not question.secret)
            and (slot := question.slots(self.position.run).get(word))
        ):
            places += starts(Signature("ANSWER", {"answer": slot}), self.cursor)
        for verb in self._forms(word):
            if with_secrets or self.cursor.private or not verb.secret:
                declines = verb.kind == "action" and not (question and word in question.verbs)
                places += starts(verb.signature, self._cursor_past_questions if declines else self.cursor, verb)
        if word == "end" and (phases := self.position.game.phases):
            places += starts(Signature("to PHASE", {"phase": Name("phase", phases)}), self.cursor)
        return places

    def samples(self, word: str) -> list[str]:
        """This speaker's among the question's own answers and the verb's candidates. They may not be legal."""
        if word not in self._samples:
            forms = self._forms(word)
            lines = (line for verb in forms if verb.candidates for line in verb.candidates(self.position.state))
            own = [command for command in (*self._answers, *self._commands(lines)) if command.verb == word]
            self._samples[word] = list(dict.fromkeys(self.command(word, it.arguments) for it in own))
        return self._samples[word]

    @cached_property
    def _verbs(self) -> list[Verb]:
        return usable(self.position)

    @cached_property
    def _answers(self) -> list[Command]:
        return list(self._commands(islice(self.position.answers(self.seat), MOST_ANSWERS)))

    @cached_property
    def _answering(self) -> list[str]:
        """The verbs that answer this speaker's question."""
        return [*self.question.verbs, *(command.verb for command in self._answers)] if self.question else []

    def _commands(self, lines: Iterator[str]) -> Iterator[Command]:
        for line in lines:
            speaker, colon, rest = line.partition(": ")
            if not colon or speaker == self.cursor.player:
                word, _, arguments = (rest if colon else line).partition(" ")
                yield Command(word, arguments)

    def command(self, word: str, arguments: str = "") -> str:
        return written(f"{self.name}:" if self.name else "", word, *filter(None, [arguments]))

    def must_wait(self, word: str) -> bool:
        """Whether the open question holds this verb up, so that its forms need no trying."""
        question = self.position.question
        if not question or question.gives_way or word in self._answering:
            return False
        return {verb.kind for verb in self._forms(word)} == {"action"}

    def _forms(self, word: str) -> list[Verb]:
        return self.position.game.forms(word, self.position.state)

    def _has_an_override(self, word: str) -> bool:
        overriding = (it for it in self.places(word) if it.needs_override)
        return self.may_have_a_move(word) and bool(self.lookahead.finished(self.command(word), overriding))

    def is_open_in_secret(self, word: str) -> bool:
        """For the host: whether nothing public bars a verb whose arguments are secret."""
        secret = [verb for verb in self._forms(word) if verb.secret and not self.cursor.private]
        return any(
            not self.lookahead.refusal(it) for verb in secret for it in starts(verb.signature, self.cursor, verb)
        )


def name_in(lead: str, position: Position[Any]) -> str | None:
    """Who is named by a `PLAYER:` that has no verb after it yet, or by none. Raises Invalid."""
    return cut(position, f"{lead.strip()}moves")[0].speaker
