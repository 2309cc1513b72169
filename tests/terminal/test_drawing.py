"""What rich draws, as a terminal emulator shows it."""

import io
import re
import shutil
import sys

import pyte
import pytest

from referee import Reply, Table
from referee.blocks import Bars, Drawing, Grid, Hex, HexMap, Line, Options, Piece, owners
from referee_cli.printable import fitted
from referee_cli.screen import print_reply
from support import ROOT

EXAMPLES = sorted((ROOT / "saves").glob("*.toml"))


class Tty(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture
def printed(monkeypatch):
    def printed(*blocks, width=80, encoding="utf-8", **environment):
        stream = Tty(io.BytesIO(), encoding)
        with monkeypatch.context() as patch:
            patch.delenv("NO_COLOR", raising=False)
            for name, value in {"TERM": "xterm", "COLUMNS": str(width), **environment}.items():
                patch.setenv(name, value)
            patch.setattr(sys, "stdout", stream)
            print_reply(Reply(blocks=list(blocks)))
        return stream.buffer.getvalue().decode(encoding)

    return printed


def rows(output):
    return re.sub(r"\x1b\[[\d;]*m", "", output).splitlines()


def emulated(output):
    screen = pyte.Screen(80, 24)
    pyte.Stream(screen).feed(output.replace("\n", "\r\n"))
    return screen


def test_wide_and_combining_letters_keep_their_columns(printed):
    screen = emulated(printed(Grid([(name, 7, "x") for name in ("李小龙", "Zoe\u0308", "🚀", "Bob")])))
    assert [screen.buffer[row][10].data for row in range(4)] == ["7"] * 4


def test_the_last_column_wraps_under_itself(printed):
    grid = Grid([("Ann", 12, "one two three four five six"), ("Bo", 3, "")], ("", "VP", "Cards"))
    assert rows(printed(grid, width=30)) == [
        "       VP  Cards",
        "  Ann  12  one two three four",
        "           five six",
        "  Bo    3",
    ]


def test_a_long_first_column_wraps_too_and_loses_nothing(printed):
    shown = rows(printed(Grid([("alpha beta gamma delta epsilon zeta", 1234, "one two three four")]), width=44))
    assert shown == ["  alpha beta gamma    1234  one two three", "  delta epsilon zeta        four"]


def test_a_paragraph_hangs_under_its_first_word_and_a_path_is_never_broken(printed):
    blocks = Line("Shuffle the deck and deal five cards.", "hands"), Drawing(["/a long" * 5])
    assert rows(printed(*blocks, width=24)) == ["» Shuffle the deck and", "  deal five cards.", "/a long" * 5]


def test_options_take_as_many_columns_as_fit(printed):
    options = Options.numbering(["choose Scout", "choose Viper", "no"])
    assert rows(printed(options)) == ["  1) Scout  2) Viper  3) no"]
    assert rows(printed(options, width=24)) == ["  1) Scout  2) Viper", "  3) no"]


def test_bars_shrink_to_the_screen(printed):
    bars = Bars([("sure", 1.0), ("even", 0.5)])
    assert [row.count("█") for row in rows(printed(bars))] == [30, 15]
    assert [row.count("█") for row in rows(printed(bars, width=37))] == [20, 10]


def test_text_is_never_markup_an_emoji_code_or_a_control(printed):
    text = "[red]x[/red] [/] :smile: \\[ 1 \x1b[2J\x9b\r\u202e"
    shown = "[red]x[/red] [/] :smile: \\[ 1 ?[2J???"
    output = printed(Line(text), Grid([(text,)]), Drawing([text]), Bars([(text, 0)]))
    assert output.splitlines() == [shown, f"  {shown}", shown, f"  {shown}       0%"]


@pytest.mark.parametrize("environment", [{"NO_COLOR": "1"}, {"TERM": "dumb"}])
def test_styles_can_be_turned_off(printed, environment):
    blocks = Line("No.", "error"), Grid([(1,)], ("VP",)), Bars([("even", 0.5)])
    assert emulated(printed(*blocks)).buffer[0][0].fg == "red"
    assert printed(*blocks, **environment).splitlines() == rows(printed(*blocks))


def test_an_ascii_terminal_keeps_its_columns_and_bars(printed):
    blocks = Grid([("李 1 → 2", 3), ("Zoe\u0308", 4)]), Bars([("x", 0.1)]), Line("Deal.", "hands")
    assert rows(printed(*blocks, encoding="ascii")) == [
        "  ?? 1 -> 2  3",
        "  Zoe        4",
        "  x    10.0%  ###",
        ">> Deal.",
    ]


def test_a_ship_has_its_owners_colour(printed):
    spot = Hex(name="a1", q=0, r=0, pieces=[Piece("red1", "Bob", "cruiser", "n")])
    screen = emulated(printed(HexMap([spot], owners(["Ann", "Bob"]), tactical=True)))
    assert screen.display[1].startswith("/  red1 n  \\")
    assert [screen.buffer[1][column].fg for column in (0, 3)] == ["default", "red"]


def test_the_toolbar_is_cut_by_cells():
    assert fitted("李小龙 to act", 8) == "李小..."


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_every_view_fits_a_narrow_screen_and_keeps_its_words(printed, example, tmp_path):
    table = Table.open(shutil.copy(example, tmp_path))
    for line in ("show", f"show {table.players[0]}", "show map", "show row", "moves", "help", "log 9"):
        reply = table.send(line)
        assert max(map(len, rows(printed(*reply.blocks, width=60)))) <= 60
        assert sorted(" ".join(rows(printed(*reply.blocks))).split()) == sorted(reply.text.split())
