"""A secret stays one even in a line that is turned down before it is reached."""

import pytest

from referee.preview import preview
from support import command, started


@pytest.mark.parametrize(
    ("game", "line"),
    [
        ("senate", "end; research laser 3"),
        ("senate", "dance; force bob: resea laser 3"),
        ("senate", "zed: research laser 3"),
        ("senate", "reserch laser 3"),
        ("senate", "end; home Terra Sol gaia f=3"),
        ("tableau", "yes; check set ann.vp 17"),
        ("tableau", "yes; calc pay hand=3"),
    ],
)
def test_an_unread_secret_marks_the_line(game, line):
    table = started(game)
    assert preview(table.draft(), line).secret
    reply = table.send(line)
    assert (reply.accepted, reply.secret) == (False, True)


@pytest.mark.parametrize("line", ["end", "end; set round 2", "reserch", "end; note so; research laser 3", "dance now"])
def test_other_lines_are_not_marked(line):
    reply = started("senate").send(line)
    assert (reply.accepted, reply.secret) == (False, False)


@pytest.mark.parametrize("line", ["end; research laser 3", "research laser 3"])
def test_the_last_answer_is_kept_without_its_secret(home, line):
    command("new", "senate", "Ann", "Bob")
    assert command("do", line)[0] == 1
    assert b"laser" not in (home / "last-answer").read_bytes()


def test_a_check_does_not_make_the_refused_line_before_it_public():
    table = started("senate")
    table.send("research laser 3")
    table.send("check end")
    assert (table.host.memory.refused, table.host.memory.secret) == ("research laser 3", True)


@pytest.mark.parametrize("line", ["check get ann.vp", "check peek ann", "check show; get ann.vp"])
def test_check_shows_no_secret(line):
    reply = started("tableau", "set ann.vp 17").send(line)
    assert (reply.status, reply.value, "17" in reply.text) == ("ok", None, False)


def test_undoing_a_recounted_secret_does_not_tell_its_size():
    table = started("tableau", "recount ann")
    while not table.position.question.secret:
        table.send("y")
    table.send("7")
    assert table.log[-1].endswith("[a correction of a secret]")
    assert "Make the table match" not in table.send("undo").text
