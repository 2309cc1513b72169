"""The pages in the system's Chromium, as phones of 360 px on plain http."""

import shutil

import pytest
from playwright.sync_api import expect

from referee import Table
from support import ROOT
from support.browser import Phone, needed_chromium

HOMES = {"Ann": "Terra Sol", "Bob": "Nova Vega", "Cy": "Pax Mira", "Dee": "Ur Lyra"}


@pytest.fixture(scope="module")
def open_phones():
    with needed_chromium() as browser:
        yield [Phone(browser) for _ in HOMES]


@pytest.fixture
def phones(open_phones, serve):
    """They are put down before the server stops."""
    yield open_phones
    for phone in open_phones:
        phone.page.goto("about:blank")
    faults = [phone.faults.pop() for phone in open_phones for _ in list(phone.faults)]
    assert not faults


def seated(served, phones):
    return {name: phone.sit(served, name) for name, phone in zip(served.table.players, phones, strict=False)}


def value(served, path):
    return served.table.send(f"get {path}").value


def play_on(served, seats, wishes, until, most_taps):
    """`wishes` are everybody's, or given by player."""
    for _ in range(most_taps):
        if until():
            return
        name = served.table.active
        seats[name].settle().press_first(wishes[name] if isinstance(wishes, dict) else wishes)
    pytest.fail(f"not there after {most_taps} taps: {served.table.log[-10:]}")


def test_a_whole_game_of_star_realms_by_taps_alone(serve, phones):
    served = serve()
    ann, bob = seats = [phone.join(served, name) for phone, name in zip(phones, ["Ann", "Bob"], strict=False)]
    assert ann.page.evaluate("isSecureContext") is False
    assert (ann.page.title(), bob.page.title()) == ("● Your turn · Star Realms", "Ann's turn · Star Realms")
    playing = ["play all", "play [2-5] .*", "play [^…]*"]
    wishes = {"Ann": [*playing, "(scrap|buy) Explorer", "attack", "end"], "Bob": [*playing, "end"]}
    play_on(served, dict(zip(["Ann", "Bob"], seats, strict=True)), wishes, lambda: value(served, "winners"), 200)
    assert [phone.settle().text("h1") for phone in seats] == ["You win!", "Ann wins"]
    assert all(entry.seat for entry in served.table.entries) and bob.page.evaluate("buzzes") > 3


def test_a_round_of_tiny_epic_galaxies(serve, phones):
    served = serve("tiny-epic-galaxies", lines=["choose jakks, maia, gort, helios"])
    ann, bob = seated(served, phones).values()
    ann.press("dice energy", "dice energy culture", "dice energy culture move", "dice energy culture move move")
    assert ann.text(".worded") == "Dice 2 move, energy, culture"
    ann.press("land Jakks")
    bob.settle().press_first(["follow.* Maia"])
    assert value(served, "bob.culture") == 0 and "Maia" in ann.settle().text(".latest > .feed")
    ann.settle().press("end")
    bob.settle().press("roll", "end")
    assert value(served, "round") == 2 and ann.settle().text("h1") == "Your turn"


def test_my_last_line_is_taken_back_from_the_play_tab(serve, phones):
    served = serve()
    ann, bob = seated(served, phones).values()
    assert ann.page.locator("#keypad .undo").is_disabled()
    ann.press("play 3 Scout", "end")
    assert bob.settle().page.locator("#keypad .undo").is_disabled()
    ann.press("undo")
    assert (ann.text("h1"), value(served, "trade")) == ("Your turn", 3)


def test_a_round_of_the_tableau_game(serve, phones):
    served = serve("galactic-tableau")
    ann, bob = seated(served, phones).values()
    ann.press("research", "end")
    bob.settle().press("build", "build Colonization Policy")
    play_on(served, {"Ann": ann, "Bob": bob}, ["end", "build .*"], lambda: value(served, "round") == 2, 8)
    assert value(served, "bob.tableau") == ["Colonization Policy"]
    assert "Score" not in bob.text("body")
    bob.page.tap("[data-tab=secrets]")
    expect(bob.page.locator("#panel")).to_contain_text("Score")


def test_a_round_of_sternenkinder(serve, phones):
    served = serve("sternenkinder", lines=["tech basic drives 3; done", "tech basic drives 3; done"])
    seats, start = seated(served, phones), value(served, "round")
    seats["Ann"].press("gain", "gain 2", "gain 2 food", "gain 2 food")
    assert served.table.log[-1].endswith("Ann: gain 2 food")
    wishes = ["pass", "end"]
    play_on(served, seats, wishes, lambda: value(served, "round") > start, 40)
    assert seats["Bob"].settle().text("[data-figure='bob.food'] b") == str(value(served, "bob.food"))


def test_a_round_of_the_senate_with_a_sealed_vote_from_four_phones(serve, phones):
    homes = [f"{name}: home {home} ocean f=2 w=1 p=1" for name, home in HOMES.items()]
    served = serve("galactic-senate", list(HOMES), [*homes, "end"])
    seats = seated(served, phones)
    play_on(served, seats, ["end"], lambda: value(served, "phase") == "civilian", 3)
    seats["Ann"].settle().press("tax")
    assert seats["Ann"].page.input_value(".stepper input") == "1"
    seats["Ann"].tap("[data-step='1']", ".stepper .primary")
    assert served.table.log[-1].endswith("tax Terra 2")
    play_on(served, seats, ["choose calm …", "no", "end"], lambda: value(served, "phase") == "senate", 30)
    seats["Ann"].settle().press("seal vote")
    votes = {"Dee": "against", "Bob": "for", "Ann": "for", "Cy": "abstain"}
    assert {phone.settle().text("h1") for phone in seats.values()} <= {"Your turn", "You are asked"}
    for name, vote in votes.items():
        assert "against" not in seats["Cy"].text("#now .latest")
        seats[name].press(f"choose {vote}")
    for phone in seats.values():
        assert "For: Ann and Bob. Against: Dee. Abstain: Cy." in phone.settle().text("#now")
    play_on(served, seats, ["no", "end"], lambda: value(served, "round") == 2, 10)


def test_a_target_is_picked_by_tapping_the_map(serve, phones, tmp_path):
    served = serve(Table.open(shutil.copy(ROOT / "saves" / "sternenkinder-battles.toml", tmp_path)))
    ann = phones[0].sit(served, "Ann")
    ann.press("fire")
    ann.tap('.picker [data-name="blue2"] text')
    assert "fire blue2" in ann.text("#play")


def test_a_double_tap_counts_once_and_a_counter_counts_each_tap(serve, phones):
    served = serve()
    ann = phones[0].sit(served, "Ann")
    ann.page.evaluate("window.hurried = 1")  # the second tap comes at once, though the first is long answered
    ann.press("play Scout", "play Scout")
    assert served.table.log == ["round 1, Ann: play Scout"]
    served = serve(track="score")
    ann.sit(served, "Ann")
    for _ in range(3):
        ann.page.tap("[aria-label='One Authority less']")
    expect(ann.page.locator(".counter b")).to_have_text("47")


def test_a_line_whose_reply_is_lost_counts_once(serve, phones):
    served = serve()
    ann = phones[0].sit(served, "Ann")
    ann.page.evaluate("""() => {
      const real = fetch;
      window.fetch = async (address, settings) => {
        const response = await real(address, settings);
        if (address.endsWith("/line") && (window.sent = (window.sent ?? 0) + 1) === 1) throw new TypeError("lost");
        return response;
      };
    }""")
    ann.press("play Scout")
    ann.page.wait_for_function("() => window.sent === 2")
    assert len(served.table.log) == 1 and ann.settle().text("[data-figure=trade] b") == "1"


def test_a_reload_sleep_and_a_restart_come_back_to_the_seat(serve, phones, tmp_path):
    served = serve(save=tmp_path / "game.toml")
    ann = phones[0].join(served, "Ann")
    ann.press("play Scout")
    ann.page.reload()
    assert (ann.settle().text(".me"), ann.text("[data-figure=trade] b")) == ("Ann", "1")

    served.room.on_change, wake = lambda: None, served.room.on_change  # a stream that looks open, and is dead
    served.table.send("play scout")
    ann.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert ann.settle().text("[data-figure=trade] b") == "2"
    served.room.on_change = wake

    served.stop()
    expect(ann.page.locator("#offline")).to_be_visible(timeout=30_000)
    ann.page.tap('[data-line="play Viper"]')
    assert "was not sent" in ann.text("#notices")
    table = Table.open(tmp_path / "game.toml")
    table.send("play scout")
    ann.served = serve(table)
    assert ann.settle().text("[data-figure=trade] b") == "3" and not ann.page.is_visible("#offline")
    assert len(table.log) == 3


def test_asking_mending_and_appealing(serve, phones):
    served = serve(lines=["play scout", "play viper"])
    ann, bob = seated(served, phones).values()
    host = phones[2].page
    host.goto(served.addresses["host"])
    ann.tap("[data-figure=trade]")
    expect(ann.page.locator("#answer")).to_contain_text("trade is 1")
    ann.tap("[data-close]", "[data-tab=log]", '[data-key="2"] summary', '[data-line="strike 2"]', "[data-tab=play]")
    assert value(served, "combat") == 0 and "struck out line 2" in bob.settle().text("#notices")
    ann.say("I buy an explorer")
    assert "rule acquiring" in ann.text("#answer")
    ann.tap("[data-appeal]")
    host.tap("[data-allow]")
    expect(ann.page.locator("#notices")).to_contain_text("The host allowed your move.")
    assert "overruled acquiring" in served.table.log[-1]


def test_a_sentence_with_several_meanings_is_settled_by_a_tap(serve, phones):
    served = serve(lines=["play 3 scout"])
    ann = phones[0].sit(served, "Ann")
    ann.say("I buy a blob")
    assert "could mean" in ann.text("#answer") and "number" not in ann.text("#answer")
    ann.tap('#answer [data-line="buy Blob Wheel"]')
    expect(ann.page.locator("#say input")).to_have_value("")
    assert served.table.log[-1].endswith("buy Blob Wheel")
    served.table.send("undo")
    assert "Type its number." in served.table.send("I buy a blob").text


def test_the_offline_banner_covers_nothing_on_a_narrow_screen(serve, phones):
    served, page = serve(), phones[0].page
    page.goto(served.addresses["table"])
    served.stop()
    expect(page.locator("#offline")).to_be_visible(timeout=30_000)
    banner, heading = (page.locator(it).bounding_box() for it in ("#offline", "h1"))
    assert banner["y"] + banner["height"] <= heading["y"]


def test_a_battles_map_is_seen_whole_without_scrolling(serve, phones):
    lines = ("ann: place corvette at d2", "bob: place corvette at d6", "end")
    served = serve("sternenkinder", lines=lines, skirmish="yes")
    for phone in seated(served, phones).values():
        board, footer = (phone.page.locator(it).bounding_box() for it in ("#keypad .picture > svg", "footer"))
        assert board["height"] > 200
        assert 0 < board["y"] < footer["y"] - board["height"]
