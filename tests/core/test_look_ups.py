from fnmatch import fnmatch

import pytest

from referee.games import find_game, game_ids
from referee.lookup.entries import RuleEntry
from referee.lookup.index import Index
from referee.lookup.search import Rulebook
from referee.lookup.variants import Variant
from referee.rules.questions import look_up, rulebook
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


def answer_to(game, question):
    return look_up(game, question).hits[0].text


@pytest.mark.parametrize(
    ("game", "question", "card", "rule"),
    [
        ("star-realms", "can missile mech blow up a base behind an outpost", "6 Combat", "utposts must go first"),
        ("star-realms", "does my cutter get its ally if i played it first", "Ally: 4 Combat", "order of play"),
        ("star-realms", "does my lancer get its ally bonus twice", "Lancer: ", "once a turn"),
        ("galactic-tableau", "can i use orbital elevator the turn i build it", "your whole hand", "your next turn"),
        ("sternenkinder", "can my corvette run away in the first round", "Costs 3 AWE", "From combat round 2"),
    ],
)
def test_a_card_in_a_situation_gets_the_card_and_the_rule(game, question, card, rule):
    reply = look_up(game, question)
    assert all(part in text for part in (card, rule) for text in (reply.hits[0].text, reply.text))


@pytest.mark.parametrize(
    ("game", "question", "card"),
    [("tiny-epic-galaxies", "how many points is Maia worth", "planet-maia"), ("star-realms", "ram cost", "card-ram")],
)
def test_a_question_about_a_card_alone_gets_only_the_card(game, question, card):
    assert look_up(game, question).hits[0] == rulebook(game).by_id[card].hit()


@pytest.mark.parametrize(
    "question", ["hand limt", "hnad limit", "handlimit", "hand kimit", "hamd limit", "wats the hand limmit"]
)
def test_one_slip_or_short_form_changes_nothing(question):
    assert first(question, "galactic-tableau") == "hand-limit"


@pytest.mark.parametrize(
    ("game", "question", "exception"),
    [
        ("star-realms", "do the ships i played get shuffled in at the end of my turn", "just played are shuffled in"),
        ("star-realms", "discard-timing", "FAQ has discards made at once in the physical game"),
        ("sternenkinder", "war", "with no war declared"),
        ("sternenkinder", "can i attack if we are at peace", "raid"),
    ],
)
def test_the_first_entry_gives_the_exception(game, question, exception):
    assert exception in answer_to(game, question)


def test_a_variant_stands_back_unless_it_is_in_use_or_named():
    base, solo = entry("base"), entry("solo-moves", asks=("how do ships move",))
    variants = {"solo": Variant(words=("alone",), entries=("solo-*",))}
    book = Rulebook(Index.build([base, solo, *(entry(f"other-{n}") for n in range(3))]), variants=variants)
    assert book.search("how do ships move")[0] != solo
    assert book.search("how do ships move", in_use=["solo"])[0] == solo
    assert book.search("how do ships move alone", however_far=True)[0] == solo


def test_a_phrase_of_an_unused_set_does_not_outrank_the_base_game():
    question = "can a ship copy a base"
    assert first(question) != "copying-bases"
    assert look_up(REALMS, question, in_use=["sets"]).hits[0].id == "copying-bases"


@pytest.mark.parametrize(
    ("game", "players", "options", "question", "here", "usually"),
    [
        ("star-realms", "Ann Bob Cy Di", {"format": "hydra"}, "how much life do we start with", "hydra", "authority"),
        ("tiny-epic-galaxies", "Ann", {"edition": "retail"}, "i hit 21, do i win at once", "solo-ending", "winning"),
    ],
)
def test_a_table_is_told_first_what_its_format_changes(game, players, options, question, here, usually):
    table = started(game, players=players.split(), options=options)
    assert accepted(table, f"rule {question}").hits[0].id == here
    assert first(question, game) == usually


def test_a_player_is_not_an_unknown_word():
    assert rulebook(REALMS).without_names("can Ram see Zoe's hand", ["Zoe", "Ram"]) == "can Ram see someone hand"


@pytest.mark.parametrize("game", game_ids())
def test_variants_name_entries_that_exist(game):
    book = rulebook(game)
    for variant in book.variants.values():
        named = [*variant.entries, *variant.changes, *(it for ids in variant.changes.values() for it in ids)]
        assert all(any(fnmatch(entry_id, pattern) for entry_id in book.by_id) for pattern in named)
        assert set(variant.sections) <= {it.section for it in book.entries}
