"""Blocks as plain text, JSON and HTML."""

import json
from fractions import Fraction
from itertools import combinations, pairwise
from typing import get_args
from xml.etree import ElementTree

import msgspec
import pytest

from referee import Reply
from referee.blocks import (
    Bars,
    Block,
    Card,
    Cards,
    Drawing,
    Grid,
    Hex,
    HexMap,
    Line,
    Link,
    LinkMap,
    Options,
    Piece,
    Planet,
    Report,
    System,
    owners,
)
from referee.render import cells, pictures
from referee.render.html import html
from referee.render.text import layout
from support import started


def lines(*blocks, width=None):
    return [line.text for line in layout(blocks, width)]


def one_of_each(word):
    piece, seats = Piece(word, word, word, "ne", 1, 4), owners([word])
    spot = Hex(name=word, q=0, r=0, terrain=word, owner=word, objective=word, blockade=word, pieces=[piece])
    systems = [System(word, [Planet(word, word, word)], [piece]), System("Vega")]
    card = Card(name=word, kind=word, cost=2, effect=word, figures={word: word}, notes=[word])
    return [
        Line(word),
        Report(word, (word,)),
        Grid([(word, 1)], (word, word)),
        Bars([(word, 0.5)]),
        Drawing([word]),
        Options.numbering([f"choose {word}"]),
        HexMap([spot], seats, note=word),
        HexMap([spot], seats, tactical=True),
        LinkMap(systems, [Link((word, "Vega"), 2)], seats),
        Cards(word, [card], word),
    ]


def parsed(*blocks):
    return ElementTree.fromstring(f"<div>{html(blocks)}</div>")


@pytest.mark.parametrize(
    ("name", "width"),
    [("李小龙", 6), ("Zoe\u0308", 3), ("Zoë", 3), ("🚀", 2), ("👩\u200d🚀", 2), ("🇩🇪", 2), ("李\x1b", 3)],
)
def test_columns_line_up_by_cells(name, width):
    assert lines(Grid([(name, 1), ("Roberta", 2)])) == [f"  {name}{' ' * (7 - width)}  1", "  Roberta  2"]


def test_text_is_cut_between_whole_letters():
    assert [cells.cut(text, 3) for text in ("李小龙", "Zoe\u0308y", "a👩\u200d🚀b")] == [
        "李",
        "Zoe\u0308",
        "a👩\u200d🚀",
    ]


def test_wide_letters_wrap_by_cells():
    assert lines(Line("李小龙 " * 4, "warning"), width=20) == ["! 李小龙 李小龙 李小", "  龙 李小龙"]


def test_neighbors_share_their_edges_whatever_the_names():
    hexes = [
        Hex(name="1.1", q=0, r=0, owner="李小龙", level=2, route=True),
        Hex(name="1.2", q=0, r=1, terrain="far too long", pieces=[Piece("f1", "Bob", "fleet")]),
        Hex(name="2.1", q=1, r=0, owner="Zoe\u0308", level=1, blockade="Bob"),
    ]
    assert lines(HexMap(hexes, owners(["李小龙", "Zoe\u0308", "Bob"]))) == [
        " _______",
        "/  1.1= \\_______",
        "\\_李小 2/  2.1! \\",
        "/1.2 Bf1\\_Zoe\u0308 1_/",
        "\\far too/",
        "= route, ! blockade. Below: owner and level.",
        "Pieces: B Bob.",
    ]


def test_owners_whose_names_begin_alike_are_told_apart_by_seat():
    board = HexMap([Hex(name="1.1", q=0, r=0, owner="Daniela", level=3)], owners(["Daniel", "Daniela"]))
    assert lines(board)[2] == "\\__#2 3_/"


@pytest.mark.parametrize(("width", "strips"), [(None, 1), (80, 1), (60, 2)])
def test_a_map_too_wide_for_the_screen_comes_in_strips(width, strips):
    drawn = lines(HexMap([Hex(name=f"h{q}", q=q, r=-(q // 2)) for q in range(11)], []), width=width)
    assert drawn.count("") + 1 == strips
    assert max(map(len, drawn)) <= (width or 80)
    assert all(f" h{q} " in "".join(drawn) for q in range(11))


def test_a_ship_in_a_narrow_hex_keeps_its_number_and_facing():
    hexes = [Hex(name="a1", q=0, r=0, pieces=[Piece("blue12", "Bob", "cruiser", "n")])]
    assert lines(HexMap(hexes, [], tactical=True), width=8)[1] == "/b12 n \\"


def test_cards_are_listed_unless_the_game_words_them():
    cards = [Card(name="Ram", cost=3, effect="5 Combat."), Card(name="Scout", count=2)]
    assert lines(Cards("Hand", cards, unknown=1)) == [
        "Hand",
        "  3  Ram        5 Combat.",
        "     2 Scout",
        "     1 unknown",
    ]
    assert lines(Cards("Hand", cards, as_text=[Line("Three cards")]), Cards("Hand", cards, as_text=())) == [
        "Three cards"
    ]


def test_every_block_survives_json():
    blocks = one_of_each("Ann")
    assert {type(block) for block in blocks} == set(get_args(Block))
    sent = json.loads(json.dumps(Reply(blocks=blocks).as_json()))
    assert [it["type"] for it in sent["blocks"][-4:]] == ["hex_map", "hex_map", "link_map", "cards"]
    assert Reply(blocks=msgspec.convert(sent["blocks"], list[Block])).text == sent["text"]


def test_an_added_games_own_object_in_a_cell_is_sent_as_its_text():
    assert Reply(blocks=[Grid([[Fraction(1, 6)]])]).as_json()["blocks"][0]["rows"] == [["1/6"]]


def test_each_option_holds_the_line_that_its_number_stands_for():
    table = started("realms", "set ann.discard scout, viper", "force play trade bot")
    [options] = [block.options for block in table.send("show").blocks if isinstance(block, Options)]
    assert [it.number for it in options] == list(range(1, len(options) + 1))
    assert (options[0].line, options[-1].line) == (f"choose {options[0].label}", "no")
    for it in options:
        assert table.send(f"check {it.line}").text == table.send(f"check {it.number}").text


@pytest.mark.parametrize("block", one_of_each("""<i>&"'{{"""), ids=lambda block: type(block).__name__)
def test_html_keeps_every_word_as_text(block):
    page = parsed(block)
    assert page.find(".//i") is None
    assert """<i>&"'{{""" in "".join(page.itertext())


def test_what_could_be_typed_is_set_as_keys():
    [line] = parsed(Line("O`Neil and D`Arcy: `end` or `buy <ram>`."))
    assert (line.text, [it.text for it in line]) == ("O`Neil and D`Arcy: ", ["end", "buy <ram>"])


def test_a_ship_is_drawn_with_its_facing_and_what_is_left_of_it():
    spot = Hex(name="a1", q=0, r=0, pieces=[Piece("red1", "Bob", "cruiser", "sw", damage=1, endures=4)])
    page = parsed(HexMap([spot], owners(["Ann", "Bob"]), tactical=True))
    ship = page.find(".//g[@data-name='a1']/g[@data-name='red1']")
    assert (ship.get("class"), ship.find("path").get("transform")[-11:]) == ("ship red", "rotate(240)")
    assert [float(bar.get("width")) for bar in ship.iter("rect")] == [40, 30]


@pytest.mark.parametrize(
    "links",
    [[], list(pairwise("abcdefgh")), [("a", it) for it in "bcdefgh"], list(combinations("abcde", 2)), ["ab", "cd"]],
    ids=["islands", "chain", "star", "knot", "pairs"],
)
def test_systems_never_overlap_or_leave_the_picture(links):
    systems = [System(name, [Planet("Terra", "Ann", "")] * (place % 3)) for place, name in enumerate("abcdefgh")]
    picture = pictures.link_picture(LinkMap(systems, [Link(tuple(ends), 1) for ends in links], []))
    boxes = [(picture.centres[it.name], pictures.box(it)) for it in systems]
    for (one, size), (other, other_size) in combinations(boxes, 2):
        assert abs(one.x - other.x) > size.x or abs(one.y - other.y) > (size.y + other_size.y) / 2
    assert all(size.x / 2 < at.x < picture.width - size.x / 2 for at, size in boxes)
    assert all(size.y / 2 < at.y < picture.height - size.y / 2 for at, size in boxes)
    assert max(picture.width, picture.height) < 1500
