"""What a table sees: sealed chits stay unseen, and the bar, help and report hold at any point."""

import random
import re
import sys

import pytest

from referee.engine.position import Position
from referee.games.galactic_senate.model.state import ACTIONS, PHASES
from referee.moves.completion import complete
from referee.preview import preview
from referee.render.text import layout
from referee.report.page import report
from support import ROOT, accepted, started

GAME = "galactic-senate"
HOMES = "home Terra Sol ocean f=1 p=1; bob: home Nova Vega ice f=1 p=1; end"


def lines_of(scenario):
    text = (ROOT / "tests/scenarios" / GAME / scenario).read_text("utf-8")
    return [line for line in text.splitlines() if line[:1].isalnum()]


def seen(table):
    looks = ("show", "show ann", "moves", "help", "log", "why ann.laid", "check end", "check end to senate")
    looks += ("check flip wild", "check choose 1", "undo", "redo")
    offered = [complete(table.draft().fork(previewing=True), start).words for start in ("", "choose ", "flip ")]
    return [table.send(look).text for look in looks], offered, table.status(), preview(table.draft(), "end").text


@pytest.mark.parametrize("since", [[], ["p d e"], ["p d e", "end; end"], ["p d e", "end; end", "yes"]])
def test_the_table_looks_the_same_whichever_chits_are_still_face_down(since):
    one, other = (started(GAME, HOMES, "seal chits", chits, *since) for chits in ("p d w", "p research movement"))
    assert seen(one) == seen(other)


@pytest.mark.parametrize("other", ["no", "against", "abstain", "2"])
def test_the_table_looks_the_same_whatever_was_voted(other):
    tables = [started(GAME, HOMES, "set phase senate; seal vote", vote) for vote in ("for", other)]
    assert seen(tables[0]) == seen(tables[1])


@pytest.mark.parametrize("scene", [["home", "Terra", "Sol"], [HOMES, "set phase senate; seal vote"]])
def test_what_follows_a_colon_within_a_command_is_no_answer(scene):
    table = started(GAME, *scene)
    assert table.send("check Bob: flip").rule == table.send("Bob: flip").rule == "open-question"
    for text in ("Ann: flip", "Ann: for"):
        accepted(table, f"note {text}")
        assert table.log[-1].endswith(f"note {text}")


def test_a_peek_shows_sealed_chits():
    table = started(GAME, HOMES, "seal chits", "p d w", "r m e")
    assert "production, diplomacy, wild" in accepted(table, "peek ann").text
    assert "production" not in accepted(table, "peek bob").text


def test_a_new_project_names_neither_itself_nor_a_near_match():
    table = started(GAME, "define warp rp=9; define warps rp=9; set phase research; flip; gain 5 rp; research warp 1")
    text = accepted(table, "research warps 1").text
    assert "new project" in text
    assert "warp" not in text


def test_jobs_asked_field_by_field_stay_out_of_the_log():
    table = started(GAME, "home", "Terra", "Sol", "ocean", "71", "72", "73", "no")
    assert not re.search("7[123]", accepted(table, "log").text + accepted(table, "undo 3").text)


def test_no_move_loads_networkx(monkeypatch):
    monkeypatch.setitem(sys.modules, "networkx", None)  # importing it now fails
    table = started(GAME, "link Sol Vega 1; colonize Dune Sol ice; add scout, troop at Dune; gain 1 cr", HOMES)
    accepted(table, "show", "set phase movement; flip", "define scout mp=2", "move to Vega")


def test_a_warning_is_given_once():
    table = started(GAME, "hire Zed", HOMES)
    assert "debt" in accepted(table, "define Zed upkeep=5").text
    assert "debt" not in accepted(table, "gain 1 cr").text
    accepted(table, "gain 2 cr")
    assert "debt" in accepted(table, "lose 1 cr").text


@pytest.mark.parametrize("count", [2, 4, 6, 12])
def test_the_status_bar_fits_80_columns(count):
    names = [f"{letter}lexandrina" for letter in "ABCDEFGHIJKL"[:count]]
    table = started(GAME, "set round 12", f"set {names[-1]}.ga 100", players=names)
    for phase in PHASES[:-1]:
        accepted(table, f"set phase {phase}")
        assert len(table.status(78)) <= 78
        assert "100" in table.status(78)


@pytest.mark.parametrize(
    ("lines", "now"),
    [
        ("set phase civilian", "end grow reassign tax scrap halve fire"),
        ("set phase research", "end flip"),
        ("set phase research; flip", "end flip research miniaturize"),
        ("set phase senate", "end vote bid elect seal"),
        ("set phase achievements", "end score"),
    ],
)
def test_help_fits_the_phase(lines, now):
    table = started(GAME, HOMES, lines)
    explained = re.findall(r"^  (\w+)", accepted(table, "help").text.split("others")[0], re.MULTILINE)
    assert {*explained} - {"define", "add", "gain", "lose"} == {*now.split()}


@pytest.mark.parametrize("phase", ACTIONS)
def test_an_open_action_fits_the_screen(phase):
    table = started(GAME, HOMES, f"set phase {phase}; flip")
    assert len(list(layout(accepted(table, "help").blocks, 80))) <= 21
    assert max(map(len, accepted(table, "gain 1 cr").text.splitlines())) <= 80


@pytest.mark.parametrize("scenario", ["02-gaps.txt", "23-sealed.txt", "24-ledger.txt"])
def test_a_report_can_be_made_after_any_line(scenario):
    for line in lines_of(scenario):
        if line.startswith("game"):
            words = line.split()[2:]
            options = [word for word in words if word.startswith("track")]
            table = started(GAME, players=[word for word in words if "=" not in word], options=options)
        elif not line.startswith("keep"):
            accepted(table, line)
        assert "<h2>Log</h2>" in report(table.draft())


@pytest.mark.parametrize("seed", range(2))
def test_forced_lines_leave_a_ledger_that_loads(seed):
    table, chance = started(GAME, options=["track=ledger"]), random.Random(seed)
    lines = [part for line in lines_of("24-ledger.txt") for part in line.split("; ") if not line.startswith("game")]
    lines += ["set Dune.owner Bob", "set Terra.owner Bob", "set phase spending", "set Dune.troops 0"]
    for _ in range(300):
        table.send(chance.choice(["", "force "]) + chance.choice(lines))
        saved = table.position.saved()
        assert Position.load(table.position.game, 1, saved).saved() == saved, table.log[-3:]
    assert len(table.log) > 80
    accepted(table, "show", "show ann", "moves", "help")


@pytest.mark.parametrize(("options", "site"), [([], "Sol ice"), (["track=ledger"], "ice")])
def test_the_next_step_of_the_setup_is_said_once(options, site):
    table = started(GAME, options=options)
    assert "Bob's homeworld" in accepted(table, f"home Terra {site} f=1").text
    assert accepted(table, "gain 1 cr").text.strip() == "Ann: gains 1, CR 0 → 1."
    assert "Bob's homeworld" in accepted(table, "show").text
    assert "then `end`" in accepted(table, f"bob: home Nova {site} f=1").text
