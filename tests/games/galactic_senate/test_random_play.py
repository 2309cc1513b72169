"""Whole games and ledgers in which every figure is made up at the moment it is asked for."""

from collections import Counter

import pytest

from referee.engine.questions import ANSWERS
from referee.games.galactic_senate import GAME
from referee.games.galactic_senate.inputs.gaps import defined
from support import accepted
from support.random_play import RandomPlay

ROUNDS = 2
SCRUTINY = 0.06
MOST_STARVED_BY_STEPS = 20
RARE = ("link", "unlink", "add", "gain", "lose", "outpost", "colonize", "scrap", "give", "fire", "annex", "base", "no")
RARE += ("grow", "reassign")
PACE = {"end": 1, "flip": 2, "cease": 0.5}  # no likelier for being new


class GalacticSenate(RandomPlay):
    game = "galactic-senate"
    most_players, patience = 3, 70
    usual_weight = 0.4
    weights = dict.fromkeys(RARE, 0.04) | {"attack": 3, "spy": 2, "move": 2, "choose": 2}

    def __init__(self, seed, players, **options):
        super().__init__(seed, players, **options)
        self.issued, self.gone, self.topics, self.armour = set(), set(), set(), Counter()
        self.set_up()
        self.assert_conserved()

    def set_up(self):
        """Everything but the homeworlds."""
        accepted(self.table, "link Sol Vega 1, Vega Mira 1, Mira Sol 3, Mira Lyra 2, Lyra Deneb 1")
        for number, (name, system) in enumerate(zip(self.table.players, ("Sol", "Vega", "Mira"), strict=False), 1):
            self.equip(name, system)
            accepted(self.table, f"{name}: colonize {name}burg Sol desert f=1 w=1", f"{name}: gain 6 intel")
            accepted(self.table, f"set {name}son.state inactive", f"set cruiser{number}.damage 1")
        accepted(self.table, "define cruiser armour=3", "add destroyer at Vega", "set ann.techs Lasers")

    def in_the_last_round(self, phase, *lines):
        for name, system in zip(self.table.players, ("Sol", "Vega", "Mira"), strict=False):
            accepted(self.table, f"{name}: home {name}heim {system} ice f=3", f"{name}: gain 20 cr")
        accepted(self.table, f"set phase {phase}", "lastround", *lines)
        return self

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
            return 100 if self.is_time_to_stop() else 0
        if verb not in self.verbs_of_the_moment():
            return 0
        if verb == "define" and self.get("question") != "define":
            return 0 if self.get("question") else 0.05
        if (
            verb in ("flip", "miniaturize", "reassign") and not player
        ):  # the host can't tell who sealed a wild chit, or has which tech or job
            return 0
        if verb not in (*self.reached, *PACE):
            return 20 if player else 2000  # which makes up for the host's lesser share
        return PACE.get(verb) or super().weight(player, verb)

    def verbs_of_the_moment(self):
        """Those that the game suggests, which spares trying all the others at each seat."""
        position = self.table.position
        if position.question and not position.question.gives_way:
            return (*ANSWERS, "define")
        return (*ANSWERS, *position.game.main_verbs(self.state), "unlink", "seal")

    def is_time_to_stop(self):
        return self.state.round >= ROUNDS and not self.state.last_round

    def pick(self, options):
        if self.get("question") == "define":
            return options[0]
        if self.get("question") == "casualty":  # jobs are secret, so each is offered
            return super().pick([it for it in options if self.table.send(f"check {it.text}").accepted] or options)
        small = [it for it in options if not it.label.isdecimal() or int(it.label) < 4]
        return super().pick([it for it in small if it.label != "lp"] or options)  # a gain of LP would outlast a phase

    def steering(self):
        """Most figures are small ones, with which units can be built and battles won."""
        if self.get("question") == "starve" and self.get(f"{self.table.active}.short") > MOST_STARVED_BY_STEPS:
            return f"choose {next(self.table.position.question.options())}"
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
            is_producing = state.phase == "production" and state.action_of(player.name, "production")
            assert player.lp == 0 or is_producing or state.winners
            assert {planet.system for planet in state.planets_of(player.name)} <= set(player.explored)
        assert not any(relation.war and relation.level for relation in state.relations)


class Conversation(GalacticSenate):
    """A brisk game from an empty table."""

    def set_up(self):
        accepted(self.table, "set ann.techs Lasers")

    def weight(self, player, verb):
        if self.state.phase == "setup" and self.table.position.question:
            return verb == "choose"
        return super().weight(player, verb)


class Ledger(GalacticSenate):
    @classmethod
    def prepared(cls, seed, players, options):
        kept = {name: value for name, value in options.items() if name in ("debt", "tax-check", "min-lp")}
        return cls(seed, players, **kept)

    def __init__(self, seed, players, **options):
        super().__init__(seed, players, track="ledger", **options)

    def set_up(self):
        for name in self.table.players:
            accepted(self.table, f"{name}: home {name}heim ice f=3 w=3")
            self.equip(name)
        accepted(self.table, "define cruiser armour=3", "set cruiser1.damage 1")

    def verbs_of_the_moment(self):
        is_spending = self.get("phase") == "spending" and not self.get("question")
        return [verb.word for verb in GAME.ledger().verbs] if is_spending else super().verbs_of_the_moment()

    def is_time_to_stop(self):
        return self.state.round >= ROUNDS and self.get("phase") == "spending"


OTHER_RULINGS = {"debt": "carry", "range": "distance", "supply": "empire", "min-lp": "net", "tax-check": "line"}
TOPICS = {"define", "name", "unrest", "starve", "intel", "dice", "first", "casualty", "sealed", "flip"}
WITH_A_HEAD_START = {"embark", "land", "invade", "join", "cease", "elect"}
ABOARD = ("flip", "embark troop1", "add troop at Annia")
MOST_SEEDS = 8
ALLIED_BATTLE = (
    "define combat die=6; define destroyer mp=2 acc=6 dmg=1; define cruiser def=0; define transport supply=1",
    "set bob.level.cy 5; set scout3.at Vega; flip; fight Bob Vega; choose Ann; attack destroyer1 at cruiser2 soak=roll",
)


def games(seed):
    """A whole game, a ledger, and last rounds that begin at the phases with most verbs."""
    yield GalacticSenate(seed, 2).in_the_last_round("events", "set Annheim.farmers 0", "set ann.cr 0")
    yield Ledger(seed, 2)
    yield GalacticSenate(seed, 2, **(OTHER_RULINGS if seed % 2 else {}))
    yield GalacticSenate(seed, 3).in_the_last_round("diplomacy", "flip", "treaty Bob", "war Cy")
    yield GalacticSenate(seed, 2).in_the_last_round("movement", "flip")
    yield GalacticSenate(seed, 3, ruler="title").in_the_last_round("senate")


def test_random_games_end_rightly_and_reach_every_verb_and_question():
    words = {verb.word for verb in (*GAME.verbs, *GAME.ledger().verbs)} - WITH_A_HEAD_START
    reached, topics = set(), set()
    for seed in range(1, MOST_SEEDS + 1):
        for player in games(seed):
            player.reached, player.topics = reached, topics
            state = player.play(SCRUTINY).position.state
            best = [it.name for it in state.players if it.ga == max(other.ga for other in state.players)]
            assert state.winners in (best, [state.ruler])
        if words <= reached and topics >= TOPICS:
            break
    assert words - reached == set()
    assert TOPICS - topics == set()


@pytest.mark.parametrize(
    ("lines", "verbs"),
    [
        (ABOARD, {"embark", "land"}),
        ((*ABOARD, "bob: lose scout2, cruiser2, transport2", "set transport1.at Vega"), {"invade"}),
        ((*ALLIED_BATTLE, "dice 1"), {"choose", "join"}),
        ((*ALLIED_BATTLE, "dice 6"), {"cease"}),
        (("set phase senate",), {"elect"}),
    ],
)
def test_random_play_reaches_the_verbs_that_need_a_head_start(lines, verbs):
    player = GalacticSenate(1, 3).in_the_last_round("movement", *lines)
    player.reached = {verb.word for verb in GAME.verbs} - verbs
    player.weight = lambda seat, verb, usual=player.weight: (
        usual(seat, verb) * (100 if verb in verbs - player.reached else 1)
    )
    for _ in range(12):
        player.play_a_line(SCRUTINY)
    assert verbs <= player.reached


def test_a_random_brisk_game_goes_from_the_first_question_to_its_end():
    player = Conversation(1, 2, pace="brisk")
    player.play(SCRUTINY)
    assert player.topics >= {"homeworld", "people", "units", "stocks", "links"}
