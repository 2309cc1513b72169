"""A line that waits for a question, on a tiny game in which a toll is asked for once."""

from referee.blocks import Line
from referee.engine.game import Game
from referee.engine.questions import Question
from referee.engine.state import GameState, Record, Seat
from referee.engine.verbs import Verbs
from referee.language.slots import Number
from support import accepted, started


class Road(GameState[Seat], kw_only=True):
    toll: int | None = None
    purse: int = 5


class Toll(Question):
    def is_open(self, play):
        return play.state.toll is None

    def hear(self, play, command):
        return False

    def declined(self, play):
        play.give_up()

    def answers(self, play):
        return []


verbs = Verbs()


@verbs.add("toll N", "names the toll", "aside", n=Number())
def toll(play, n):
    play.state.toll = n


@verbs.add("cross", "pays the toll")
def cross(play):
    play.ask(Toll("Ann", "What is the toll?", "paths"))
    play.require(play.state.purse >= play.state.toll, "paths", "Too dear.")
    play.state.purse -= play.state.toll


@verbs.add("earn N", "fills the purse", n=Number())
def earn(play, n):
    play.state.purse += n


class Bridge(Game[Road]):
    id, title, seats, state_type, options, verbs, path_groups = "bridge", "Bridge", range(2, 3), Road, Record, verbs, []
    corrections = ("set", "toll")
    introduce = things = winners = staticmethod(lambda state: [])
    restore = show = staticmethod(lambda *_: None)
    turn = phase = scores = standing = staticmethod(lambda state: "Ann")
    figures = staticmethod(lambda state: {})
    set_up = staticmethod(lambda names, _: Road(players=list(map(Seat, names))))
    holds_line = staticmethod(lambda question: True)
    outlook = staticmethod(lambda state: [Line("The far bank is near.")])
    redacted = staticmethod(lambda state, command: "(some)" if command.verb == "earn" else command.arguments)


def purse(table):
    return table.position.state.purse


def test_the_rest_of_a_line_waits_and_is_played_once():
    table = started(Bridge(), "cross; cross; earn 10")
    assert purse(table) == 5
    accepted(table, "toll 2", "toll 1")
    assert purse(table) == 11
    accepted(table, "undo 2", "toll 1")
    assert purse(table) == 13


def test_a_later_line_does_not_wait():
    reply = started(Bridge(), "cross").send("earn 1")
    assert (reply.status, reply.rule) == ("refused", "open-question")


def test_the_answer_stands_when_the_held_line_falls():
    for line, left in (("cross; earn 1", 5), ("earn 1; cross; cross", 0)):
        table = started(Bridge(), line)
        assert "dropped" in accepted(table, "toll 6").text
        assert (table.position.state.toll, purse(table), table.position.question) == (6, left, None)


def test_forcing_another_action_gives_the_line_up():
    table = started(Bridge(), "cross; cross", "force earn 1")
    assert (purse(table), table.position.question) == (6, None)


def test_a_game_redacts_its_log_and_adds_to_moves():
    table = started(Bridge())
    assert accepted(table, "earn 7").secret
    assert table.log == ["round 1, Ann: earn (some)"]
    assert "far bank" in accepted(table, "moves").text
