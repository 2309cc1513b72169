"""What `seat.next` offers in the three small games, in score-only play, and for `recount` and `define`."""

import random
from itertools import combinations

import pytest

from referee.games.galactic_tableau.actions import bill_for
from referee.rules.scoring import scores_of
from support import accepted, started, value
from support.random_play import RandomPlay
from support.steps import labels, walked

ROW = "choose Jakks, Maia, Gort, Helios"


def pressed(seat, *buttons):
    """Sends the line that those labels build."""
    return accepted(seat, walked(seat, *buttons))


def test_a_whole_hand_is_named_card_by_card():
    ann = started("star-realms").sit("Ann")
    assert labels(ann, "end") == labels(ann, "end viper") == ["Scout", "Viper"]
    assert labels(ann, "end 2 viper") == ["Scout"]
    assert not ann.next("end 2 viper").complete
    assert ann.next("end 2 viper, scout").complete and not labels(ann, "end 2 viper, scout")


def test_a_card_that_the_line_draws_can_be_played_in_it():
    table = started("star-realms", "set ann.unseen survey ship", "set ann.discard viper")
    pressed(table.sit("Ann"), "play", "Survey Ship", "Viper")
    assert value(table, "combat") == 1


def test_an_action_is_built_from_the_state_after_the_question_that_gives_way():
    table = started("star-realms", "set ann.unseen trade bot, 3 scout", "set ann.hand 4", "play trade bot, 3 scout")
    assert value(table, "trade") == 1
    assert "Freighter" in labels(table.sit("Ann"), "buy")
    assert "Flagship" not in labels(table.sit("Ann"), "buy")


def test_a_second_purchase_may_come_from_the_refill():
    ann = started("star-realms", "row 3 cutter, 2 ram", "set trade 3").sit("Ann")
    assert labels(ann, "buy") == ["Cutter", "Ram", "Explorer"]
    assert labels(ann, "buy cutter") == ["Blob Fighter", "Trade Bot", "Imperial Fighter", "Federation Shuttle"]


def test_a_scrapped_card_is_offered_from_each_place_that_may_hold_it():
    lines = "set ann.unseen trade bot, scout, viper", "set ann.discard scout", "play trade bot"
    ann = started("star-realms", *lines).sit("Ann")
    assert labels(ann, "choose") == ["Scout", "Viper", "none"]
    assert labels(ann, "choose scout from") == ["hand", "discard"]
    assert labels(ann, "choose viper from") == ["hand"]


def test_the_first_planets_are_named_one_by_one():
    table = started("tiny-epic-galaxies")
    pressed(table.sit("Ann"), "choose", "Maia", "Zalax", "Gort", "Jakks")
    assert value(table, "row") == ["Maia", "Zalax", "Gort", "Jakks"]


def test_the_converter_takes_three_dice_of_the_pool():
    ann = started("tiny-epic-galaxies", ROW, "dice move move energy colony").sit("Ann")
    assert labels(ann, "convert energy") == ["move", "colony"]
    assert labels(ann, "convert energy, move, move") == ["to"]


def test_a_follower_is_offered_the_actions_of_the_die_with_their_own_ships():
    table = started("tiny-epic-galaxies", ROW, "set bob.landed gort", "orbit maia")
    assert labels(table.sit("Bob"), "follow") == ["orbit", "land", "home"]
    assert labels(table.sit("Bob"), "follow orbit maia from") == ["home", "Gort surface"]


@pytest.mark.parametrize("seed", range(20))
def test_a_sale_goes_on_with_exactly_the_cards_that_some_legal_sale_has(seed):
    dice, state = random.Random(seed), started("galactic-tableau").position.state
    bill, hand, most = (
        bill_for(state, dice.choice(list(state.box))),
        dice.sample(list(state.box), 7),
        dice.randint(1, 4),
    )
    sales = [list(sale) for size in range(1, most + 1) for sale in combinations(hand, size)]
    legal = [sale for sale in sales if not bill.shortfall(sale) and not bill.oversold(sale)]
    assert set(bill.further([], hand, most)) == {card for sale in legal for card in sale}
    assert set(bill.further(hand[:1], hand[1:], most)) == {it for sale in legal if hand[0] in sale for it in sale[1:]}


def test_only_its_owner_is_shown_how_far_a_hidden_vp_pile_reaches():
    table = started(
        "galactic-tableau", "define the ark function=slip to vp-to-hand", "set ann.tableau ark", "set ann.vp 3"
    )
    assert labels(table.sit("Ann"), "use ark,") == ["1", "2", "3"]
    assert labels(table.host, "use ark,") == ["1"]
    accepted(table, "use ark")
    assert labels(table.sit("Ann"), "choose") == ["1", "2", "3"]
    assert labels(table.host, "choose") == ["1"]


def test_an_offer_is_taken_with_its_target():
    definition = "define the ark function=when opponent researches, slip to return-target"
    table = started("galactic-tableau", definition, "set bob.tableau ark, privateer", "research")
    pressed(table.sit("Bob"), "use", "The Ark", "Privateer Fleet")
    assert value(table, "bob.tableau") == ["The Ark"]


def test_score_only_play_is_built_by_steps():
    table = started("sternenkinder", options={"track": "score"})
    bob = table.sit("Bob")
    assert labels(bob) == ["score", "end", "finish"]
    assert "Ann" not in labels(bob, "score")
    pressed(bob, "score", "Bob", "3", "food")
    assert value(table, "bob.food") == value(table, "ann.food") + 3


def test_a_recount_offers_the_values_that_each_path_takes():
    table = started("tiny-epic-galaxies", ROW, "recount ann")
    ann = table.sit("Ann")
    pressed(ann, "choose", "Zalax")
    assert labels(ann, "choose") == ["Jakks", "Maia", "Gort", "Helios", "none"]
    pressed(ann, "choose", "Maia", "at", "1")
    pressed(ann, "yes")
    assert labels(ann, "choose") == list("01234567")
    assert (value(table, "ann.colonies"), value(table, "ann.orbits")) == (["Zalax"], ["Maia at 1"])


@pytest.mark.parametrize(
    ("game", "buttons", "said"),
    [
        ("star-realms", ["Cutter", "cost=", "3", "ally=", "trade", "2", "or", "draw", "1"], "2 Trade or draw 1 card"),
        ("tiny-epic-galaxies", ["Maia", "energy", "economy", "2", "5", "gain", "3", "culture"], "ain 3 culture"),
        ("galactic-tableau", ["The Ark", "types=", "Military", "lasting=", "premium", "2"], "fetches +2$"),
    ],
)
def test_a_card_is_corrected_by_steps(game, buttons, said):
    assert said in pressed(started(game).host, "define", *buttons).text


def test_a_new_card_has_its_name_typed_and_its_blanks_offered():
    table = started("star-realms")
    assert table.host.next("define").typed.kind == "words"
    accepted(table, "define Star Dock kind=ship faction=none cost=2")
    assert table.host.next("choose").typed.kind == "words"
    assert "2 Trade" in pressed(table.host, "choose", "trade", "2").text


def test_the_values_of_a_planet_are_not_taken_for_more_of_its_name():
    host = started("tiny-epic-galaxies").host
    assert "resource=" in labels(host, "define Dark Energy")
    assert labels(host, "define Eden energy economy 3 2 gain 1") == ["energy", "culture"]
    assert "resource=" not in labels(host, "define Eden energy economy 3 2")


@pytest.mark.parametrize("game_id", ["star-realms", "tiny-epic-galaxies", "galactic-tableau"])
def test_random_definitions_meet_no_dead_end(game_id):
    class Defining(RandomPlay):
        game, stopping, usual_weight = game_id, 0.3, 0
        weights = {"define": 1, "choose": 30, "yes": 30}

        def assert_conserved(self):
            names = [card.name for card in self.table.position.state.defined]
            assert len(names) == len(set(names))

    game = Defining(1)
    for number in range(60):
        if number < 8 or not game.table.position.state.defined:
            game.play_a_line(scrutiny=0.3)
    assert "define" in game.reached and game.table.position.state.defined


@pytest.mark.parametrize("game_id", ["galactic-senate", "sternenkinder"])
def test_random_score_only_play_reaches_every_verb(game_id):
    class Scoring(RandomPlay):
        game, weights = game_id, {"score": 20, "end": 2}

        def weight(self, player, verb):
            return 0 if verb == "finish" and len(self.table.log) < 20 else super().weight(player, verb)

        def assert_conserved(self):
            limits = scores_of(game_id).counters
            for player in self.table.position.state.players:
                assert all(limits[name].least <= n <= limits[name].most for name, n in player.counters.items())

    game = Scoring(1, track="score", goal=9999)
    game.play(scrutiny=0.3)
    assert game.reached == {"score", "end", "finish"}
