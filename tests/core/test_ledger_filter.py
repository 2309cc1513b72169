"""What a ledger keeps of a game's verbs and paths."""

from referee.engine.ledger import ledger_hints, ledger_paths, ledger_verbs
from referee.engine.paths import Paths
from referee.engine.verbs import Verbs
from referee.language.slots import Number


def nothing(*_):
    pass


def verbs_of_game():
    accounts, movement = Verbs(), Verbs(needs="map")
    accounts.add("pay", "")(nothing)
    accounts.add("build", "")(nothing)
    accounts.add("build N", "", n=Number())(nothing)
    accounts.add("vote", "", needs="council")(nothing)
    movement.add("move", "")(nothing)
    movement.add("scrap", "", needs="")(nothing)
    return [*accounts, *movement]


def test_a_verb_needs_what_its_chapter_does_unless_it_says_otherwise():
    assert [verb.usage for verb in ledger_verbs(verbs_of_game(), [])] == ["pay", "build", "build N", "scrap"]


def test_a_ledgers_own_verb_replaces_every_form_of_its_word():
    own = Verbs()
    own.add("build anywhere", "")(nothing)
    assert [verb.usage for verb in ledger_verbs(verbs_of_game(), own)] == ["build anywhere", "pay", "scrap"]


def test_only_the_verbs_left_out_get_the_hint():
    game = verbs_of_game()
    assert ledger_hints(game, ledger_verbs(game, []), "No map.") == {"vote": "No map.", "move": "No map."}


def test_a_setter_is_left_out_with_its_path_or_for_a_need_of_its_own():
    stocks, places, setters = Paths(), Paths(needs="map"), Paths()
    stocks.field("cr", "", "paths", Number())
    stocks.field("votes", "", "paths", Number(), needs="council")
    places.value("at", "", "paths", nothing)
    places.field("damage", "", "paths", Number(), needs="")
    setters.setter("at", Number())(nothing)
    setters.setter("active", Number(), needs="turn order")(nothing)
    setters.setter("round", Number())(nothing)
    kept = ledger_paths([stocks, places, setters])
    assert [path.pattern for path in kept.declared] == ["cr", "damage"]
    assert list(kept.setters) == ["cr", "damage", "round"]
