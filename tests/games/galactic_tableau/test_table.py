"""What the table is told, what it is not told, and what it may do to the save."""

import random

import pytest

from referee import Table
from referee.engine.position import Position
from referee.errors import BadFile
from referee.games.galactic_tableau.cards import CARDS
from referee.render.text import layout
from support import accepted, started, value

GAME = "galactic-tableau"


@pytest.mark.parametrize(
    ("prices", "note", "other"),
    [
        ("printed", "sells for 8$ and costs 4$ to build", "swapped"),
        ("swapped", "sells for 4$ and costs 8$ to", "printed"),
    ],
)
def test_a_new_game_names_one_cards_figures_and_its_examples_work(prices, note, other):
    table = started(GAME, options={"prices": prices})
    text = table.opening().text
    assert f"Bubble Economy {note}" in text
    assert f"prices={other}" in text
    examples = [line for line in text.split("`")[1::2] if line.startswith("I ")]
    assert len(examples) == 2
    accepted(table, examples[0], "end", examples[1], "end")


LOOKS = ["show", "show ann", "log", "moves", "why ann.vp", "why ann.score", "calc score", "check use joint"]


def replies_with_37_vps(**options):
    table = started(GAME, "set ann.tableau joint, colony planet", options=options)
    lines = ["set ann.vp 37", *LOOKS, "use colony planet", "moves", "choose 99", "choose 1", "undo", "redo"]
    return [table.send(line).text for line in lines] + [table.status()], table


def test_vp_piles_are_hidden_from_all_but_get():
    texts, table = replies_with_37_vps()
    assert [text for text in texts if any(str(secret) in text for secret in (36, 37, 38, 44, 45))] == []
    assert "Ann's VP pile +1" in "".join(texts)
    assert value(table, "ann.vp") == 36


def test_the_option_opens_them():
    texts, _ = replies_with_37_vps(vp="open")
    assert "37 VP, score 45" in texts[1]


def test_the_end_opens_them():
    table = started(GAME, "set ann.vp 37", "set exhausted yes", "research; end")
    assert "37 VP" in accepted(table, "show").text


@pytest.mark.parametrize("line", ["calc pay cost=3 hand=theocracy", "research; calc pay cost=3 hand=theocracy, 3 ark"])
def test_a_typed_hand_is_secret(tmp_path, line):
    table = started(GAME, save=tmp_path / "game.toml")
    assert table.send(line).secret
    accepted(table, "calc pay cost=3 hand=theocracy; research")
    assert "theocracy" not in (table.path.read_text() + accepted(table, "why").text).lower()


def test_a_full_table_fits_the_screen():
    table = started(GAME, players=("Ann", "Bob", "Cy", "Dee"), options={"vp": "open"})
    for seat, name in enumerate(table.players):
        accepted(table, f"set {name}.tableau {', '.join(list(CARDS)[8 * seat : 8 * seat + 8])}")
    for line in ("show", "show ann", "show cards"):
        assert max(len(row.text) for row in layout(accepted(table, line).blocks, 80)) <= 80
    assert len(list(layout(accepted(table, "show").blocks, 80))) <= 23


@pytest.mark.parametrize(
    ("old", "new", "key"),
    [
        ('name = "The Ark"', 'name = "The Arc"', r"tableau\[0\].name"),
        ('name = "The Ark"', 'name = "The Ark", named = "The Ark"', r"tableau\[0\].named"),
        ('name = "The Ark"', 'name = "The Ark", offered = true', r"tableau\[0\].offered"),
        ('name = "The Ark"', 'name = "Theocracy", holds = 2', r"tableau\[0\].holds"),
        ("discard = 0", "discard = 70", "the game has 80"),
        ("discard = 0", 'discard = 0\ncomplete = "Zed"', "complete"),
        ('player = "Ann"', 'player = "Zed"', "turn.player"),
    ],
)
def test_a_spoilt_save_names_the_key(tmp_path, old, new, key):
    path = started(GAME, "set ann.tableau ark", save=tmp_path / "game.toml").path
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))
    with pytest.raises(BadFile, match=key):
        Table.open(path)


def wild_line(dice, table):
    name, card, other = dice.choice(table.players), *dice.sample(sorted(CARDS), 2)
    own = dice.choice(table.position.state.player(name).cards or [card])
    target = dice.choice(["", "", ", 1", ", back", ", none", f", {own}", f", {dice.choice(table.players)}"])
    return dice.choice(
        [
            f"set {name}.tableau {', '.join(dice.sample(sorted(CARDS), 7))}",
            f"set {name}.{dice.choice(['hand', 'vp', 'ark'])} {dice.choice([0, 0, 1, 5, 25])}",
            f"set {name}.{dice.choice(['slipped', 'named'])} {own}",
            f"set {dice.choice(['deck', 'discard'])} {dice.randrange(3)}",
            f"set active {name}",
            f"force {dice.choice(['research', 'end', 'no', f'choose {own}', f'build {card} sell {other}'])}",
            *[f"force {name}: use {own}{target}"] * 3,
        ]
    )


@pytest.mark.parametrize("seed", range(3))
def test_corrections_and_overrulings_leave_a_game_that_loads_and_goes_on(seed):
    dice, table = random.Random(seed), started(GAME, players=("Ann", "Bob", "Cy"))
    for _ in range(100):
        moves = accepted(table, "moves").value
        assert moves or value(table, "winners"), table.log[-5:]
        table.send(dice.choice(moves) if moves and dice.random() < 0.4 else wild_line(dice, table))
        saved = table.position.saved()
        assert Position.load(table.position.game, 1, saved).saved() == saved, table.log[-5:]
        assert value(table, "deck") >= 0
