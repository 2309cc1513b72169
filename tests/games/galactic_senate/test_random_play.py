"""Whole games and ledgers in which every figure is made up at the moment it is asked for."""

from collections import Counter
from functools import cache

import pytest

from referee.games.galactic_senate import GAME
from referee.games.galactic_senate.inputs.gaps import defined
from support import accepted
from support.random_play import RandomPlay

ROUNDS = 2
SCRUTINY = 0.15
RARE = ("link", "unlink", "add", "gain", "lose", "outpost", "scrap", "tax", "give", "fire", "annex", "abandon")


class GalacticSenate(RandomPlay):
    game = "galactic-senate"
    most_players = 3
    weights = dict.fromkeys(RARE, 0.2) | {"end": 1.5, "cease": 1, "halve": 1, "elect": 1, "colonize": 1, "no": 0.5}
    weights |= {"attack": 25, "fight": 25, "move": 12, "spy": 10, "bombard": 15, "capture": 15, "choose": 20}

    def __init__(self, seed, players, **options):
        super().__init__(seed, players, **options)
        self.issued, self.gone, self.topics, self.armour = set(), set(), set(), Counter()
        self.set_up()

    def set_up(self):
        """Everything but the homeworlds."""
        accepted(self.table, "link Sol Vega 1, Vega Mira 1, Mira Sol 3, Mira Lyra 2, Lyra Deneb 1")
        for number, (name, system) in enumerate(zip(self.table.players, ("Sol", "Vega", "Mira"), strict=False), 1):
            self.equip(name, system)
            accepted(self.table, f"{name}: colonize {name}burg Sol desert f=1 w=1", f"{name}: gain 6 intel")
            accepted(self.table, f"set {name}son.state inactive", f"set cruiser{number}.damage 1")
        accepted(self.table, "define cruiser armour=3", "Bob: add destroyer at Sol")

    def equip(self, name, system=""):
        people = f"f={self.random.randint(0, 5)} w=4 s=2"
        lines = [f"colonize {name}ia {system} {self.random.choice(['gaia', 'ice'])} {people}", f"hire {name}son"]
        lines += [f"add scout, cruiser, transport, troop at {name}ia", f"gain {self.random.choice([0, 20, 20])} cr"]
        accepted(self.table, *(f"{name}: {line}" for line in lines))

    @property
    def state(self):
        return self.table.position.state

    def weight(self, player, verb):
        if verb in ("lastround", "finish"):
            return 100 * self.is_time_to_stop()
        if verb == "define" and self.get("question") != "define":
            return 0.1
        if verb == "flip" and not player:  # the host can't tell who sealed a wild chit
            return 0
        return super().weight(player, verb)

    def is_time_to_stop(self):
        return self.state.round >= ROUNDS and not self.state.last_round

    def pick(self, options):
        if self.get("question") == "define":
            return options[0]
        if self.get("question") == "casualty":  # jobs are secret, so each is offered
            return super().pick([it for it in options if self.table.send(f"check {it.text}").accepted])
        small = [it for it in options if not it.label.isdecimal() or int(it.label) < 4]
        return super().pick([it for it in small if it.label != "lp"] or options)  # a gain of LP would outlast a phase

    def steering(self):
        """Most figures are small ones, with which units can be built and battles won."""
        if self.get("question") != "define" or self.random.random() < 0.1:
            return None
        thing, key = self.get("missing")[0].split(".")
        value = {"share": "2/3", "die": 6, "acc": 6, "mp": 3}.get(key, self.random.randint(1, 2))
        return f"define {thing} {key}={value}"

    def assert_conserved(self):
        state = self.state
        self.topics.add(self.get("question"))
        present = {unit.name for unit in state.units if not unit.is_station}
        gone = self.gone | (self.issued - present)
        assert not gone & present, "a unit's number was used again"
        self.gone, self.issued = gone, self.issued | present
        assert len(self.issued) == sum(state.numbered.values())
        for unit in state.units:
            self.armour |= {unit.model: defined(state, unit.model, "armour") or 1}  # a lower one destroys nothing
            assert unit.damage < self.armour[unit.model] or unit.is_station
            assert not unit.is_station or unit.owner == state.planet(unit.at).owner
        for player in state.players:
            assert len(player.chits) == len(set(player.chits)) <= 3
            assert not player.laid or set(player.chits) <= set(player.laid)
            assert len(player.projects) <= 2
            assert player.cr >= 0 or state.phase == "civilian" or state.options.debt == "carry"
            assert player.lp == 0 or (state.phase == "production" and state.action_of(player.name, "production"))
            assert {planet.system for planet in state.planets_of(player.name)} <= set(player.explored)
        assert not any(relation.war and relation.level for relation in state.relations)


class Ledger(GalacticSenate):
    weights = GalacticSenate.weights | {"produce": 1, "study": 1, "base": 1, "end": 1}

    @classmethod
    def prepared(cls, seed, players, options):
        kept = {name: value for name, value in options.items() if name in ("debt", "tax-check", "min-lp")}
        return cls(seed, players, **kept)

    def __init__(self, seed, players, **options):
        super().__init__(seed, players, track="ledger", **options)

    def set_up(self):
        for name in self.table.players:
            accepted(self.table, f"{name}: home {name}heim ice f=3 w=3")
            self.equip(name) if name != "Bob" else accepted(self.table, "Bob: gain 9 cr")

    def is_time_to_stop(self):
        return self.state.round > ROUNDS


GAMES = {
    "two": lambda: GalacticSenate(1, 2),
    "three": lambda: GalacticSenate(2, 3, ruler="title"),
    "options": lambda: GalacticSenate(
        3, 2, debt="carry", range="distance", supply="empire", **{"min-lp": "net", "tax-check": "line"}
    ),
    "ledger": lambda: Ledger(1, 2),
}


@cache
def played(name):
    player = GAMES[name]()
    player.play(SCRUTINY)
    return player


@pytest.mark.parametrize("name", GAMES)
def test_random_play(name):
    state = played(name).state
    best = [player.name for player in state.players if player.ga == max(it.ga for it in state.players)]
    assert state.winners in (best, [state.ruler])


def test_the_games_reach_every_verb_and_question():
    players = [played(name) for name in GAMES]
    words = {verb.word for verb in (*GAME.verbs, *GAME.ledger().verbs)}
    assert not words.difference(*(player.reached for player in players))
    topics = {"define", "unrest", "starve", "intel", "dice", "first", "casualty", "sealed", "flip", "name"}
    assert not topics.difference(*(player.topics for player in players))
