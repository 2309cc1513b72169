"""Lines from phones: each counts once, and only at the moment that it was made in."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest

from referee import Table, calculating
from referee.chance.progress import progress
from referee_phones import lines
from referee_phones.keypads import lay_out
from support.phones import new_table

SENATE = ["home Terra Sol ocean f=1 p=1", "Bob: home Nova Vega ice f=1 p=1", "Cy: home Pax Mira ice f=1 p=1", "end"]


def test_a_line_is_saved_and_pushed_to_everybody(serve, tmp_path):
    served = serve(save=tmp_path / "game.toml")
    with served.events("Bob") as bob, served.events("table") as screen:
        reply = served.send("Ann", "play 2 scout, viper; attack; end", id="a", version=0)
        assert (reply["changed"], reply["version"]) == (True, 1)
        assert Table.open(tmp_path / "game.toml").send("get bob.authority").value == 49
        bobs, screens = (next(it for _, it in events if it["version"] == 1) for events in (bob, screen))
    assert bobs["is_mine"] and bobs["title"].startswith("● Your turn") and "Bob 50 → 49" in bobs["parts"]["now"]
    assert screens["title"].startswith("Bob's turn") and "Bob 50 → 49" in screens["parts"]["side"]
    assert "Ann: play 2 scout, viper; attack; end" in served.told_text
    view = served.http.get(f"{served.path('Bob')}/view").json()
    assert (view["version"], view["text"]) == (1, served.table.sit("Bob").view().text)


def test_a_line_from_another_program_is_pushed(serve, tmp_path):
    served = serve(save=tmp_path / "game.toml")
    with served.events("Bob") as events:
        Table.open(tmp_path / "game.toml").send("play 3 scout; end")
        assert next(it for _, it in events if it["version"] == 1)["is_mine"]


def test_an_id_counts_once_for_each_seat(serve):
    served = serve()
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: served.send("Ann", "play scout", id="tap", version=0), range(4)))
    assert replies[0]["status"] == "ok" and all(it == replies[0] for it in replies)
    assert served.send("Bob", "note hello", id="tap")["text"].startswith("Noted")
    assert len(served.table.log) == 2


@pytest.mark.parametrize("line", ["end", "e", "play scout; end", "undo"])
def test_a_stale_end_or_undo_does_nothing(serve, line):
    served = serve(lines=["play scout", "play viper"])
    reply = served.send("Ann", line, version=1)
    assert (reply["status"], reply["version"], len(served.table.log)) == ("invalid", 2, 2)
    assert served.send("Ann", line, version=2)["changed"]


def test_two_players_end_a_phase_once(serve):
    served = serve("galactic-senate", ["Ann", "Bob", "Cy"], SENATE)
    version = served.table.version
    assert [served.send(name, "end", version=version)["changed"] for name in ("Ann", "Bob")] == [True, False]


def test_a_stale_line_stands_while_it_means_the_same(serve):
    served = serve()
    served.send("Bob", "note tea")
    assert served.send("Ann", "play scout", version=0)["changed"]
    assert served.table.send("play 2 scout; end; play 5 scout; end").accepted  # a whole round, in one change
    assert not served.send("Ann", "play scout", version=2)["changed"]
    assert not served.send("Ann", "play scout", version=99)["changed"]
    assert served.send("Ann", "get round", version=0)["value"] == 2


def test_sealed_entries_pass_each_other(serve):
    served = serve("galactic-senate", ["Ann", "Bob", "Cy"], [*SENATE, "seal chits"])
    version = served.table.version
    for name in ("Cy", "Ann", "Bob"):
        assert served.send(name, "choose production, movement, empire", version=version)["changed"], name
    assert not served.table.position.question


def test_a_stale_answer_does_not_answer_the_next_question(serve):
    served = serve("tiny-epic-galaxies", lines=["choose jakks, maia, gort, helios"])
    assert served.send("Ann", "dice energy", version=1)["changed"]
    assert not served.send("Ann", "dice energy", version=1)["changed"]


def test_points_are_counted_however_fast_they_come(serve):
    served = serve(track="score")
    for name in ("Ann", "Bob", "Ann"):
        assert served.send(name, f"{name} -1", version=0)["changed"]
    assert served.table.status().endswith("Ann 48, Bob 49")


def test_an_undo_and_a_correction_are_announced_to_the_others(serve):
    served = serve()
    for line in ("play scout", "undo", "set ann.authority 60"):
        assert served.send("Ann", line)["changed"]
    undone, corrected = (it["text"] for it in served.frame("Bob")["notices"])
    assert undone == "Ann took back line 1, Ann: play scout" and "set ann.authority 60" in corrected
    assert served.frame("Ann")["notices"] == [] and len(served.frame("table")["notices"]) == 2


@pytest.fixture
def endless_odds(monkeypatch):
    """Odds that go on until the second event is set. The first is set once they are worked out aside."""
    aside, may_end = Event(), Event()
    calculate, work_aside = calculating.calculate, lines.work_aside

    def slowly(*arguments, **named):
        with progress() as report:
            while not may_end.wait(0.005):
                report(0.5)
        return calculate(*arguments, **named)

    monkeypatch.setattr(calculating, "calculate", slowly)
    monkeypatch.setattr(lines, "work_aside", lambda *arguments: aside.set() or work_aside(*arguments))
    yield aside, may_end
    may_end.set()


def test_long_odds_hold_nobody_up(serve, endless_odds):
    served, (aside, may_end) = serve(), endless_odds
    with ThreadPoolExecutor(1) as pool:
        odds = pool.submit(served.send, "Bob", "odds")
        assert aside.wait(30)
        assert served.send("Ann", "play scout")["changed"] and not odds.done()
        assert "still being worked out" in served.send("Bob", "odds")["text"]
        may_end.set()
        assert odds.result()["text"] == served.table.send("odds").text


def test_odds_past_the_limit_are_given_up(serve, endless_odds, monkeypatch):
    monkeypatch.setattr(lines, "SECONDS_FOR_A_SUM", 0)
    served = serve()
    assert "takes more than" in served.send("Ann", "play scout; odds")["text"]
    assert served.table.log == []


def test_a_phone_keeps_in_sight_what_ends_only_its_own_turn():
    table = new_table("sternenkinder", lines=["tech basic drives 3; done", "tech basic drives 3; done"])
    pad = table.sit("Ann").taps()
    assert pad.ending.text == "pass" and "end" in [it.text for it in lay_out(pad, is_asked=False).more]
    assert new_table("star-realms").sit("Ann").taps().ending.text == "end"


def test_a_button_for_several_cards_says_that_its_effect_is_each_one_s(serve):
    served = serve()
    html = served.http.post(f"{served.path('Ann')}/taps", json={}).json()["html"]
    one, two = (html.partition(f'data-line="play {it}"')[2].partition("</button>")[0] for it in ("Scout", "2 Scout"))
    assert "<small>1 Trade." in one and "<small>Each: 1 Trade." in two


def test_with_hidden_scores_the_tableau_game_s_standings_lead_with_the_cards_built(serve):
    served = serve("galactic-tableau", lines=["build The Ark sell Corvee System"])
    leading = [it.figures[0] for it in served.table.host.summary().standings]
    assert [(it.label, it.value) for it in leading] == [("Built", 1), ("Built", 0)]


def test_a_line_wakes_the_pages_once(serve):
    served, wakes = serve(), []
    served.room.note_use("Ann")
    served.room.on_change = lambda: wakes.append(served.table.version)
    reply = served.send("Ann", "play scout")
    assert reply["changed"] and wakes == [reply["version"]]
