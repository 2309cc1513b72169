"""Every card of every set: it can be defined, looked up and played, and the odds know it."""

import random
from collections import Counter

import pytest

from referee.games.star_realms import sets
from referee.games.star_realms.cards import CARDS, TEXTS, Card
from referee.games.star_realms.defining import FORM
from referee.games.star_realms.grammar import EFFECTS, HEADS, abilities, declare_words
from referee.games.star_realms.hand_listing import left_out
from referee.games.star_realms.powers import has_word
from referee.rules.questions import look_up, rulebook
from support import accepted, started, value
from support.random_play import RandomPlay

PACKS = [name for name in sets.set_names() if not name.startswith("deck-")]


@pytest.mark.parametrize("name", sets.WHOLE_DECKS)
def test_a_whole_trade_deck_has_twenty_cards_of_each_faction(name):
    factions = Counter(card.faction for card in sets.card_set(name).card for _ in range(card.copies))
    assert list(factions.values()) == [20] * 4


def test_a_command_deck_has_twelve_cards_and_lost_fleet_fourteen():
    sizes = {deck: len(sets.starting_deck(deck)) for deck in sets.command_decks()}
    assert sizes == dict.fromkeys(sets.command_decks(), 12) | {"lost-fleet": 14}


@pytest.mark.parametrize("in_app", [False, True])
def test_define_can_express_every_card(in_app):
    state = started("star-realms").position.state
    for card in (it for name in sets.set_names() for it in sets.card_set(name).cards(in_app=in_app)):
        line = " ".join(f"{key}={text}".replace("|", "or") for key, text in FORM.values(card).items())
        _, values = FORM.read(f"Mine {line}", state)
        mine = Card.read(FORM._made("Mine", {}, values))
        printed = Card.read(card)
        assert [powers_of(mine, key) for key in TEXTS] == [powers_of(printed, key) for key in TEXTS], card.name
        assert (mine.factions, mine.kind, mine.pile) == (printed.factions, printed.kind, printed.pile)


def powers_of(card, key):
    return abilities(getattr(card, key))


def test_every_card_and_every_rule_that_a_word_names_has_an_entry():
    declare_words()
    book = rulebook("star-realms")
    for card in sets.every_card().values():
        kind = f" {card.kind}" if card.kind in ("mission", "tech") and " " not in card.name else ""
        assert book.search(f"{card.name}{kind}")[0].id == card.rule
    related = {word.see for words in (EFFECTS, HEADS) for word in words.values() if word.see}
    related |= {other for entry in book.annex.values() for other in entry.see}
    assert related <= set(book.by_id)


@pytest.mark.parametrize(
    ("question", "entry"),
    [
        ("can heroes be attacked", "heroes"),
        ("what do predators do?", "card-predator"),
        ("is the battle screecher a hero", "card-battle-screecher"),
        ("how does a double ally work", "double-allies"),
        ("colonize", "card-colonize"),
        ("what is in colony wars", "set-colony-wars"),
        ("what does an ally do", "allies"),
    ],
)
def test_a_question_finds_the_sets_only_by_naming_them(question, entry):
    assert look_up("star-realms", question).hits[0].id == entry


def test_secrets_reach_only_their_own_seat():
    table = started("star-realms", options={"sets": "base,gambit,united-missions"})
    ann, bob = table.sit("Ann"), table.sit("Bob")
    accepted(ann, "hold defend, colonize, armada, bold raid, surprise assault")
    before = [option.text for option in bob.next("hold").options], accepted(table, "moves").text
    assert "Bold Raid" in ann.view().text
    assert [option.label for option in ann.next("scrap").options] == ["Bold Raid", "Surprise Assault"]
    assert "`reveal Defend`" in accepted(ann, "set ann.bases war world, space station").text
    seen = bob.view().text + accepted(bob, "log").text + accepted(table, "show ann; log; undo").text
    assert not any(name in seen.lower() for name in ("defend", "colonize", "bold raid"))
    assert bob.send("get ann.secrets").status == "refused"
    accepted(table, "undo")
    assert ([option.text for option in bob.next("hold").options], accepted(table, "moves").text) == before


class WithSets(RandomPlay):
    game = "star-realms"
    weights = {
        "play": 40,
        "use": 15,
        "attack": 8,
        "buy": 10,
        "scrap": 3,
        "row": 0.7,
        "end": 0.5,
        "hold": 0.2,
        "define": 0,
    }

    @classmethod
    def prepared(cls, seed, players, options):
        dice = random.Random(seed)
        packs = [it for it in PACKS if it not in sets.WHOLE_DECKS]
        options["sets"] = ",".join([dice.choice(sets.WHOLE_DECKS), *dice.sample(packs, 3)])
        players = {"hydra": 4, "hunter": 3}.get(options.get("format"), min(players, 3))
        if dice.random() < 0.5:
            options["commanders"] = ",".join(dice.sample(list(sets.command_decks()), players))
        return cls(seed, players, **options)

    def weight(self, player, verb):
        state = self.table.position.state
        is_idle = verb not in ("row", "hold", "discard", "choose", "yes", "no") and player not in state.on_turn
        return 0 if is_idle or (verb == "attack" and not state.turn.combat) else super().weight(player, verb)

    def assert_conserved(self):
        state = self.table.position.state
        seen = Counter({name: count for name, count in state.located.items() if state.box[name].is_held_in_hand})
        del seen["Explorer"]
        assert self.seen_before <= seen, "a card has vanished"
        self.seen_before = seen
        assert all(
            count <= state.box[name].copies or not state.box[name].copies_confirmed for name, count in seen.items()
        )
        for player in state.players:
            assert 0 <= player.owes <= player.hand
            assert 0 <= player.drawn <= len(player.shuffled)
            assert all(state.box[name].is_held_in_hand for name in player.unseen + player.discard)
            assert player.name in state.on_turn or not state.ships(player)
        assert all(len({it.authority for it in side}) == 1 for side in state.sides)

    seen_before = Counter()


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (2, {"sets": "colony-wars,crisis,gambit,united-missions", "commanders": "lost-fleet,coalition"}),
        (2, {"sets": "frontiers,frontiers-events,cosmic-gambit,high-alert", "commanders": "union", "rules": "app"}),
        (3, {"sets": "united,promo,stellar-allies", "commanders": "pact,unity,alignment"}),
        (4, {"sets": "frontiers-promos,storage-promos,crisis-events,base", "format": "hunter"}),
        (4, {"sets": "colony-wars,frontiers-events", "format": "hydra", "commanders": "alliance"}),
    ],
    ids=["colony-wars", "app", "free-for-all", "hunter", "hydra"],
)
def test_random_play(players, options):
    game = WithSets(players, players, **options)
    accepted(game.table, "set trade 25; set combat 9")
    for _ in range(40):
        game.play_a_line(scrutiny=0.03)
    assert {"play", "buy", "attack"} <= game.reached


def settle(table, dice):
    """Answers whatever is asked, and uses whatever waits."""
    for _ in range(30):
        position = table.position
        if position.question:
            assert any(table.send(line).accepted for line in shuffled(dice, position.answers())), position.question.text
        elif not any(table.send(f"use {name}").accepted for name in position.state.unused):
            return
    raise AssertionError("it never stops asking")


def shuffled(dice, lines):
    lines = [line for line, _ in zip(lines, range(5), strict=False)]
    return sorted(dice.sample(lines, len(lines)), key=lambda line: line == "no")


@pytest.mark.parametrize("name", sets.set_names()[1:])
def test_every_card_can_be_used_in_full(name):
    """Beside allies of every faction and a base to aim at. It must end up in play or on the scrap heap."""
    dice = random.Random(name)
    table = started("star-realms", options={"sets": f"base,{name}", "gambits": 9})
    setting = "set ann.bases mech world, blob wheel; set bob.bases barter world; set ann.discard cutter, trading post"
    accepted(table, f"{setting}; set ann.unseen 4 scout, viper; set ann.hand 4; play scout; set trade 20")
    for card in (Card.read(it) for it in sets.card_set(name).cards(in_app=False) if it.pile != "token"):
        lines = len(table.log)
        if card.is_held_in_hand:
            accepted(table, f"set ann.unseen {card.name}, 3 scout, viper; play {card.name}")
        elif card.name not in value(table, "ann.gambits"):
            verb = {"event": "row", "gambit": "reveal", "mission": "force reveal"}.get(card.kind, "buy")
            accepted(table, f"{verb} {card.name}")
        settle(table, dice)
        if card.scrap and card.name in [it.name for it in table.position.state.active.in_play]:
            accepted(table, f"scrap {card.name}")
            settle(table, dice)
        assert table.position.state.located[card.name]
        if len(table.log) > lines:
            accepted(table, f"undo {len(table.log) - lines}")


@pytest.mark.parametrize("seed", range(6))
def test_the_odds_of_a_known_hand_agree_with_the_table(seed):
    pick, box = random.Random(seed), sets.every_card()
    changing = ("draw", "recycle", "discard", "scrap-hand", "choose-faction", "copy-ship", "draw-per-blob")
    usable = [
        name
        for name, card in box.items()
        if card.is_held_in_hand
        and card.is_for_sale
        and name not in CARDS
        and not sets.sets_with([name])[0].startswith("deck")
    ]
    usable = [it for it in usable if not left_out(box, [it]) and not any(has_word(box[it], word) for word in changing)]
    hand = sorted(pick.sample(usable, 7), key=lambda name: not box[name].is_base)
    table = started("star-realms", options={"sets": ",".join(PACKS)})
    odds = accepted(table, f"odds hand cards={', '.join(hand)} draw=7").value
    accepted(table, f"set ann.unseen {', '.join(hand)}; set ann.hand 7")
    lines = [f"play {name}" for name in hand]
    while lines or value(table, "unused"):
        accepted(table, lines.pop(0) if lines else f"use {value(table, 'unused')[0]}")
        while table.position.question:
            answers = ("choose trade", "choose combat", "no", next(table.position.answers()))
            assert any(table.send(answer).accepted for answer in answers)
    assert (odds["mean_trade"], odds["mean_combat"]) == (value(table, "trade"), value(table, "combat")), hand


def test_a_question_that_an_answer_brings_back_is_not_followed_for_ever():
    table = started("star-realms", options={"sets": "frontiers", "commanders": "alliance,lost-fleet"})
    accepted(table, "force play diplomatic shuttle", "define cutter cost=3 ally=combat 5", "choose event")
    assert accepted(table, "choose none").status == "asks"
