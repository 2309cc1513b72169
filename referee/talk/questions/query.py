"""A question's words: who asks, whom it names, and which words an answer must account for."""

from collections.abc import Iterable
from functools import cached_property

from referee.interpreter.draft import Draft
from referee.talk import doubt
from referee.talk.english import Phrases, english, stems
from referee.talk.mentions import Mention, Mentions
from referee.talk.sentence import Sentence, places_in
from referee.talk.wordings import wordings_of


class Query:
    """At one keyboard, "I" is the `speaker` if one is named, or else the player on turn."""

    def __init__(self, draft: Draft, text: str, speaker: str | None) -> None:
        self.draft, self.text, self.speaker = draft, text, speaker
        self.wordings = wordings_of(draft.game)
        self.sentence = Sentence(text, self.wordings)
        self.mentions = Mentions(self.sentence)
        on_turn = draft.game.turn(draft.state)
        self.asker: str = draft.seat or speaker or (on_turn if on_turn in draft.state.names else draft.state.names[0])

    def places(self, phrases: Phrases | Iterable[str]) -> set[int]:
        return places_in(self.sentence.spans(phrases if isinstance(phrases, Phrases) else Phrases(phrases)))

    @cached_property
    def named(self) -> list[Mention]:
        """The players, in the order in which they are named."""
        found = self.mentions.among(self.draft.state.names, {})
        return sorted((it for it in found if it.doubt < doubt.PREFIX), key=lambda it: it.start)

    @cached_property
    def players(self) -> list[str]:
        """Those that it is about, in the order in which they come up. It may be about nobody in particular."""
        said, others = english().questions, [it for it in self.draft.state.names if it != self.asker]
        found = [(it.start, it.option) for it in self.named]
        found += [(place, self.asker) for place in self.places(said.oneself)]
        if not self.named:
            found += [(place, other) for place in self.places(said.others) for other in others]
        return list(dict.fromkeys(name for _, name in sorted(found)))

    @cached_property
    def content(self) -> set[int]:
        """The places of the words that matter, the players' names aside."""
        said, sentence = english().questions, self.sentence
        idle = set(stems(said.light))
        places = {place for place in sentence.content(0, len(sentence)) if sentence.stems[place] not in idle}
        named = {place for it in self.named for place in it.places}
        return places - named - self.places([*said.remarks, *said.others, *said.present])

    @property
    def is_about_now(self) -> bool:
        return bool(self.players or self.places(english().questions.present))

    @property
    def is_about_holdings(self) -> bool:
        return bool(self.players and self.places(english().questions.holding))

    @property
    def is_about_rules(self) -> bool:
        return bool(self.places(english().questions.of_rules))
