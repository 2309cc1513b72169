"""Model-labelled questions, with the entry that should come first."""

import pytest

from referee.games import find_game
from referee.rules.questions import look_up

QUESTIONS = {
    "can i keep my money for later": "budget",
    "what happens on a tie": "ties",
    "how many cards can i untap": "recover",
    "can i sell more than i need": "overselling",
    "what is the at sign for": "any-amount",
    "do cards on the ark give points": "card-the-ark",
    "can i look at my vp cards": "vp-pile",
    "can i use a card i just built": "built-slipped",
    "can i pass my turn": "main-phase",
    "which cards are military": "type-military",
    "fedaral republic": "card-galactic-federal-republic",
    "how many points does the third player start with": "starting-vp",
    "what if i have to lose a vp and have none": "losing-vp",
    "does the hand limit apply on other players turns": "hand-limit",
}


@pytest.mark.parametrize(("question", "entry"), QUESTIONS.items())
def test_a_question_finds_its_entry(question, entry):
    assert look_up(find_game("galactic-tableau"), question).hits[0].id == entry
