"""What is said when a question is declined."""

import pytest

from referee.engine.questions import Confirm
from support import started


@pytest.mark.parametrize(("on_no", "said"), [("", "Ann declines: Draw?"), ("The deck is empty.", "The deck is empty.")])
def test_a_question_may_word_its_own_no(on_no, said):
    play = started("star-realms").position.run
    Confirm("Ann", "Draw?", "dice", on_no=on_no).declined(play)
    assert play.told[-1].text == said
