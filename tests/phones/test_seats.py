"""Taking a seat, keeping it, and asking the host."""

import pytest

from referee import Invalid, Table
from referee_phones import streams
from support.phones import new_table


def sit_down(served, phone, player):
    """Where the join page sends that phone."""
    return phone.post(served.path("join"), data={"player": player}).headers["location"]


def test_joining_twice_is_joining_once(serve):
    served = serve()
    assert served.path("Ann").split("/")[-1] not in served.http.get(served.path("join")).text
    assert [sit_down(served, served.http, "Ann") for _ in range(2)] == [served.path("Ann")] * 2
    assert served.told_text == "Ann has a phone." and not served.room.requests


@pytest.mark.parametrize("allow", [True, False])
def test_a_taken_seat_needs_the_hosts_consent(serve, allow):
    served = serve()
    first = sit_down(served, served.http, "Ann")
    with served.client() as other, served.events("Ann") as events:
        waiting = sit_down(served, other, "Ann")
        assert "host has been asked" in other.get(waiting).text and "asks for Ann's seat" in served.told_text
        assert "data-allow" in served.frame("host")["parts"]["side"]
        assert "data-allow" not in served.frame("table")["parts"]["side"]
        (number,) = served.room.requests
        served.http.post(f"{served.path('host')}/decide", json={"number": number, "allow": allow})
        landed = other.get(waiting, follow_redirects=True)
        assert (landed.url.path == served.path("Ann")) == allow
        assert served.http.get(first).status_code == (404 if allow else 200)
        if allow:
            assert [kind for kind, _ in events][-1] == "unseated"
        else:
            assert "has not given you" in landed.text


def test_a_seat_in_use_by_its_own_address_is_taken(serve):
    served = serve()
    served.send("Ann", "show")
    assert sit_down(served, served.http, "Ann").startswith(served.path("join"))


def test_a_seat_that_is_given_up_is_free_under_another_address(serve):
    served = serve()
    first = sit_down(served, served.http, "Ann")
    served.http.post(f"{first}/leave")
    with served.client() as other:
        assert sit_down(served, other, "Ann") == served.path("Ann") != first


def test_the_same_players_keep_their_seats_for_a_restart_and_the_next_game(serve, tmp_path):
    first = serve(save=tmp_path / "game.toml")
    sit_down(first, first.http, "Ann")
    first.stop()
    for table in (Table.open(tmp_path / "game.toml"), new_table("galactic-tableau", ["Bob", "Ann"])):
        later = serve(table)
        assert later.addresses == first.addresses and later.room.presence == {"Ann": "offline", "Bob": "free"}
        later.stop()
    assert serve("star-realms", ["Ann", "Cy"]).path("Ann") != first.path("Ann")


def test_the_others_see_who_is_offline(serve, monkeypatch):
    served = serve()
    with served.events("Bob") as bob:
        with served.events("Ann") as ann:
            next(ann)
            assert served.room.presence == {"Ann": "online", "Bob": "online"}
        assert next(it for _, it in bob if "offline" in it["parts"]["now"])
        with served.events("Ann"):  # a sleeping phone's stream stays open, and its pings go unanswered
            assert next(it for _, it in bob if "offline" not in it["parts"]["now"])
            monkeypatch.setattr(streams, "SECONDS_UNTIL_OFFLINE", 0)
            assert next(it for _, it in bob if "offline" in it["parts"]["now"])


def test_the_host_overrules_a_refusal(serve):
    served = serve()
    refusal = served.send("Ann", "buy explorer")
    assert refusal["rule"] == "acquiring" and "data-appeal" in refusal["html"]
    served.http.post(f"{served.path('Ann')}/appeal")
    assert "Ann asks you to overrule `buy explorer`" in served.told_text and served.table.log == []
    assert served.room.decide(*served.room.requests, allow=True).accepted
    assert served.table.log == ["round 1, Ann: force buy explorer [overruled acquiring]"]
    assert served.frame("Ann")["notices"][-1]["text"] == "The host allowed your move."


def test_an_appeal_lapses_when_the_game_moves_on(serve):
    served = serve(lines=["play scout"])
    assert served.send("Bob", "undo")["rule"] == "own-seat"
    served.http.post(f"{served.path('Bob')}/appeal")
    (number,) = served.room.requests
    served.send("Ann", "play viper")
    with pytest.raises(Invalid, match="lapsed"):
        served.room.decide(number, allow=True)
    assert len(served.table.log) == 2


def test_another_players_secret_cannot_be_appealed_for(serve):
    refusal = serve("galactic-tableau").send("Bob", "peek ann")
    assert refusal["status"] == "refused" and "data-appeal" not in refusal["html"]


def test_a_renamed_player_keeps_the_seat(serve, tmp_path):
    served = serve(save=tmp_path / "game.toml")
    seat = served.path("Ann")
    assert served.send("Ann", "set ann.name Anna")["changed"]
    assert served.path("Anna") == seat and served.send("Anna", "play scout")["changed"]
    served.stop()
    table = Table.open(tmp_path / "game.toml")
    assert table.send("set anna.name Zoe").accepted
    assert serve(table).path("Zoe") == seat


def test_an_opponent_that_the_rules_play_has_no_seat(serve):
    served = serve("tiny-epic-galaxies", ["Ann"], edition="retail")
    page = served.http.get(served.path("join")).text
    assert 'value="Ann"' in page and "Rogue" not in page
    assert sit_down(served, served.http, "Rogue") == served.path("join")
    assert served.send("Ann", "set Ann.name Eve")["changed"]
    assert list(served.server.addresses["seats"]) == ["Eve"]
    assert "Scan to join" not in served.frame("table")["parts"]["side"]
