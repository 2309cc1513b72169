"""`referee import`, on short logs written for these tests in the app's wording."""

import io
import re
import sys
from itertools import accumulate
from pathlib import Path

import pytest

from referee import Invalid, Refused, Table
from referee.importing import import_log
from support import accepted, command, command_json, value

LOGS = Path(__file__).with_name("logs")
GAME = (LOGS / "base.log").read_text("utf-8")


def test_a_log_becomes_ordinary_moves_in_an_ordinary_save():
    reply = command_json("import", LOGS / "base.log", "--save", "game.toml")
    assert reply["value"]["winners"] == ["Hard AI"]
    table = Table.open("game.toml")
    assert (value(table, "ann.authority"), value(table, "hard ai.authority")) == (0, 48)
    assert not any(it.forced or it.correction for entry in table.entries for it in entry.commands)
    assert "concede" in table.log[-1]
    assert command("report", "--output", "game.html")[0] == 0
    accepted(table, f"undo {len(table.log)}")
    assert value(table, "ann.hand") == 3


def test_what_the_log_leaves_out_is_inferred():
    lines = "\n".join(import_log(GAME)[0].log)
    assert "play Trade Bot; choose Scout from hand" in lines
    assert "play Battle Station" in lines
    assert "end Viper" in lines


DIALECTS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "tabs": lambda text: text.replace(" " * 8, "\t"),
    "flat and narrow": lambda text: re.sub(r" +", " ", text).replace("\n ", "\n").rstrip(),
    "tags on every letter": lambda text: text.replace(
        "Viper", "".join(f"<color=#FF0000>{it}</color>" for it in "Viper")
    ),
    "blank lines": lambda text: text.replace("\n", " \n\n"),
}


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_gives_the_same_game(dialect):
    assert import_log(DIALECTS[dialect](GAME))[0].log == import_log(GAME)[0].log


def test_a_log_may_stop_at_any_line():
    lines = GAME.splitlines()
    for length in range(1, len(lines) - 4, 3):
        assert not value(import_log("\n".join(lines[:length]))[0], "winners"), length


def test_an_unfinished_game_goes_on_at_the_table():
    table, _ = import_log(GAME[: GAME.index("Played Trade Bot") + len("Played Trade Bot")])
    accepted(table, "choose viper from hand")
    assert value(table, "scrapheap") == ["Viper"]


def doctored(old, new):
    """The log with its first such text changed, and the number of that line."""
    return GAME.replace(old, new, 1), GAME[: GAME.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("old", "new", "ours", "rule"),
    [
        ("(Trade:2)", "(Trade:3)", "our figure is 2", "trade"),
        ("(Authority:48)", "(Authority:47)", "our figure is 48", "authority"),
        ("Trade Bot +1 Trade (Trade:1)", "Trade Bot +1 Combat (Combat:1)", "", "trade"),
        ("Viper +1 Combat (Combat:2)", "Viper +0 Combat (Combat:1)", "", "combat"),
        ("Drew 5 cards.", "Drew 4 cards.", "a draw of 5 cards", "card-draws"),
        ("Drew 2 cards.\n        Shuffled", "Drew 3 cards.\n        Shuffled", "is 2, not 3", "card-draws"),
        ("Acquired Battle Station", "Acquired Blob World", "needs 8 Trade", "acquiring"),
        ("Played Trade Bot", "Played Supply Bot", "no Supply Bot", "hidden-cards"),
        ("Ann ends turn 3", "Ann ends turn 4", "turn 3", "turn"),
        ("=== Hard AI has", "=== Ann has", "Hard AI has won", "winning"),
    ],
)
def test_a_disagreement_names_the_line_our_figure_and_the_rule(old, new, ours, rule):
    text, line = doctored(old, new)
    with pytest.raises(Refused, match=rf"Line {line if ours else '[0-9]+'} of the log.*{ours}") as refusal:
        import_log(text)
    assert refusal.value.rule == rule


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [("Acquired Trade Bot", "Acquired Trade Boat", "Trade Boat"), ("Play all", "Alle spielen", "Alle spielen")],
)
def test_an_unknown_card_or_line_is_named(old, new, named):
    text, line = doctored(old, new)
    with pytest.raises(Invalid, match=f"Line {line} .*{named}"):
        import_log(text)


@pytest.mark.parametrize(
    ("data", "status", "said"),
    [
        (doctored("Drew 5", "Drew 4")[0].encode(), 1, "disagrees"),
        (b"", 2, "empty"),
        (GAME.encode("utf-16"), 2, "UTF-8"),
        (b"Play all\n" * 600_000, 2, "5 MB"),
    ],
    ids=["wrong", "empty", "utf-16", "huge"],
)
def test_a_failed_import_leaves_nothing_behind(data, status, said, capsys):
    Path("game.log").write_bytes(data)
    got, output = command("import", "game.log", "--save", "game.toml")
    assert (got, said in output + capsys.readouterr().err) == (status, True)
    assert not list(Path().rglob("*.toml"))


def test_standard_input_is_read_and_no_save_is_overwritten(monkeypatch):
    for status in (0, 2):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(GAME.encode("utf-8-sig"))))
        assert command("import", "--save", "game.toml")[0] == status


def test_a_name_that_no_line_could_hold_is_changed():
    table, notes = import_log(GAME.replace("Ann", "4.end;").replace("Hard AI", "End"))
    assert table.players == ["Player 4 end", "Player End"]
    assert len(notes) == 2


def test_sets_commanders_and_gambits_are_found_from_the_cards():
    table, _ = import_log((LOGS / "sets.log").read_text("utf-8"))
    options = table.position.state.options
    assert options.sets == "frontiers,cosmic-gambit,crisis-events,gambit,stellar-allies"
    assert (options.commanders, options.rules) == ("union,none", "app")
    assert (value(table, "bob.gambits"), value(table, "bob.authority")) == (["Energy Shield"], 31)


def test_a_scenario_is_set_up_only_if_the_whole_log_fits_it():
    turn = "Played Viper\nAnn > Viper +1 Combat (Combat:1)\nDrew 1 cards.\n"
    turn += "Played Viper\nAnn > Viper +1 Combat (Combat:2)\n"
    attack = "Attacked Bob for 2 (New Authority:28)\nAnn - -2 Combat (Combat:0)\nBob - -2 Authority (Authority:28)"
    table, notes = import_log(f"{turn}Drew 1 cards.\n{attack}")
    assert (value(table, "ann.hand"), value(table, "bob.authority"), len(notes)) == (3, 28, 2)
    with pytest.raises(Refused):
        import_log(turn + attack)


def test_death_world_may_give_its_combat_before_its_scrap():
    def gains(card, pool, amounts, start=0):
        totals = accumulate(amounts, initial=start)
        return [
            f"Ann > {card} +{amount} {pool} ({pool}:{total + amount})"
            for amount, total in zip(amounts, totals, strict=False)
        ]

    def turn(number, *lines, draws=("Drew 5 cards.",)):
        player, other = ("Ann", "Bob") if number % 2 else ("Bob", "Ann")
        return [*lines, f"{player} ends turn {number}", *draws, f"It is now {other}'s turn {number + 1}"]

    shuffle = "Shuffled discard pile to form new deck"
    anew = (shuffle, "Drew 5 cards.")
    lines = [
        *turn(1, "Play all", *gains("Scout", "Trade", [1] * 3), "Acquired Blob Wheel", "Ann - -3 Trade (Trade:0)"),
        *turn(2),
        *turn(
            3,
            "Play all",
            *gains("Scout", "Trade", [1] * 4),
            "Acquired Freighter",
            "Ann - -4 Trade (Trade:0)",
            draws=("Drew 2 cards.", shuffle, "Drew 3 cards."),
        ),
        *turn(4, draws=anew),
        *turn(
            5,
            "Play all",
            *gains("Scout", "Trade", [1] * 3),
            *gains("Freighter", "Trade", [4], 3),
            "Acquired Death World",
            "Ann - -7 Trade (Trade:0)",
        ),
        *turn(6),
        *turn(7, draws=("Drew 2 cards.", shuffle, "Drew 3 cards.")),
        *turn(8, draws=anew),
        "Played Death World",
        *gains("Death World", "Combat", [4]),
        "Played Scout",
        *gains("Scout", "Trade", [1]),
        "Activating Death World",
        "Scrapped Freighter",
        "Drew 1 cards.",
    ]
    table, notes = import_log("\n".join(lines))
    assert (value(table, "combat"), value(table, "scrapheap")) == (4, ["Freighter"])
    assert "Death World comes in two parts" in notes[0]
