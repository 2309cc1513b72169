"""Sealed entry, on a tiny game that is one auction."""

import pytest

from referee import Table
from referee.engine.game import Game
from referee.engine.position import Position
from referee.engine.sealing import Sealed, opened
from referee.engine.state import GameState, Record, Seat
from referee.engine.verbs import Verbs
from referee.language.slots import Number
from referee.preview import preview
from referee.record import GameRecord
from support import accepted, started

PURSE = 500
verbs = Verbs()


class Hall(GameState[Seat], kw_only=True):
    price: int = 0


@verbs.add("auction", "sells the lot")
def auction(play):
    def check(bid):
        play.require(bid <= PURSE, "paths", "That is more than the purse.")

    settings = {"form": "A number", "options": ["0"], "samples": True, "check": check}
    bids = opened(play, [Sealed(name, "Your bid?", "paths", Number(), **settings) for name in play.state.names])
    play.state.price = max(bids.values())
    play.say(", ".join(f"{name} {bid}" for name, bid in bids.items()))


@verbs.add("leave", "does nothing")
def leave(play):
    play.say("Gone.")


class Auction(Game[Hall]):
    id, title, seats, state_type, options, verbs, path_groups = "hall", "Hall", range(2, 4), Hall, Record, verbs, []
    introduce = things = winners = show = staticmethod(lambda *_: [])
    restore = staticmethod(lambda _: None)
    turn = phase = standing = staticmethod(lambda state: "Ann")
    scores = staticmethod(lambda state: f"price {state.price}")
    figures = staticmethod(lambda state: {"price": state.price})
    set_up = staticmethod(lambda names, _: Hall(players=list(map(Seat, names))))


def test_entries_are_revealed_together():
    table = started(Auction(), "auction", players=("Ann", "Bob", "Cy"))
    assert [accepted(table, bid).secret for bid in ("417", "choose 23")] == [True, True]
    assert "Ann 417, Bob 23, Cy 5" in accepted(table, "5").text
    assert table.position.state.price == 417
    assert not any("417" in line for line in table.log)


def test_nothing_tells_an_entry_before_the_last_is_in():
    table = started(Auction(), "auction")
    looks = ("417", "moves", "help", "show", "log", "check 1", "check choose 1; leave", "undo", "redo")
    seen = [accepted(table, line).text for line in looks]
    seen += [table.status(), table.opening().text, preview(table.draft(), "1").text]
    assert "417" not in "\n".join(seen)
    assert table.position.active == "Bob"


@pytest.mark.parametrize(("line", "status"), [("617", "refused"), ("617x", "invalid"), ("choose -617", "invalid")])
def test_a_bad_entry_is_not_quoted_and_is_asked_again(line, status):
    table = started(Auction(), "auction")
    reply = table.send(line)
    assert (reply.status, table.position.active) == (status, "Ann")
    assert "617" not in reply.text


def test_a_waived_rule_is_told_only_with_the_entry():
    table = started(Auction(), "auction", options={"lenient": "yes"})
    assert "purse" not in accepted(table, "617").text + table.log[-1]
    assert "more than the purse" in accepted(table, "1").text


def test_entries_outlast_a_restart():
    position = started(Auction(), "auction", "417").position
    table = Table(GameRecord(Position.load(position.game, 1, position.saved()), None))
    assert "Ann 417, Bob 1" in accepted(table, "1").text


def test_forcing_an_action_drops_the_entries_unseen():
    table = started(Auction(), "auction", "417")
    assert table.send("leave").rule == "open-question"
    assert "417" not in accepted(table, "force").text
    assert (table.position.question, table.position.state.price) == (None, 0)
