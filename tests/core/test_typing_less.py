import pytest

from referee.moves.completion import complete
from referee.preview import preview
from support import accepted, started, turned_down, value

SCRAPPING = ("set ann.unseen trade bot, 8 scout; set ann.discard viper", "play trade bot")


def completed(table, typed):
    return complete(table.draft().fork(previewing=True), typed)


@pytest.mark.parametrize(
    ("typed", "length", "words"),
    [
        ("pl", 2, ["play"]),
        ("play 2 scout, v", 1, ["Viper"]),
        ("play 2 viper, v", 0, []),
        ("play 2 scout; buy c", 1, ["Corvette", "Cutter"]),
        ("force buy blob wh", 7, ["Blob Wheel"]),
        ("get bob.au", 6, ["bob.authority"]),
        ("calc le", 2, ["lethal"]),
        ("note pl", 0, []),
        ("us", 2, []),
        ("dance; pl", 0, []),
        ("zed: buy ", 0, []),
        ("ann: bob: buy ", 0, []),
    ],
)
def test_completion_offers_only_what_is_legal(typed, length, words):
    found = completed(started("star-realms"), typed)
    assert (found.length, list(found.words)) == (length, words)


def test_completion_says_what_a_card_costs_and_does():
    assert "costs 2" in completed(started("star-realms", "play 2 scout"), "buy cut").words["Cutter"]


def test_a_preview_changes_nothing_and_skips_looks():
    table = started("star-realms")
    assert preview(table.draft(), "play viper; odds nonsense; attack").text.endswith("Bob 50 → 49")
    assert preview(table.draft(), "buy ram").rule == "acquiring"
    assert (table.log, table.host.memory.refused) == ([], "")


@pytest.mark.parametrize(
    ("answer", "scrapped"), [("1", ["Viper"]), ("2", ["Scout"]), ("3", []), ("n", []), ("vip", ["Viper"])]
)
def test_a_bare_number_or_name_answers(answer, scrapped):
    table = started("star-realms", *SCRAPPING)
    assert "1) Viper" in accepted(table, "show").text
    assert accepted(table, answer).status == "ok"
    assert value(table, "scrapheap") == scrapped


def test_a_bare_answer_is_refused_or_invalid_like_any_other():
    table = started("star-realms", *SCRAPPING)
    assert "1 to 3" in turned_down(table, "4", "invalid").text
    assert "no verb" in turned_down(table, "dance", "invalid").text
    turned_down(table, "flagship", "refused")
    turned_down(table, "bob: 1", "refused")


def test_bare_dice_answer_a_roll_even_if_they_begin_like_a_verb():
    table = started("tiny-epic-galaxies", "jakks, maia, gort, helios", "m m en co; orbit maia")
    assert sorted(value(table, "pool")) == ["colony", "energy", "move"]


def test_rare_verbs_leave_their_prefixes_alone():
    assert value(started("star-realms", "p 3 s"), "trade") == 3


def test_end_to_needs_phases():
    assert "no phases" in turned_down(started("star-realms"), "end to main", "invalid").text


def test_a_wanted_name_beats_the_start_of_a_verb_but_not_a_whole_one():
    table = started("senate", "home", "Red", "log", "undo", "Hel")
    assert table.log == ["round 1, Ann: home", "round 1, Ann: choose Hel"]


def test_a_slip_in_a_bare_answer_suggests_the_name():
    table = started("realms", "play 2 scout; end")
    assert "Did you mean Viper?" in table.send("vipre").text
    assert "Did you mean undo?" in table.send("unod").text


@pytest.mark.parametrize(
    ("game", "spoken", "terse"),
    [
        (
            "star-realms",
            "play 2 scouts and a viper; buy an explorer; end turn",
            "play 2 scout, viper; buy explorer; end",
        ),
        ("galactic-tableau", "build the ark, sell bubble economy", "build ark sell bubble"),
        ("tiny-epic-galaxies", "jakks, maia, gort, helios; land on jakks", "jakks, maia, gort, helios; land jakks"),
        ("sternenkinder", "end; move r1 to 4.1", "end; move r1 4.1"),
    ],
)
def test_small_words_are_passed_over(game, spoken, terse):
    assert started(game, spoken).position.state == started(game, terse).position.state


@pytest.mark.parametrize(
    ("game", "before", "line", "message"),
    [
        ("tiny-epic-galaxies", (), "xyzzy, maia, gort, helios", 'no planet "xyzzy"'),
        ("tiny-epic-galaxies", (), "chose maia", "Did you mean choose"),
        ("tiny-epic-galaxies", ("choose jakks, maia, gort, helios",), "m x d d", '"x"'),
        ("star-realms", ("define gizmo", "ship", "blob"), "lots", "not a whole number"),
    ],
)
def test_an_unreadable_answer_is_not_blamed_on_a_verb(game, before, line, message):
    assert message in turned_down(started(game, *before), line, "invalid").text


@pytest.mark.parametrize(
    ("typed", "offered", "not_offered"),
    [("build ", "4.1", "gate"), ("build 4.1 ", "gate", "4.1"), ("move r1 ", "4.1", "r1"), ("cabinet ", "aid", "food")],
)
def test_completion_offers_what_can_stand_in_that_place(typed, offered, not_offered):
    words = completed(started("sternenkinder"), f"force {typed}").words
    assert offered in words
    assert not_offered not in words


@pytest.mark.parametrize("question", ["how do I scrap", "what's an outpost for", "outposts go first?"])
def test_a_question_typed_without_its_mark_is_looked_up(question):
    assert started("star-realms").send(question).hits


def test_a_slip_for_a_verb_is_not_taken_for_a_question():
    assert "Did you mean show" in turned_down(started("star-realms"), "how bob", "invalid").text


def test_completion_drops_a_first_name_that_leads_nowhere():
    table = started("sternenkinder")
    assert list(completed(table, "build ").words) == [table.position.state.player("Ann").home]
    assert "1.1" in completed(table, "force build ").words
