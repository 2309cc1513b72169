"""The report as a story: points, sentences, battles and the slider's stops."""

import html
import re
import shutil
from pathlib import Path

import pytest

from referee import Table
from referee.blocks import Line, Report
from referee.engine.sentences import Sentence, flowing, retold, spelt_out
from referee.importing import import_log
from referee.report import scenes
from support import ROOT, accepted, started
from support.browser import needed_chromium
from support.scenario import Scenario

NAMES = ["Ann", "Bob"]
FIRST_ROUND = ("play 2 scout, viper; buy explorer; attack; end", "play 3 scout, 2 viper; attack; end")


def text_of(markup):
    return " ".join(
        html.unescape(re.sub(r"</?(?:span|strong)[^>]*>|(<[^>]+>)", lambda it: " " * bool(it[1]), markup)).split()
    )


def part(page, name):
    return text_of(
        re.search(
            f'<section id="{name}">(.*?)\n</section>\n(?=<section (?:id|class="own)|<details|</main)', page, re.S
        )[1]
    )


def frames(page):
    return [
        text_of(it) for it in re.findall(r'<div class="frame"[^>]*>(.*?)(?=<div class="(?:frame|board)")', page, re.S)
    ]


def played(name):
    scenario = Scenario()
    scenario.play(ROOT / "tests" / "scenarios" / name)
    return scenario.table


@pytest.mark.parametrize(
    ("told", "sentences"),
    [
        ([Line("Bob: draw 1. Refill the row.", "hands"), Line("Mind that.", "warning")], []),
        ([Line("Bob draws 2. Slip it.", "hands")], [Sentence("Bob draws 2.")]),
        ([Line("Ann flips it, and may `build`. Type `end`.")], [Sentence("Ann flips it.")]),
        ([Report("Bob", ("builds scout", "LP 3 → 1"))], [Sentence("Bob builds scout.", ("LP 3 → 1",))]),
        ([Report("Ann", ("AWE 5 → 2",)), Line("Ann buys it.")], [Sentence("Ann buys it.", ("Ann: AWE 5 → 2",))]),
    ],
)
def test_what_was_told_is_retold_without_orders(told, sentences):
    assert retold(told, NAMES) == sentences


def test_short_sentences_about_one_player_are_joined():
    told = [Sentence("Ann draws 1."), Sentence("Ann gains 1 VP.", ("Ann: VP 0 → 1",)), Sentence("Annabel waits.")]
    assert flowing(told, ["Ann", "Annabel"]) == [Sentence("Ann draws 1 and gains 1 VP.", ("VP 0 → 1",)), told[2]]


def test_changes_are_spelt_out():
    changes = ["Turn Ann → Bob", "Ann: food 3 → 5, AWE 2 → 1", "Ann's capital none → Terra", "the row: add Ram"]
    assert [it.text for it in spelt_out(changes)] == [
        "Ann's food goes from 3 to 5 and AWE from 2 to 1.",
        "Ann's capital is Terra.",
        "The row: now with Ram.",
    ]


def test_star_realms_is_told_turn_by_turn():
    page = started("star-realms", *FIRST_ROUND, "set bob.authority 45", "play 4 scout; buy explorer").report()
    story = part(page, "story")
    assert "Ann plays 2 Scout and Viper, for 2 Trade and 1 Combat. Ann acquires Explorer." in story
    assert "Ann takes 2 damage, and is down to 48." in story
    assert "Bob 45 Authority 50 at the start -1 lost to Ann -4 corrected" in part(page, "points")
    assert "Ann 2 6 1 round 2: 4 Trade, 0 Combat" in text_of(page)
    assert "1 + Explorer 2 + Explorer In all 12 unaligned 10 unaligned" in text_of(page)
    assert frames(page) == [
        "After round 1 Authority Hand Ann 48 5 Bob 49 5",
        "In round 2 Authority Hand Ann 48 1 Bob 45 5",
    ]


@pytest.mark.parametrize(
    ("game", "points", "sentence"),
    [
        ("tiny-epic-galaxies/10", "Shouhua", "Bob follows colony and rises to level 2"),
        (
            "galactic-tableau/10",
            "15 Galactic Federal Republic",
            "Bob builds Corvee System for 3$ and sells Planet Probe",
        ),
        ("galactic-senate/01", "3 round 1: Ann takes rank 1 in colonies", "moves scout1 from Sol to Vega"),
        ("sternenkinder/15", "winner", "Ann moves r1 from 4.1 to 3.1. Hex 3.1 is revealed: asteroids."),
    ],
)
def test_a_whole_game_reads_as_sentences(game, points, sentence, monkeypatch):
    table = played(f"{game}-whole-game.txt")
    monkeypatch.setattr(scenes, "_from_its_changes", lambda entry, *_: pytest.fail(f"not played again: {entry.line}"))
    page = table.report()
    assert points in part(page, "points") and sentence in part(page, "story")
    assert not re.search(r"`|\bchoose\b|\bpass\b|\byour\b", part(page, "story"))
    assert len(frames(page)) == table.position.state.round
    for tile in re.findall(r'<article class="tile points.*?</article>', page, re.S):
        total, *terms = map(int, re.findall(r'class="(?:total|number)">(-?\d+)', tile))
        assert sum(terms) == total


def test_battles_are_summed_up():
    lines = ["ann: place 2 fleet", "bob: place fleet", "end", "fire; dice 1 1 1 1 1", "fire; dice 6 6 1 1 6"]
    page = started("sternenkinder", *lines, options={"skirmish": "easy"}).report()
    assert "Ann wins in battle round 2" in part(page, "battles")
    assert "Bob fields 1 fleet, and loses 1 fleet." in part(page, "battles")
    assert [it.partition(" of battle 1")[0][-7:] for it in frames(page)] == ["e setup", "round 1", "round 2"]


def test_the_senate_games_battle_and_assault_are_summed_up():
    played("galactic-senate/09-combat.txt")
    battles = part(Table.open("game-0.toml").report(), "battles")
    assert "Ann wins the battle at Vega. Ann fields 1 cruiser, and loses nothing." in battles
    assert "Bob fields 1 destroyer, 1 station, and loses 1 destroyer, 1 station." in battles
    assert "Ann assaults Bob's Dune Ann captures it." in battles


def test_a_secret_score_shows_in_no_round_until_the_end():
    table = started("galactic-tableau", "set ann.vp 23", "research; end", "research; end")
    page = table.report()
    assert not re.search(r"\b23\b", text_of(page.partition("<main>")[2])) and "secret" in frames(page)[0]
    accepted(table, "finish")
    assert "Ann 23 23" in frames(table.report())[0]


def test_a_mended_game_is_told_as_mended():
    table = started("star-realms", *FIRST_ROUND, "amend 1 play 3 scout; buy explorer; end", "set bob.name Cy")
    page = table.report()
    assert "Ann plays 3 Scout, for 3 Trade." in part(page, "story") and "Viper, for 2 Trade" not in page
    assert "Cy 50 Authority" in part(page, "points")


def test_an_imported_game_is_told():
    table, _ = import_log((ROOT / "tests/games/star_realms/logs/base.log").read_text("utf-8"))
    assert "Hard AI plays" in part(table.report(), "story")


def test_a_line_that_cannot_be_played_again_is_told_by_its_changes(tmp_path):
    table = Table.open(shutil.copy(ROOT / "saves/format-1/galactic-senate.toml", tmp_path))
    story = part(table.report(), "story")
    assert "Ann's capital is Terra." in story and "Ann places scout1" in story


def test_a_line_that_would_now_do_something_else_is_told_by_its_changes():
    started("galactic-senate", "ann: gain 4 cr", save="game.toml")
    save = Path("game.toml")
    save.write_text(save.read_text("utf-8").replace("gain 4 cr", "gain 9 cr"), "utf-8")
    assert "Ann's CR goes from 0 to 4." in part(Table.open(save).report(), "story")


@pytest.mark.parametrize("game", ["star-realms", "tiny-epic-galaxies", "galactic-tableau", "galactic-senate"])
def test_scores_alone_have_their_working(game):
    page = started(game, "bob +3", "end", "bob +2", options={"track": "score"}).report()
    assert (
        re.search(r"3 round 1: Bob gains 3 .*2 round 2: Bob gains 2 ", part(page, "points")) and len(frames(page)) == 2
    )


def test_the_story_goes_on_when_the_table_drops_to_scores():
    page = started("star-realms", *FIRST_ROUND, "set track score", "bob -7").report()
    assert "Ann acquires Explorer" in part(page, "story") and "Bob 42 Authority" in part(page, "points")


def test_each_line_is_played_again_once(monkeypatch):
    table, performed = started("star-realms", *["adjust bob.authority -1; adjust ann.authority +1"] * 12), []
    perform = scenes.perform
    monkeypatch.setattr(scenes, "perform", lambda draft, line: (performed.append(len(draft.log)), perform(draft, line)))
    table.report()
    assert performed == [0] * 24


def test_the_slider_steps_the_map_and_the_standings(tmp_path):
    page = Table.open(shutil.copy(ROOT / "saves" / "sternenkinder.toml", tmp_path)).report()
    with needed_chromium() as browser:
        for has_scripts in (False, True):
            tab = browser.new_page(java_script_enabled=has_scripts, viewport={"width": 360, "height": 700})
            tab.set_content(page)
            assert tab.locator(".frame:visible h3").all_inner_texts() == ["In round 5"]
            assert (tab.locator(".board:visible .map").count(), tab.is_visible(".slider")) == (1, has_scripts)
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        held = tab.locator(".board:visible .held").count()
        tab.click('[data-step="-1"]')
        assert tab.locator(".frame:visible h3").all_inner_texts() == ["After round 4"]
        tab.fill(".slider input", "0")
        assert tab.locator(".frame:visible h3").all_inner_texts() == ["After round 1"]
        assert 0 < tab.locator(".board:visible .held").count() < held


def test_the_story_begins_after_an_edit_that_cut_the_history():
    started("galactic-senate", "ann: gain 4 cr", "bob: gain 2 cr", save="game.toml")
    save = Path("game.toml")
    save.write_text(save.read_text("utf-8").replace('"players",0,"cr"', '"players",7,"cr"'), "utf-8")
    story = part(Table.open(save).report(), "story")
    assert "begins at line 2" in story and "Bob gains 2 CR" in story and "Ann" not in story
