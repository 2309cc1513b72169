"""What must hold for each game. A new game joins by existing."""

import ast
import random
import shutil

import pytest

from referee import Table
from referee.games import find_game, game_ids
from referee.language.keys import fields_of
from referee.render.text import layout
from referee.rules.questions import look_up, rulebook
from support import ROOT, accepted, command, started
from support.mangling import try_a_mangled_save
from support.questions import score

# Calls that take a rule id, and which argument it is.
RULE_ARGUMENT = {"require": 1, "insist": 1, "Refused": 0, "Term": 2, "Choice": 2, "Confirm": 2, "Roll": 2}
RULE_ARGUMENT |= {"numbered_dice": 2}


@pytest.fixture(params=game_ids())
def game(request):
    return find_game(request.param)


def rule_ids_in(folders):
    for file in (file for folder in folders for file in folder.rglob("*.py")):
        for call in (node for node in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(node, ast.Call)):
            place = RULE_ARGUMENT.get(getattr(call.func, "attr", getattr(call.func, "id", "")))
            if place is not None and place < len(call.args) and isinstance(call.args[place], ast.Constant):
                yield call.args[place].value


def test_every_rule_that_is_cited_has_an_entry(game):
    package = ROOT / "referee"
    cited = set(rule_ids_in([package / "engine", package / "common", package / "games" / game.id.replace("-", "_")]))
    cited |= {path.rule for path in game.paths} | {other for entry in rulebook(game).entries for other in entry.see}
    assert cited - rulebook(game).by_id.keys() == set()


def test_each_entry_is_found_first_by_its_own_id(game):
    for entry in rulebook(game).entries:
        assert rulebook(game).search(entry.id)[0] is entry, f"{entry.id} is not unique"
        assert entry.text and entry.title and entry.section


@pytest.mark.parametrize(
    "question", ['"', "AND OR NOT", "a* NEAR(b", "title:x", "🎲", "\x00", "ﾞ", "x " * 3000, "'; --"]
)
def test_any_text_is_a_safe_question(game, question):
    assert look_up(game, question).status == "ok"


def test_every_setter_belongs_to_a_path(game):
    assert game.setters.keys() <= {path.pattern for path in game.paths}


def test_help_names_every_verb_and_path(game):
    table = started(game.id)
    listed, paths = accepted(table, "help all").text, accepted(table, "help paths").text
    assert [verb.word for verb in game.verbs if f"\n  {verb.word} " not in f"\n{listed}"] == []
    assert [verb.usage for verb in game.verbs if verb.usage not in accepted(table, f"help {verb.word}").text] == []
    assert [path.pattern for group in game.path_groups for path in group.declared if path.pattern not in paths] == []


def test_the_commands_list_every_option_and_sum(game):
    options = command("games")[1]
    assert [name for name in fields_of(game.options) if f"  {name}=" not in options] == []
    assert [it.name for it in game.calculators if f"{it.family} {it.name}" not in command(it.family, game.id)[1]] == []


def test_a_newcomer_learns_at_once_how_to_play(game):
    table = started(game.id)
    for text in (table.opening().text.lower(), accepted(table, "help").text.lower()):
        assert [way for way in ("say ", "question", "phones") if way not in text] == []


@pytest.mark.parametrize("example", sorted((ROOT / "saves").rglob("*.toml")), ids=lambda path: path.stem)
def test_a_kept_save_opens_and_undoes_to_its_start(example, tmp_path):
    table = Table.open(shutil.copy(example, tmp_path))
    lines, shown = len(table.log), accepted(table, "show").text
    assert "no longer fits" not in shown
    accepted(table, f"undo {lines}")
    assert accepted(table, "get round").value == 1
    assert accepted(table, f"redo {lines}", "show").text == shown


@pytest.mark.parametrize("example", sorted((ROOT / "saves").glob("*.toml")), ids=lambda path: path.stem)
def test_a_mangled_save_is_turned_down_or_plays(example):
    slips = random.Random(1)
    assert {try_a_mangled_save(example, slips) for _ in range(30)} == {True, False}


def test_look_ups_keep_their_figures_on_held_out_questions(game):
    """docs/rules.md has the figures. They must stay above our bar."""
    found = score(rulebook(game), game.id, "held-out")
    assert found.first >= 0.8
    assert found.among_three >= 0.93
    assert found.unanswered > found.off_topic / 2


def test_look_ups_keep_settling_the_questions_of_the_rounds(game):
    found = score(rulebook(game), game.id, "rounds")
    assert found.first >= 0.9, found.misses


def test_a_turn_is_summed_up_on_one_screen(game):
    reply = look_up(game, "turn")
    assert reply.hits[0].id == "turn"
    assert len(list(layout(reply.blocks, 80))) <= 22
