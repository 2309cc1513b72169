"""`define` in the three card games."""

import pytest
from msgspec.structs import replace

from referee import Table
from referee.errors import Invalid
from referee.games.galactic_tableau.box import card_of
from referee.games.galactic_tableau.defining import FORM as TABLEAU
from referee.games.star_realms.defining import FORM as REALMS
from referee.games.tiny_epic_galaxies.defining import FORM as GALAXIES
from support import accepted, started

FORMS = {"star-realms": REALMS, "galactic-tableau": TABLEAU, "tiny-epic-galaxies": GALAXIES}


@pytest.mark.parametrize("game", FORMS)
def test_every_printed_card_can_be_defined_kept_and_adopted_as_it_is(game):
    table, form = started(game), FORMS[game]
    before = table.position.state
    for name in form.names(before):
        values = form.values(form.present(before, name))
        accepted(table, f"define {name} {' '.join(f'{key}={value}' for key, value in values.items())}")
    accepted(table, "keep box")
    after = started(game, options={"defs": "box"}).position.state
    assert len(after.defined) == len(list(form.names(before)))
    for name in form.names(before):
        assert form.values(form.present(after, name)) == form.values(form.present(before, name))


def test_the_words_of_a_tableau_function_give_the_printed_function():
    state = started("galactic-tableau").position.state
    for name, card in state.box.items():
        assert card_of(TABLEAU.present(state, name), card.number) == replace(card, own=True, aliases=())


@pytest.mark.parametrize(
    ("game", "text", "complaint"),
    [
        ("star-realms", '[Cutter]\ncost = "two"', "Cutter.cost: .*whole number"),
        ("star-realms", "[Cutter]\ncots = 2", "Cutter.cots: .*Did you mean cost"),
        ("star-realms", "[Cuter]\ncost = 2", "Cuter.kind: Cuter needs kind="),
        ("star-realms", "[Cutter]\ncost = 2\n[cutter]\ncost = 3", "cutter: .*twice"),
        ("star-realms", '[Cutter]\nally = "ally-to-all"', "Cutter.ally: .*base"),
        ("galactic-tableau", '["The Ark"]\nfunction = "stow"', "The Ark.function: .*cost"),
        ("tiny-epic-galaxies", '[Maia]\naction = "fly 2"', "Maia.action: .*no step"),
    ],
)
def test_a_mistake_in_a_kept_file_names_the_file_and_the_key(tmp_path, game, text, complaint):
    (tmp_path / "box.toml").write_text(text)
    with pytest.raises(Invalid, match=f"box.toml: {complaint}"):
        started(game, options={"defs": tmp_path / "box.toml"})


@pytest.mark.parametrize(
    ("game", "line", "old", "key"),
    [
        ("star-realms", "define cutter ally=combat 9", '"combat 9"', "ally"),
        ("galactic-tableau", "define the ark function=slip to draw 9", '"slip to draw 9"', "function"),
    ],
)
def test_an_edited_definition_in_a_save_is_checked(tmp_path, game, line, old, key):
    save = tmp_path / "game.toml"
    started(game, line, save=save)
    save.write_text(save.read_text().replace(old, '"explode"', 1))
    with pytest.raises(Invalid, match=rf"state.defined\[0\].{key}: "):
        Table.open(save)
