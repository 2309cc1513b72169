import pytest

from support import accepted, started

REALMS = ("row cutter, ram, barter world, corvette, trade bot", "play 2 scout, viper", "set bob.bases trading post")


@pytest.mark.parametrize(
    ("question", "begins"),
    [
        ("how much trade do I have", "Trade: 2."),
        ("how much does Bob have", "Bob: Authority 50"),
        ("does bob have any bases?", "Bob's bases: Trading Post."),
        ("who's winning", "Ann and Bob are level."),
        ("who are we waiting for", "The table waits for Ann."),
        ("what can I afford", "`buy`: Cutter, Corvette, Trade Bot, Explorer."),
        ("can I afford a cutter", "Yes. `buy Cutter` would change: Trade 2 → 0"),
        ("? can I buy the ram", "No. Buying Ram needs 3 Trade, and Ann has 2. (rule acquiring)"),
        ("what did Ann just do", "round 1, Ann: set bob.bases"),
        ("what does the cutter do", "Cutter (card-cutter)"),
        ("how many cards do I draw", "Draw Phase"),
        ("? authority", "Authority (authority)"),
    ],
)
def test_a_question_is_answered_first_and_changes_nothing(question, begins):
    table = started("star-realms", *REALMS)
    assert accepted(table, question).text.startswith(begins)
    assert len(table.log) == len(REALMS)


def test_a_seat_is_i_whoever_has_the_turn():
    table = started("star-realms", "set bob.authority 31")
    assert table.sit("Bob").send("what's my authority").value == 31


@pytest.mark.parametrize("question", ["how many VPs are in Ann's pile", "who has the most points", "who's winning"])
def test_another_seat_is_told_no_secret(question):
    twins = (started("galactic-tableau", f"set ann.vp {pile}; set deck 30") for pile in (7, 9))
    answers = {table.sit("Bob").send(question).text for table in twins}
    assert len(answers) == 1


def test_the_host_gets_a_secret_only_by_asking_for_it_and_then_fleetingly():
    table = started("galactic-tableau", "set ann.vp 17")
    assert "17" not in accepted(table, "who has the most points").text
    reply = accepted(table, "how many VPs are in my pile")
    assert (reply.value, reply.fleeting) == (17, True)


def test_asking_about_a_secret_move_is_secret_even_if_it_is_refused():
    table = started(
        "galactic-senate", "home Terra Sol gaia f=1 s=3 p=1", "set phase research", "flip", "define Cloak rp=90"
    )
    reply = accepted(table, "can I put 50 RP into Cloak")
    assert reply.text.startswith("No.") and reply.secret
