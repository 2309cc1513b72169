"""`define`, `keep` and the check of a save, for effects, prices, icons and blueprints."""

from pathlib import Path

import pytest

from referee import Invalid, Table
from referee.games.sternenkinder.effects.kinds import KINDS
from support import accepted, started

LINES = (
    "define rich vein = 2 vp, trade 2 awe and food, discount resource building 1 awe",
    "define hunter = cruiser with torpedo speed 2",
    "icon slave labor awe is food",
    "end to economy; tech lasers 2",
)


def defined(table):
    state = table.position.state
    return state.definitions, state.prices, state.icons, state.blueprints


def test_every_kind_is_kept_adopted_and_restored():
    table = started("sternenkinder", *LINES, "keep box", save="game.toml")
    assert all(defined(table))
    assert defined(table)[0]["rich vein"] == ["vp 2", "trade 2 awe and food", "discount resource building 1 awe"]
    assert defined(started("sternenkinder", options={"defs": "box"})) == defined(table)
    assert defined(Table.open("game.toml")) == defined(table)


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('"vp 2"', '"vp two"', "definitions.rich vein"),
        ('awe = "food"', 'awe = "gold"', "icons.slave labor"),
        ('hunter = "cruiser', 'hunter = "teapot', "blueprints.hunter"),
    ],
)
def test_a_mistake_in_a_save_is_placed(old, new, place):
    started("sternenkinder", *LINES, save="game.toml")
    save = Path("game.toml")
    save.write_text(save.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(Invalid, match=f"state.{place}: "):
        Table.open(save)


def test_an_effect_with_a_comma_in_its_condition_is_restored_whole():
    table = started("sternenkinder", "define vein", "choose vp 1 if salt, pepper", "choose none", save="game.toml")
    assert defined(Table.open("game.toml"))[0] == defined(table)[0] == {"vein": ["vp 1 if salt, pepper"]}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_asked_for_field_by_field(kind):
    table = started("sternenkinder", "define vein", f"choose {kind}")
    for _ in KINDS[kind].signature.text.split():
        accepted(table, next(iter(table.position.question.answers(table.position.run))))
    accepted(table, "choose none")
    (text,) = defined(table)[0]["vein"]
    assert KINDS.read(text).name == kind
