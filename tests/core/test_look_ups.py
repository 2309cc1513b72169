import pytest

from referee.games import find_game
from referee.lookup.entries import RuleEntry
from referee.lookup.index import Index
from referee.lookup.search import Rulebook
from referee.rules.questions import look_up
from support import accepted, started

REALMS = find_game("star-realms")


def first(question, game=REALMS):
    return look_up(game, question).hits[0].id


def test_an_exact_id_or_name_comes_first_and_typos_are_forgiven():
    assert [first(it) for it in ("fleet-hq", "Fleet HQ?", "hive", "dreadnaugth")] == [
        "fleet-hq",
        "card-fleet-hq",
        "card-the-hive",
        "card-dreadnaught",
    ]


def test_a_ruling_and_a_gap_say_what_they_are():
    assert look_up(REALMS, "overkill").hits[0].text.startswith("Our ruling")
    assert "not in the rules that we have" in look_up(REALMS, "expansions").text


def test_the_contents_list_chapters_and_a_chapter_its_entries():
    assert "1. Main Phase" in look_up(REALMS, "").value
    assert all(entry in look_up(REALMS, "draw phase").text for entry in ("shuffling", "empty-draw"))


def entry(name, **more):
    return RuleEntry(id=name, title=name, text="ships move twice", section="Moving", **more)


def test_the_current_phase_is_favoured():
    others = [RuleEntry(id=f"other-{n}", title="other", text="nothing", section="Other") for n in range(5)]
    rulebook = Rulebook(Index.build([entry("early", phases=("dawn",)), entry("late", phases=("dusk",)), *others]))
    assert [rulebook.search("move", phase)[0].id for phase in ("dawn", "dusk")] == ["early", "late"]


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: b"\xff", lambda data: b"old" + data])
def test_a_cached_index_is_used_until_it_is_stale_or_damaged(tmp_path, damage):
    file = tmp_path / "index"
    Index.cached(file, "stamp", lambda: [entry("old")])
    assert Index.cached(file, "stamp", lambda: [entry("new")]).entries[0].id == "old"
    file.write_bytes(damage(file.read_bytes()))
    assert Index.cached(file, "stamp", lambda: [entry("new")]).entries[0].id == "new"


def test_a_look_up_at_the_table_tells_what_the_table_has_defined():
    table = started("star-realms", "define cutter cost=7")
    assert "Cutter, as this table has defined it: " in accepted(table, "? how much is a cutter").text
    assert "has defined" not in accepted(table, "? viper").text


@pytest.mark.parametrize("word", ["Staatsgröße", "O'Neil's"])
def test_an_entry_is_spelt_as_a_question_is(word):
    others = [entry(f"other-{n}") for n in range(3)]
    assert Rulebook(Index.build([*others, entry("wanted", asks=(word,))])).search(word)[0].id == "wanted"


@pytest.mark.parametrize("game", ["star-realms", "galactic-tableau"])
@pytest.mark.parametrize("question", ["How do I play?", "how do you play"])
def test_a_way_of_asking_word_for_word_finds_its_entry(game, question):
    assert first(question, find_game(game)) == "turn"
