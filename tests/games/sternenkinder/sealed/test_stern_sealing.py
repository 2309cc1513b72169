from referee import Table
from support import accepted, started, turned_down, value

THREE = ("Ann", "Bob", "Cy")


def politics(*lines, **settings):
    return started(
        "sternenkinder", "set phase politics", "set ann.discovered bob, cy", *lines, players=THREE, **settings
    )


def state(table):
    return table.position.saved()


def test_a_sealed_ballot_is_the_open_one():
    sealed = politics("propose open skies", "seal vote", "yes gold 2", "no 0", "yes")
    assert state(sealed) == state(politics("propose open skies", "vote ann yes 1 gold 2, bob no 0, cy yes 3"))
    assert value(sealed, "laws") == ["open skies"]


def test_no_hand_shows_before_the_last(tmp_path):
    seen = []
    for number, hand in enumerate(["yes 3", "no", "none", "gold 2"]):
        table = politics("propose open skies", "seal vote", hand, "no 1", save=tmp_path / f"{number}.toml")
        table = Table.open(table.path)
        looks = ("show", "show ann", "log", "moves", "check yes 2", "why", "why ann.votes", "get ann.votes", "undo 2")
        seen.append([table.status(), *(table.send(line).text for line in looks)])
    assert all(it == seen[0] for it in seen)


def test_a_hand_is_checked_as_it_is_typed():
    table = politics("propose open skies", "seal vote")
    assert "9" not in turned_down(table, "yes 9", "refused").text
    turned_down(table, "choose 2", "invalid")
    turned_down(politics(), "seal vote", "refused")


def test_a_sealed_auction_is_the_open_one():
    sealed = politics("seal bids for odd relic", "research", "1", "none", "3")
    assert state(sealed) == state(politics("auction odd relic, ann 1 research, cy 3 research"))
    assert (value(sealed, "cy.cards"), value(sealed, "bob.awe")) == (["odd relic"], 3)


def test_a_bid_leaves_room_for_the_fee():
    table = politics("seal bids for odd relic in awe", "3")
    turned_down(table, "3", "refused")
    assert "Ann wins" in accepted(table, "2", "none").text


def test_an_auction_needs_its_action_first_and_spends_it_without_a_bid():
    table = politics("seal bids for odd relic in food", "none", "none", "none")
    assert turned_down(table, "seal bids for odd relic in food", "refused").rule == "political-actions"


def test_other_bids_are_only_revealed():
    table = politics("seal bids ann, cy", "17")
    assert "17" not in accepted(table, "log").text
    assert "Ann 17, Cy 2" in accepted(table, "2").text
    accepted(table, "no")
    assert state(table) == state(politics())


def test_revealed_bids_can_settle_an_auction():
    opened = state(politics("auction odd relic, ann 1 research, cy 3 research"))
    assert state(politics("seal bids ann, cy", "1", "3", "choose odd relic in research")) == opened
    assert state(politics("seal bids ann, cy", "1", "3", "relic", "food")) == state(
        politics("auction relic, ann 1 food, cy 3 food")
    )
    assert state(politics("seal bids ann, cy for odd relic in research", "1", "3")) == opened


def test_no_auction_is_offered_where_none_can_be_held():
    assert accepted(politics("set phase economy"), "seal bids ann, cy", "1", "3").status == "ok"


def test_an_entry_that_a_correction_undoes_is_made_again():
    table = politics("propose open skies", "seal vote", "yes 3", "set ann.votes 1", "no 2")
    assert "Ann no longer stands" in accepted(table, "none").text
    assert "Ann yes 1, Bob no 2" in accepted(table, "yes").text


def test_an_auction_that_a_correction_rules_out_reveals_nothing():
    table = politics("seal bids ann, bob for odd relic in food", "2", "set ann.actions.free 0")
    reply = accepted(table, "1")
    assert reply.status == "ok" and "stay sealed" in reply.text
    assert value(table, "ann.cards") == []


def test_an_arrest_survives_sealed_bids_but_no_sealed_auction():
    crime = ("set ann.r1.character agent", "set ann.r1.at 5.9", "set 5.9.guard.bob 1", "set ann.culture 9")
    crime += ("set ann.techs strategic infiltration", "ia r1 network")
    table = politics(*crime, "seal bids ann, bob", "0")
    assert "taken back" in accepted(table, "1").text
    assert "was settled" in accepted(table, "bob: ia guard arrest ann 0, bob 1").text
    table = politics(*crime, "seal bids ann, bob for odd relic in food", "none", "none")
    turned_down(table, "bob: ia guard arrest ann 0, bob 1", "refused")
