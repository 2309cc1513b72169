"""Dice, offers and secrets, on a tiny game that touches no core file."""

import pytest

from referee import Table
from referee.blocks import Line
from referee.engine.game import Game
from referee.engine.paths import Paths
from referee.engine.position import Position
from referee.engine.questions import Confirm, numbered_dice
from referee.engine.state import GameState, Record, Seat
from referee.engine.verbs import Verbs
from referee.language.slots import Number
from referee.record import GameRecord
from support import accepted, started, value


class Racer(Seat):
    steps: int = 0
    bet: int = 0


class Track(GameState[Racer], kw_only=True):
    pass


verbs, paths = Verbs(), Paths()
paths.field("PLAYER.steps", "steps run", "paths", Number())
paths.field("PLAYER.bet", "a secret", "paths", Number(), secret=lambda _: True)


@verbs.add("sprint", "rolls two dice, then perhaps a third")
def sprint(play):
    racer = play.state.players[0]
    first = play.ask(numbered_dice(racer.name, "Roll two.", "dice", 2))
    racer.steps += sum(first)
    if play.ask(Confirm(racer.name, "Once more?", "dice")):
        more = play.ask(numbered_dice(racer.name, "Roll one.", "dice", 1))
        racer.steps += sum(more)


@verbs.add("wager N", "bets in secret", "aside", secret=True, n=Number())
def wager(play, n):
    play.state.players[0].bet = n


class Race(Game[Track]):
    id, title, seats, state_type, options, verbs, path_groups = (
        "race",
        "Race",
        range(2, 3),
        Track,
        Record,
        verbs,
        [paths],
    )
    introduce = things = staticmethod(lambda state: [])
    restore = staticmethod(lambda state: None)
    turn = staticmethod(lambda state: state.names[0])
    phase = scores = standing = staticmethod(lambda state: "running")
    winners = staticmethod(lambda state: [racer.name for racer in state.players if racer.steps >= 100])
    figures = staticmethod(lambda state: {racer.name: racer.steps for racer in state.players})
    show = staticmethod(lambda state, thing: [Line("running")])
    set_up = staticmethod(lambda names, options: Track(players=[Racer(name) for name in names]))


@pytest.fixture
def table():
    return started(Race(), "sprint")


def test_too_few_dice_leave_the_rest_asked_and_spare_ones_carry_on(table):
    assert "1 more die" in accepted(table, "dice 6").text
    accepted(table, "dice 2 5", "yes")
    assert (value(table, "ann.steps"), table.position.question) == (13, None)


def test_spare_dice_do_not_outlive_their_action(table):
    assert "not needed: 5" in accepted(table, "dice 6 2 5; no").text
    assert accepted(table, "sprint; dice 1").status == "asks"
    assert value(table, "ann.steps") == 8


@pytest.mark.parametrize(
    ("line", "rule"),
    [("dice 7 1", "dice"), ("sprint", "open-question"), ("yes", "open-question"), ("bob: roll", "out-of-turn")],
)
def test_a_required_question_stays(table, line, rule):
    assert table.send(line).rule == rule


def test_the_next_action_declines_an_optional_question(table):
    assert "declines" in accepted(table, "dice 1 1", "sprint").text
    assert table.position.question.text == "Roll two."


def test_the_referees_dice_repeat_after_undo_and_check_hides_them(table):
    assert not any(map(str.isdigit, accepted(table, "check roll").text))
    rolled = accepted(table, "roll").text
    assert "rolled" in table.log[-1]
    accepted(table, "undo")
    table = Table(GameRecord(Position.load(Race(), 1, table.position.saved()), None))
    assert accepted(table, "roll").text == rolled
    assert len({accepted(started(Race(), "sprint", seed=seed), "roll").text for seed in range(9)}) > 3


def test_a_correction_inside_a_question_counts(table):
    accepted(table, "set ann.steps 50", "dice 1 2")
    assert value(table, "ann.steps") == 53


def test_a_correction_that_ends_the_game_drops_the_question(table):
    assert accepted(table, "set bob.steps 100").status == "ok"


def test_a_secret_correction_is_not_told_by_its_size():
    table = started("galactic-tableau")
    assert not any("7" in accepted(table, line).text for line in ("check set bob.vp 9", "set bob.vp 9", "undo"))


def test_a_secret_shows_only_to_get(table):
    replies = [accepted(table, line) for line in ("wager 777", "set ann.bet 778", "check wager 779")]
    assert all(reply.secret for reply in replies)
    replies += [accepted(table, line) for line in ("log", "why ann.bet", "undo", "redo")]
    assert not any("77" in reply.text for reply in replies)
    assert value(table, "ann.bet") == 778
