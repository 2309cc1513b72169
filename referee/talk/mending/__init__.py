"""Sentences that mend the past or change the table's plans, as strict lines. docs/mending.md lists the kinds."""

from referee.interpreter.draft import Draft
from referee.moves.lookahead import would_stand
from referee.talk.mending.cues import Cues
from referee.talk.mending.forgotten import forgotten
from referee.talk.mending.mistaken import denied, mistaken, restated
from referee.talk.mending.plans import changed_plan, counted, new_score, right_figure
from referee.talk.misheard import several_meanings
from referee.talk.sentence import Sentence


def mending_line(draft: Draft, sentence: Sentence) -> str:
    """Empty for a sentence of any other kind. Raises SeveralMeanings where it fits more than one line of the log."""
    if sentence.is_a_question:
        return ""
    cues = Cues(draft, sentence)
    for kind in (changed_plan, new_score, right_figure, forgotten, mistaken, restated, denied):
        lines = list(dict.fromkeys(kind(cues)))
        if len(lines) > 1:
            raise several_meanings(lines)
        if lines:
            return lines[0]
    return ""


def counting_line(draft: Draft, sentence: Sentence, *, only_if_legal: bool) -> str:
    """For "Bob loses 3", where no move of the game's means that."""
    line = "" if sentence.is_a_question else counted(Cues(draft, sentence))
    return line if line and (not only_if_legal or would_stand(draft, line)) else ""
