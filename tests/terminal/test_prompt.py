"""The prompt in a real pseudo-terminal of 80 by 24."""

import re

import pyte
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from referee import Table
from referee_cli import recent_games
from referee_cli.prompt import TablePrompt
from support import command, command_json, value
from support.terminal import BACKSPACE, CTRL_C, CTRL_D, CTRL_T, RIGHT, TAB, UP, Terminal


def test_completion_the_status_bar_and_history_across_restarts():
    command("new", "realms", "Ann", "Bob", "--save", "game.toml")
    terminal = Terminal("play")
    terminal.sees("Ann to act | round 1, main | Ann 50, Bob 50")
    terminal.types("nonsense", at="Ann>")
    terminal.types(CTRL_C, at="Ann> nonsense")
    terminal.types("play vi" + TAB, at="Ann>    ")
    terminal.types("; attack\r", at="play Viper")
    terminal.sees("| Ann 50, Bob 49")
    terminal.leaves()

    terminal = Terminal()
    terminal.sees("| Ann 50, Bob 49")
    terminal.types(UP, at="Ann>")
    terminal.types("\r", at="play Viper; attack")
    terminal.sees("| Ann 50, Bob 48")
    terminal.leaves()
    assert value(Table.open("game.toml"), "bob.authority") == 48


def test_referee_alone_walks_through_a_new_game():
    terminal = Terminal()
    terminal.types("realms\r", at="A number or a name")
    terminal.types("\r", at="Enter for 1")
    terminal.types("Ann\r", at="Players")
    terminal.sees("takes 2 to 6 players")
    terminal.types("Ann, Mary Lou\r", at="Players")
    terminal.types("draws\r", at="Enter to start")
    terminal.types("2\r", at="A number or a name:  ")
    terminal.types("\r", at="Enter to start:  ")
    terminal.sees("[ ]  Ann draws 3 cards and starts. Mary Lou draws 5")
    terminal.leaves()
    assert command_json("do", "get draws")["value"] == "manual"


def test_a_line_is_checked_as_it_is_typed_and_comes_back_if_turned_down_or_undone():
    command("new", "realms", "Ann", "Bob")
    terminal = Terminal("play")
    terminal.types("play 2 scout; buy ram", at="Ann>")
    terminal.sees("no: Buying Ram needs 3 Trade")
    terminal.types("\r", at="buy ram")
    terminal.sees("Nothing changed")
    terminal.types(RIGHT + 3 * BACKSPACE + "cutter", at="buy ram")
    terminal.sees("ok: Ann's cards in play: add 2 Scout")
    terminal.types("\r", at="buy cutter")
    terminal.types("undo\r", at="Ann>    ")
    terminal.sees("Taken back")
    terminal.types("note replaced\r", at="Ann> play 2 scout; buy cutter")
    terminal.leaves()
    assert command_json("do", "log")["value"] == ["round 1, Ann: note replaced"]


def test_secrets_leave_nothing_on_the_screen_or_in_the_history(home):
    command("new", "tableau", "Ann", "Bob")
    terminal = Terminal("play")
    terminal.types(CTRL_T + "set bob.vp 17", at="Ann>")
    terminal.types("\r", at="Ann (hidden)> *************")
    terminal.types("set ann.vp 19\r", at="Ann>    ")
    terminal.sees("ann.vp is set")
    terminal.types("peek ann\r", at="Ann>    ")
    terminal.sees("Any key clears this")
    terminal.types("\r", at="")
    terminal.sees("Shown and cleared")
    terminal.leaves()
    first_screen = re.sub(rb"\x1b\[\?1049h.*?\x1b\[\?1049l", b"", terminal.output, flags=re.DOTALL)
    screen = pyte.Screen(80, 200)
    pyte.ByteStream(screen).feed(first_screen)
    assert re.search(rb"ann.vp +19", terminal.output)
    assert not re.search("17|19", "".join(screen.display))
    assert re.findall(r"^\+(.*)", (home / "history-galactic-tableau").read_text(), re.MULTILINE) == ["peek ann"]


def test_a_line_is_masked_before_its_secret_is_drawn():
    command("new", "senate", "Ann", "Bob")
    terminal = Terminal("play")
    terminal.types("home Terra Sol ocean f=", at="Ann>")
    terminal.types("731", at="Ann> home Terra Sol ocean f=")
    terminal.types("\r", at="Ann (hidden)> " + "*" * 26)
    terminal.types("note hello\r", at="Ann>    ")
    terminal.sees("Ann> note hello")
    terminal.leaves()
    assert b"f=7" not in terminal.output


def test_a_pasted_quit_leaves_after_the_lines_before_it():
    command("new", "realms", "Ann", "Bob")
    terminal = Terminal("play")
    terminal.types("\x1b[200~play scout\nquit\nplay viper\x1b[201~\r", at="Ann>")
    terminal.sees("goes on with it")
    assert command_json("do", "log")["value"] == ["round 1, Ann: play scout"]


def test_ctrl_c_stops_a_long_line_and_stays_at_the_table(monkeypatch, capsys):
    command("new", "realms", "Ann", "Bob")
    table = recent_games.open_table(None)

    def send(line):
        if line == "odds hand":
            raise KeyboardInterrupt
        return Table.send(table, line)

    monkeypatch.setattr(table, "send", send)
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("odds hand\rplay scout\r" + CTRL_D)
        TablePrompt(table).run()
    assert "Stopped" in capsys.readouterr().out
    assert value(table, "trade") == 1


def test_the_walk_through_starts_from_the_options_given():
    terminal = Terminal("new", "-o", "track=full", "-o", "draws=manual")
    terminal.types("realms\r", at="A number or a name")
    terminal.types("Ann Bob\r", at="Players")
    terminal.types("\r", at="Enter to start")
    terminal.leaves()
    assert command_json("do", "get draws")["value"] == "manual"


def test_many_options_come_a_screen_at_a_time():
    terminal = Terminal("new")
    terminal.types("stern\r", at="A number or a name")
    terminal.types("\r", at="Enter for 1")
    terminal.types("Ann Bob\r", at="Players")
    terminal.sees("`more` for more")
    assert "start-account=" not in "".join(terminal.screen.display)
    terminal.types("more\r", at="Enter to start")
    terminal.sees("start-account=")
    terminal.types("vp = 7\r", at="Enter to start:  ")
    terminal.sees("vp=7")
    terminal.types("\r", at="Enter to start:  ")
    terminal.leaves()
    assert "7 points win" in command_json("do", "show")["text"]


def test_the_key_that_clears_a_secret_begins_the_next_line():
    command("new", "tableau", "Ann", "Bob")
    terminal = Terminal("play")
    terminal.types("peek ann\r", at="Ann>")
    terminal.sees("Any key clears this")
    terminal.types("note hello\r", at="")
    terminal.sees("Ann> note hello")
    terminal.leaves()
    assert command_json("do", "log")["value"] == ["round 1, Ann: note hello"]


def test_a_dumb_terminal_glues_no_lines_and_keeps_no_secret_on_the_screen():
    command("new", "stern", "Ann", "Bob")
    command("do", "set ann.awe 999")
    terminal = Terminal("play", kind="dumb")
    terminal.types("note pizza\r", at="Ann>    ")
    terminal.sees("Ann> note pizza")
    terminal.types("undo\r", at="Ann>    ")
    terminal.sees("Taken back")
    terminal.types("note pastx" + BACKSPACE + "a\r", at="Ann>    ")
    terminal.types("seal bids ann, bob\r", at="Ann>    ")
    terminal.types("731", at="Ann (hidden)>")
    terminal.types("\r", at="Ann (hidden)> ***")
    terminal.types(CTRL_D, at="Bob (hidden)>")
    terminal.sees("goes on with it")
    assert b"731" not in terminal.output
    assert b"\x1b" not in terminal.output
    assert command_json("do", "log")["value"][1] == "round 1, Ann: note pasta"


def test_a_dumb_terminal_shows_a_secret_on_a_row_that_it_wipes():
    command("new", "tableau", "Ann", "Bob")
    command("do", "set ann.vp 19")
    terminal = Terminal("play", kind="dumb")
    terminal.types("get ann.vp\r", at="Ann>")
    terminal.types("\r", at="19")
    terminal.sees("Shown and cleared")
    assert "19" not in "".join(terminal.screen.display)
    terminal.leaves()


def test_the_walk_through_asks_which_edition_is_on_the_table():
    terminal = Terminal("new")
    terminal.types("epic\r", at="A number or a name")
    terminal.types("\r", at="Enter for 1")
    terminal.sees("Which edition")
    terminal.types("2\r", at="A number or a name:  ")
    terminal.types("Ann Bob Cy Dee Eve\r", at="Players")
    terminal.types("\r", at="Enter to start")
    terminal.sees("Which 6 planets")
    terminal.leaves()
    assert command_json("do", "get edition")["value"] == "retail"
