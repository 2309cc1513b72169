import re
import shutil
from pathlib import Path

import pytest

from referee.blocks import Line
from referee.report.page import report
from support import ROOT, command, started


def written(*arguments):
    assert command("report", "--output", "game.html", *arguments)[0] == 0
    return Path("game.html").read_text("utf-8")


@pytest.mark.parametrize("example", sorted((ROOT / "saves").glob("*.toml")), ids=lambda path: path.stem)
def test_a_report_stands_alone(example, tmp_path):
    page = written("--save", shutil.copy(example, tmp_path))
    assert all(part in page for part in ("Standings", "<svg", "Log", "round 1, "))
    assert not re.search(r"src=|href=|url\(|@import|https?:", page)


def test_the_chart_has_each_round_and_names_and_notes_stay_text():
    lines = ["set bob.authority 40", "note <script>alert(1)</script>", "set round 2", "set bob.authority 10"]
    started("star-realms", *lines, players=["<b>Al&", "Bob"], save="game.toml")
    page = written("--save", "game.toml")
    assert page.count("<script") == 1 and "<b>" not in page
    assert "&lt;script&gt;" in page and "&lt;b&gt;Al&amp;" in page
    heights = [[float(spot.split(",")[1]) for spot in line.split()] for line in re.findall('points="(.*?)"', page)]
    (fifty, still_fifty), (forty, ten) = heights
    assert fifty == still_fifty
    assert (ten - fifty) == pytest.approx(4 * (forty - fifty), abs=0.5)


def test_a_secret_score_is_not_charted_before_the_end():
    started("galactic-tableau", "set ann.vp 23", save="game.toml")
    assert "Score: secret until the game is over" in written("--save", "game.toml")


@pytest.mark.parametrize(("output", "cause"), [("game.toml", ".html"), ("nowhere/game.html", "no such file")])
def test_a_report_never_replaces_a_save_and_says_why_it_cannot_be_written(output, cause):
    started("star-realms", save="game.toml")
    status, text = command("report", "--save", "game.toml", "--output", output)
    assert (status, cause in text) == (2, True)


def test_tips_are_left_out_by_their_tone_alone(monkeypatch):
    table = started("star-realms")
    shown = [Line("Try show row.", "tip"), Line("Ann named `Ram`.", "quiet")]
    monkeypatch.setattr(table.position.game, "show", lambda state, thing: shown)
    page = report(table.draft())
    assert "Ann named" in page and "Try show" not in page


@pytest.mark.parametrize(
    ("example", "name"),
    [
        ("star-realms", "Patrol Mech"),
        ("tiny-epic-galaxies", "Nagato"),
        ("galactic-tableau", "Black Market"),
        ("galactic-senate", "Rigel"),
        ("sternenkinder", "4.13"),
        ("sternenkinder-battles", "blue3"),
    ],
)
def test_each_card_and_place_is_drawn_once_for_the_last_round(example, name, tmp_path):
    page = written("--save", shutil.copy(ROOT / "saves" / f"{example}.toml", tmp_path))
    page = page.split('<div class="board">')[1]
    assert page.count(f'data-name="{name}"') == 1
