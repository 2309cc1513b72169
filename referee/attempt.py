"""One typed line on its way: as it stands, or failing that, as the strict line that it means."""

import re
from collections.abc import Callable, Sequence

from referee.blocks import Line
from referee.errors import BadFile, Invalid, RefereeError, Refused
from referee.interpreter.draft import Draft
from referee.interpreter.lines import perform
from referee.interpreter.redaction import readable_by_all
from referee.language.names import fitting

_HEAD = re.compile(r"(?:(?P<speaker>[^:;?]{1,30}): ?)?(?P<word>\?|[^ ;]*) ?(?P<rest>.*)")
# These decide whether talk's english.toml is read at all, so they can't be in it.
# English words that also begin a verb's name, as `a` begins `attack`.
_SPOKEN = frozenset(
    {"a", "an", "the", "i", "it", "he", "we", "my", "me", "to", "at", "on", "in", "do", "go", "so", "us"}
)
_SPEECH = re.compile(r" (?:then|and|the|i|my) |^can ", re.IGNORECASE)
_ONES_TURN = re.compile(r"(?:my |the )?turn", re.IGNORECASE)
_FREE_TEXT = ("note", "rule", "define", "check", "force")


class Attempt:
    """`fresh` gives a new draft of the game. `line` is what is carried out, and `draft` how far it got."""

    def __init__(self, fresh: Callable[[], Draft], typed: str) -> None:
        self._fresh, self.typed = fresh, typed
        self.draft, self.line = fresh(), typed

    @property
    def reading(self) -> list[Line]:
        """The strict line as the seat may read it, if another was typed."""
        if self.line == self.typed or self.line.startswith("?"):
            return []
        is_hidden = self.draft.reply.secret and not self.draft.seat
        return [Line(readable_by_all(self.line) if is_hidden else self.line, "reading")]

    def carry_out(self) -> None:
        """Raises a RefereeError. A strict line is played without loading the reader of sentences."""
        meanings = self.draft.memory.meanings
        if meanings and self.typed.isdecimal() and 1 <= int(self.typed[:9]) <= len(meanings):
            self.line = meanings[int(self.typed) - 1]
        elif self._sounds_spoken():
            self._hear(None)
        try:
            self._perform()
        except RefereeError as error:
            if self.line != self.typed or not self._may_be_talk(error):
                raise
            if isinstance(error, Invalid) and (picked := self._picked(meanings)):
                self.draft, self.line = self._fresh(), picked
            else:
                self._hear(error)
            if self.line == self.typed:
                raise
            self._perform()

    def _picked(self, meanings: Sequence[str]) -> str:
        """The only one of the meanings just listed that has the typed words, as `orbit Maia` has "orbit"."""
        words = set(self.typed.lower().split())
        having = [line for line in meanings if words.issubset(re.split(r"[ ,;]+", line.lower()))]
        return having[0] if words and len(having) == 1 else ""

    def _perform(self) -> None:
        head = next(_HEAD.finditer(self.line))
        if head["word"] == "?" and head["rest"]:
            from referee.talk.questions.answering import answer

            if answer(self.draft, head["rest"], head["speaker"]):
                return
        perform(self.draft, self.line)

    def _hear(self, error: RefereeError | None) -> None:
        from referee.talk.hearing import strict_line

        failed, self.draft = self.draft, self._fresh()
        try:
            self.line = strict_line(self.draft, self.typed, error)
        except RefereeError as complaint:
            if complaint is error:
                self.draft = failed
            raise
        finally:
            self.draft.reply.secret |= failed.reply.secret

    def _sounds_spoken(self) -> bool:
        """Whether a line that could pass for a strict one had better be heard first."""
        head = next(_HEAD.finditer(self.typed))
        word = head["word"].lower()
        if word == "?" or not word:
            return False
        if (word in _SPOKEN and head["rest"]) or (word == "end" and _ONES_TURN.fullmatch(head["rest"])):
            return True
        return self.typed.endswith("?") and ";" not in self.typed and not (len(word) > 2 and fitting(word, _FREE_TEXT))

    def _may_be_talk(self, error: RefereeError) -> bool:
        """A refusal stands, unless the line sounds like speech, or may be the answer to an open question."""
        if isinstance(error, Invalid):
            return not isinstance(error, BadFile)
        is_an_aside = isinstance(error, Refused) and error.rule == "no-question"  # as in "no wait, that was..."
        is_spoken = is_an_aside or _SPEECH.search(self.typed)
        is_checked = self.typed.lower().startswith("check ")  # which must agree with the line itself
        return (is_checked or not self.draft.depth) and bool(is_spoken or self._fresh().position.question)
