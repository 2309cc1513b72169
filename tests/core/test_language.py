import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee import Invalid, Table
from referee.games import find_game, game_ids
from referee.interpreter.vocabulary import words_of
from referee.language.keys import split_keys
from referee.language.names import resolve
from referee.language.signature import Signature
from referee.language.slots import ListOf, Name, Number, Text
from referee.moves.completion import complete
from referee.preview import preview
from support import accepted, started, turned_down, value

NAMES = ["Dan", "Daniel", "Zoë", "Blob Wheel", "Blob World", "War World", "La-Torres", "O'Neil"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("dan", "Dan"),
        ("DANI", "Daniel"),
        ("zoe", "Zoë"),
        ("blob  wh", "Blob Wheel"),
        ("whe", "Blob Wheel"),
        ("wheels", "Blob Wheel"),
        ("la torres", "La-Torres"),
        ("oneil", "O'Neil"),
    ],
)
def test_a_name_is_found(typed, name):
    assert resolve(typed, NAMES, "name") == name


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("da", "Dan or Daniel"),
        ("world", "Blob World or War World"),
        ("blob whel", "Did you mean Blob Wheel"),
        ("-", "no"),
    ],
)
def test_a_name_is_never_guessed(typed, message):
    with pytest.raises(Invalid, match=message):
        resolve(typed, NAMES, "name")


def test_a_preferred_scope_settles_a_prefix_but_never_beats_an_exact_name():
    assert resolve("blob", NAMES, "name", prefer=["Blob World"]) == "Blob World"
    assert resolve("dan", NAMES, "name", prefer=["Daniel"]) == "Dan"


def test_lists_count():
    cards = ListOf(Name("card", ["Scout", "Viper"]))
    assert cards.read("2 scout, v x2, 1x s,", None) == ["Scout", "Scout", "Viper", "Viper", "Scout"]
    for text, message in [("0 scout", "starts at 1"), ("99999 scout", "at most"), ("scout viper", "commas")]:
        with pytest.raises(Invalid, match=message):
            cards.read(text, None)


def test_a_signature_shares_out_the_words():
    signature = Signature("NAME N [from PLACE] [only]", {"name": Text(), "n": Number(), "place": Name("place", NAMES)})
    assert signature.read("New Eden 3", None) == {"name": "New Eden", "n": 3}
    assert signature.read("x 3 FROM war world only", None) == {"name": "x", "n": 3, "place": "War World", "only": True}
    with pytest.raises(Invalid, match='no place "mars"'):
        signature.read("x 3 from mars", None)


def test_keys_need_no_quotes_at_the_table():
    assert split_keys("lethal bases=war world, ram combat = 3") == ["lethal", "bases=war world, ram", "combat=3"]


@pytest.mark.parametrize("names", [["O'Neil", "Zoë"], ["李", "Mary Ann"], ["Dan", "Daniel"], ["[b]Al", "Scout"]])
def test_players_with_awkward_names_can_play(names):
    first, second = names
    table = started("star-realms", f"{first}: play 3 scout; end", f"{second}: play viper; attack", players=names)
    accepted(table, f"set {second}.authority 7")
    assert (value(table, f"{first}.authority"), value(table, f"{second}.authority")) == (49, 7)
    assert first in accepted(table, f"show {first}").text


@pytest.mark.parametrize("name", ["ann", "Änn", "Bob:", "a.b", "end", "Trade", "3", "", "-", "x" * 30, "a\x1b[2J"])
def test_a_name_that_the_language_could_not_tell_apart_is_turned_down(name):
    with pytest.raises(Invalid):
        Table.new("star-realms", ["Ann", name])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bob xyzzy", "colon"),
        ("zed: play scout", 'no player "zed"'),
        ("ann:", "What does Ann do"),
        ("play", "play CARDS"),
        ("attack -3", "too small"),
        ("draw", "counts them"),
        ("get ann.autority", "Did you mean ann.authority"),
        ("set trade", "PATH VALUE"),
        ("set trade lots", "not a whole number"),
        ("note \x1b[2J", "not text"),
        ("note \udcff", "not UTF-8 text"),
        ("note " + "x" * 3000, "the most is"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_bad_input_names_its_cause(line, message):
    assert message in turned_down(started("star-realms"), line, "invalid").text


@pytest.mark.parametrize("game_id", game_ids())
@settings(max_examples=12)
@given(data=st.data())
def test_no_line_crashes_and_only_an_accepted_one_changes_anything(game_id, data):
    game = find_game(game_id)
    table = started(game_id)
    words = ["ann", "bob:", "ann.", ";", ",", "2", "0", "-1", "x3", "none", "=", "s", "on top", "from", "to", "at"]
    words += [path.pattern.replace("PLAYER", "ann") for path in game.paths] + [each.name for each in game.calculators]
    argument = st.sampled_from(words) | st.sampled_from(list(game.things(table.position.state))) | st.text(max_size=3)
    for _ in range(3):
        line = " ".join([data.draw(st.sampled_from(words_of(game))), *data.draw(st.lists(argument, max_size=4))])
        before = table.position.saved()
        complete(table.draft().fork(previewing=True), line)
        preview(table.draft(), line)
        assert table.send(line).accepted or table.position.saved() == before
