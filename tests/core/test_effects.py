"""The one grammar of effects."""

import pytest

from referee.errors import Invalid
from referee.language.effects import Vocabulary, written
from referee.language.slots import Name, Number, Text

WORDS = Vocabulary("effect", {"n": Number(1, 99), "res": Name("resource", ("energy", "culture"))})
WORDS.declare("draw N", "draw {cards}", "drawing")
WORDS.declare("draw-per-base", "draw for each base", "counting")
WORDS.declare("gain-vp N", "gain {n} VP", "scoring")
WORDS.declare("pay N RES", "pay {n} {res} to {whom}", "paying", see="costs")
WORDS.declare("lose N", "lose {n}", "losing", n=Number(-5, 5))
WORDS.declare("text WORDS", "{words}", "telling", takes_rest=True, words=Text())


@pytest.mark.parametrize(
    ("typed", "spelt"),
    [
        ("draw 2", "draw 2"),
        ("2 DRAW", "draw 2"),
        ("draw +2", "draw 2"),
        ("gain 2 vp", "gain-vp 2"),
        ("vp 2", "gain-vp 2"),
        ("draw per base", "draw-per-base"),
        ("p 1 en,, lose -5,", "pay 1 energy, lose -5"),
        ("draw 1, text Pay 2, or  not,", "draw 1, text Pay 2, or  not"),
        ("", ""),
    ],
)
def test_a_list_is_spelt_out_and_reads_back_the_same(typed, spelt):
    assert written(WORDS.read_list(typed)) == spelt
    assert WORDS.read_list(spelt) == WORDS.read_list(typed)


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        ("draw", "should read `draw N`"),
        ("draw 1 2", "should read `draw N`"),
        ("draw ++2", "should read `draw N`"),
        ("draw per base 2", "should read `draw-per-base`"),
        ("draw 100", "the most is 99"),
        ("draw 0000000019999", "the most is 99"),
        ("gain 0 vp", "the least is 1"),
        ("pay 1 gold", 'no resource "gold"'),
        ("pya 1 energy", "Did you mean pay"),
        ("dr 2", "could be draw or draw-per-base"),
        ("text", "should read `text WORDS`"),
        ("2 text", "should read `text WORDS`"),
        ("2", "There is no effect"),
    ],
)
def test_a_mistake_is_named(typed, complaint):
    with pytest.raises(Invalid, match=complaint):
        WORDS.read_list(typed)


def test_one_declaration_gives_the_english_the_deed_and_the_entry():
    draw, pay = WORDS.read_list("draw 1, pay 2 c")
    assert (draw.english(), draw.does, draw.amount) == ("draw 1 card", "drawing", 1)
    assert (pay.english(whom="Bob"), pay.does, pay.word.see) == ("pay 2 culture to Bob", "paying", "costs")


def test_an_abbreviation_is_tried_on_the_preferred_words_first():
    assert str(Vocabulary("effect", {}, WORDS, prefer=["draw"]).read("dr 2")) == "draw 2"
