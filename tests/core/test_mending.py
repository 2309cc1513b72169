"""Mending earlier lines: against fresh games, with dice, secrets and seats, and across restarts."""

import random
import shutil

import pytest

from referee import Table
from referee.games import find_game, game_ids
from support import ROOT, accepted, started, turned_down, value
from support.random_play import players_in
from support.suggestions import failing_suggestions

LINES_MENDED = 8
PLANETS = "choose maia, jakks, mared, birkomius"
TWO_TURNS = ("play 2 scout, viper", "buy explorer", "attack; end", "play 4 scout, viper; buy freighter; attack; end")


def script_of(table):
    """Each line of the log with its seat, as it would be typed."""
    return [
        (entry.seat, "; ".join(f"{it.speaker}: {it.text}".removeprefix(": ") for it in entry.commands))
        for entry in table.entries
    ]


def played_afresh(start, script):
    """The position after the script, or None if a line doesn't stand. The table is then taken back to its start."""
    lines = len(start.log)
    stood = all((start.sit(seat) if seat else start).send(line).accepted for seat, line in script)
    reached = start.position if stood else None
    start.send(f"undo to {lines}")
    return reached


def twins(game, folder):
    """A game, and the same one some lines earlier. Random play is slow in the 4X games, so they have their saves."""
    if find_game(game).phases:
        table, twin = (
            Table.open(shutil.copy(ROOT / "saves" / "format-2" / f"{game}.toml", folder / it)) for it in ("a", "b")
        )
        script = script_of(table)[-LINES_MENDED:]
        for each in (table, twin):
            accepted(each, f"undo {LINES_MENDED}")
        for seat, line in script:  # again, by the rules as they are today
            (table.sit(seat) if seat else table).send(line)
        return table, twin
    kind = players_in(find_game(game), "test_random*.py")[0]
    player = kind.at_random(3)
    for _ in range(LINES_MENDED):
        player.play_a_line(scrutiny=0)
    return player.table, kind.at_random(3).table


@pytest.mark.parametrize("game", game_ids())
def test_a_mended_game_is_the_mended_script_played_afresh(game, tmp_path):
    (table, twin), dice, mended = twins(game, tmp_path), random.Random(3), 0
    first = len(twin.log)
    script, before, log = script_of(table), table.position.saved(), table.entries
    for _ in range(12):
        verb, index = dice.choice(["amend", "insert", "strike"]), dice.randrange(first, len(script))
        line = dice.choice([*(line for _, line in script[index - 1 :][:3]), f"{table.players[0]} +1"])
        reply = table.send(f"strike {index + 1}" if verb == "strike" else f"{verb} {index + 1} {line}")
        if reply.accepted:
            new = [] if verb == "strike" else [("", line)]
            fresh = played_afresh(twin, [*script[first:index], *new, *script[index + (verb != "insert") :]])
            if not any(it.first_die is not None for entry in table.entries for it in entry.commands):
                assert fresh.saved() == table.position.saved(), reply.text
                mended += 1
            accepted(table, "undo")
        assert (table.position.saved(), table.entries) == (before, log)
    assert mended


def test_a_later_line_keeps_its_dice():
    table = started("tiny-epic-galaxies", PLANETS, "roll", "end", "roll")
    pool = value(table, "pool")
    assert pool != value(started("tiny-epic-galaxies", PLANETS, "end", "roll"), "pool")
    accepted(table, "strike 2")
    assert value(table, "pool") == pool
    accepted(table, "insert 2 dice m m m m")
    assert value(table, "pool") == pool
    assert "Allowed. It would" in accepted(table, "check strike 2").text


@pytest.mark.parametrize(
    "line", ["amend 2 roll", "insert 2 roll", "force insert 2 roll", "check insert 2 roll", "insert 2 roll d6"]
)
def test_mending_gives_no_new_roll(line):
    table = started("tiny-epic-galaxies", PLANETS, "dice m m m m", "end")
    assert "new roll" in turned_down(table, line, "refused").text


def test_force_overrules_a_later_line_and_keeps_the_turns_after_it():
    table = started("star-realms", *TWO_TURNS)
    assert "Line 2" in turned_down(table, "strike 1", "refused").text
    accepted(table, "force")
    assert "overruled acquiring" in table.log[0]
    assert "Freighter" in value(table, "bob.cards")


def test_a_line_is_not_handed_to_another_player():
    table = started("tiny-epic-galaxies", PLANETS, "end", "energy")
    assert "Ann's move, and it was Bob's" in turned_down(table, "strike 2", "refused").text


def test_mendings_are_undone_and_redone_after_a_restart(tmp_path):
    table = started("star-realms", *TWO_TURNS, save=tmp_path / "game.toml")
    seen = [(table.position.saved(), table.log)]
    for line in ("amend 2 buy cutter", "set bob.name Rob", "strike 2", "set track score", "insert 2 buy trade pod"):
        accepted(table, line)
        seen.append((table.position.saved(), table.log))
    for verb, expected in (("undo", seen[-2::-1]), ("redo", seen[1:])):
        for saved, log in expected:
            table = Table.open(table.path)
            accepted(table, verb)
            assert (table.position.saved(), table.log) == (saved, log)
    assert "<html" in table.report()


def test_a_line_mended_again_and_again_keeps_the_save_readable(tmp_path):
    table = started("star-realms", "bob -1", save=tmp_path / "game.toml")
    for amount in range(2, 20):
        accepted(table, f"amend 1 bob -{amount}")
    table = Table.open(table.path)
    accepted(table, "undo 11")
    assert value(table, "bob.authority") == 50 - 8


def test_undo_to_keeps_the_lines_as_mended():
    table = started("star-realms", *TWO_TURNS, "amend 2 buy cutter", "undo to 2")
    assert value(table, "ann.discard") == ["Cutter"]
    accepted(table, "redo 3", "undo")
    assert "Explorer" in value(table, "ann.discard")


def test_the_log_traces_what_was_mended_or_undone_across_turns():
    table = started("star-realms", *TWO_TURNS, "amend 2 buy cutter")
    assert "was: buy explorer" in accepted(table, "log").text
    text = accepted(table, "undo to 2", "attack", "log").text
    assert "(undone) round 1, Bob: play 4 scout" in text
    assert len(table.log) == 3
    assert "(undone)" not in accepted(started("star-realms", "play scout", "undo", "play viper"), "log").text


def test_a_seat_mends_only_its_own_lines():
    table = started("star-realms", *TWO_TURNS)
    ann, bob = table.sit("Ann"), table.sit("Bob")
    for line in (
        "amend 2 buy cutter",
        "strike 2",
        "insert 2 buy cutter",
        "undo to 1",
        "ann -1",
        "ann: concede",
        "skip",
    ):
        assert bob.send(line).status == "refused", line
    for line in ("finish", "set track score", "set ann.name Anna"):
        assert bob.send(line).rule == "own-seat", line
    assert ann.send("force strike 3").status == "refused"  # Bob's turn would have to be overruled
    accepted(ann, "amend 2 buy cutter")
    assert bob.send("undo").rule == "own-seat"
    accepted(ann, "undo")


def test_a_secret_stays_out_of_a_mending():
    table = started("galactic-senate", "set phase events", "seal chits", "choose production, movement, wild")
    replies = [
        table.send(line) for line in ("amend 3 choose research, empire", "log", "strike 2", "undo", "amend 3 bid")
    ]
    assert [reply.accepted for reply in replies] == [True, True, False, True, False]
    assert replies[0].secret and replies[-1].secret
    for reply in replies:
        told = reply.text.split("?")[0].lower()  # the open question names every chit
        assert not any(chit in told for chit in ("production", "movement", "research", "empire")), reply.text


def test_a_secret_figure_is_adjusted_unseen():
    table = started("galactic-tableau", "bob +7")
    assert value(table, "bob.vp") == 9
    for line in ("log", "check bob -10", "bob -10", "amend 1 bob +17", "undo", "check finish", "check set track score"):
        assert not {"7", "9", "17", "19"} & set(table.send(line).text.replace(".", " ").replace("+", " ").split()), line


@pytest.mark.parametrize("line", ["adjust ann.authority -5", "set ann.name Zed"])
def test_a_seat_neither_adjusts_nor_renames_another_player(line):
    table = started("star-realms")
    assert table.sit("Bob").send(line).status == "refused"
    accepted(table.sit("Ann"), line)


def test_adjusting_tells_a_seat_nothing_of_another_players_secret_figure():
    bob = started("galactic-tableau", "set ann.vp 7").sit("Bob")
    assert bob.send("adjust ann.vp -7").text == bob.send("adjust ann.vp -8").text


def test_a_new_name_spares_a_longer_one_that_holds_the_old():
    table = started("star-realms", "Mary Ann: concede", "set ann.name Zoe", players=("Ann", "Mary Ann", "Bob"))
    assert (table.players, table.position.state.conceded) == (["Zoe", "Mary Ann", "Bob"], ["Mary Ann"])


def test_a_seat_and_its_lines_follow_a_new_name():
    table = started("star-realms")
    ann = table.sit("Ann")
    accepted(ann, "play scout", "set ann.name Anna", "play scout", "amend 1 play viper")
    assert (ann.player, table.sit("Anna"), value(table, "combat")) == ("Anna", ann, 1)
    accepted(ann, "undo 4")
    assert ann.player == "Ann"


@pytest.mark.parametrize("example", sorted((ROOT / "saves").glob("*.toml")), ids=lambda path: path.stem)
def test_a_new_name_replaces_the_old_one_everywhere(example, tmp_path):
    table = Table.open(shutil.copy(example, tmp_path))
    old, before = table.players[0], table.position.state
    accepted(table, f"set {old}.name Zoë Q")
    assert old not in repr(table.position.state) + accepted(table, "show").text
    accepted(table, f"set zoe q.name {old}")
    assert table.position.state == before


def test_a_player_called_like_a_planet_is_renamed_alone():
    table = started("tiny-epic-galaxies", PLANETS, "orbit maia", "set maia.name Maya", players=("Maia", "Bob"))
    assert (value(table, "turn"), value(table, "maya.orbits")) == ("Maya", ["Maia at 0"])
    turned_down(table, "set maya.name bob", "invalid")


@pytest.mark.parametrize("example", sorted((ROOT / "saves").glob("*.toml")), ids=lambda path: path.stem)
def test_any_game_drops_to_scores_and_comes_back(example, tmp_path):
    table = Table.open(shutil.copy(example, tmp_path))
    before = table.position.saved()
    accepted(table, "set track score", f"{table.players[0]} +1")
    table = Table.open(table.path)
    assert value(table, "track") == "score"
    accepted(table, "undo 2")
    assert table.position.saved() == before


def test_the_scores_are_carried_over():
    table = started("galactic-tableau", "set ann.tableau ark, corvee")
    score = value(table, "ann.score")
    accepted(table, "set track score")
    assert value(table, "ann.vp") + value(table, "ann.build") == score > 1


def test_lines_of_format_1_are_played_again_only_where_they_can_be(tmp_path):
    table = Table.open(shutil.copy(ROOT / "saves" / "format-1" / "star-realms.toml", tmp_path))
    authority = value(table, f"{table.players[0]}.authority")
    accepted(table, f"insert 1 {table.players[0]} +5")
    assert value(table, f"{table.players[0]}.authority") == authority + 5
    table = Table.open(shutil.copy(ROOT / "saves" / "format-1" / "galactic-senate.toml", tmp_path))
    text = turned_down(table, "insert 1 note early", "refused").text
    assert "format 1" in text
    assert "`adjust" in text


def test_adjusting_a_tableau_leaves_its_other_cards_alone():
    table = started("galactic-tableau", "set ann.tableau ark", "set ann.slipped ark", "set ann.ark 2")
    accepted(table, "adjust ann.tableau +corvee")
    assert (value(table, "ann.slipped"), value(table, "ann.ark"), len(value(table, "ann.tableau"))) == (
        ["The Ark"],
        2,
        2,
    )


def test_loose_dice_are_their_own():
    table = started("tiny-epic-galaxies", PLANETS)
    first = accepted(table, "roll 20d6").text
    assert accepted(table, "undo", "roll 20d6").text == first != accepted(table, "roll 20d6").text
    accepted(table, "roll")
    assert value(table, "pool") == value(started("tiny-epic-galaxies", PLANETS, "roll"), "pool")
    turned_down(table, "roll 101d6", "invalid")


@pytest.mark.parametrize("game", game_ids())
def test_anybody_may_be_drawn_to_start(game):
    tables = [Table.new(game, ["Ann", "Bob"], seed=seed, options={"first": "random"}) for seed in range(6)]
    assert {table.active for table in tables} == {"Ann", "Bob"}
    assert f"falls on {tables[0].active}" in tables[0].opening().text


@pytest.mark.parametrize("player", [None, "Bob"])
def test_mendings_are_built_by_steps(player):
    table, dice = started("star-realms", *TWO_TURNS), random.Random(1)
    seat = table.sit(player) if player else table.host
    words = [option.text for option in seat.mending().options]
    assert {"undo", "amend", "insert", "strike", "adjust", "concede"} <= set(words)
    for text in set(words) - {"amend", "insert"}:
        while not (step := seat.next(text)).complete:
            text = dice.choice(step.options).text
        accepted(seat, f"check {text}")
    assert [it.label for it in seat.next("amend").options] == (["4"] if player else ["4", "3", "2", "1"])
    assert ("amend 2 buy Cutter" in [it.text for it in seat.next("amend 2 buy").options]) == (not player)


def test_tab_and_taps_go_on_at_an_earlier_line():
    table = started("star-realms", *TWO_TURNS)
    assert list(table.host.completions("amend 2 buy cu").words) == ["Cutter"]
    pad = table.sit("Ann").taps("amend 2 buy Cutter")
    assert pad.complete
    assert not pad.ready


def test_teams_and_command_decks_stay_with_their_players_whoever_starts():
    for track in ("full", "score"):
        options = {"format": "hydra", "first": "dee", "track": track}
        assert Table.new("star-realms", ["Ann", "Bob", "Cy", "Dee"], options=options).players == [
            "Dee",
            "Cy",
            "Ann",
            "Bob",
        ]
    plain, turned = (started("star-realms", options={"commanders": "union,none", "first": it}) for it in ("ann", "bob"))
    assert (turned.active, value(turned, "ann.cards")) == ("Bob", value(plain, "ann.cards"))


def test_a_team_game_drops_to_scores_as_a_team_game():
    table = started(
        "star-realms", "set track score", "cy -5", players=("Ann", "Bob", "Cy", "Dee"), options={"format": "hydra"}
    )
    assert value(table, "dee.authority") == value(table, "ann.authority") - 5


@pytest.mark.parametrize(
    "line", ["bob play scout", "ann play scout", "bob nonsense", "set ann.hand +9", "set bob.authority -3"]
)
def test_a_line_that_is_offered_in_place_of_another_stands(line):
    table = started("star-realms")
    assert not failing_suggestions(table.host, table.send(line))
