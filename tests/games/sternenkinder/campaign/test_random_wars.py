"""Random games that start at war, with secret rosters and battles on a map."""

import pytest

from referee.engine.questions import ANSWERS
from referee.english import counted
from referee.games.sternenkinder.battles.state import ongoing
from support import accepted
from support.whole_game import WholeGame

OF_WAR = {"engage", "bombard", "beat", "conquer", "raze", "blockade", "roster", "control", "lose"}
OF_A_MELEE = {"join", "land", "apply", "loot"}
MODES = {"space", "fast", "ground", "easy"}


class AtWar(WholeGame):
    """Each player has fleets over an undefended colony of the next one's, and at that player's homeworld."""

    most_players = 3
    usual_weight = 0
    weights = {"end": 1, "pass": 1, "engage": 8, "bombard": 2, "blockade": 0.5, "roster": 0.5, "control": 0.1}
    weights |= {"beat": 0.1, "conquer": 0.05, "raze": 0.05, "lose": 0.1, "choose": 4, "roll": 4, "yes": 4, "no": 1}
    weights |= {"move": 0.3, "fleet": 0.1, "pay": 0.001, "drop": 0.001, "cover": 5, "sell": 1}
    in_battle = {"place": 20, "fire": 30, "move": 4, "end": 3, "roll": 10, "choose": 10, "yes": 4, "no": 1, "dice": 1}
    in_battle |= {"auto": 5, "withdraw": 0.3, "surrender": 0.1, "tile": 0.5, "objective": 0.5, "capture": 4}

    def __init__(self, seed, players=2, **options):
        super().__init__(seed, players, **options | {"rosters": True, "mode": "war"})
        self.fought = set()

    def arm(self):
        super().arm()
        state = self.table.position.state
        ships = ("fleet", "fleet", "fleet") if state.easy else ("2 k1", "apex", "cruiser with 2 torpedo")
        for seat, (player, enemy) in enumerate(zip(state.names, [*state.names[1:], state.names[0]], strict=True)):
            colony = f"3.{2 * seat + 1}"
            lines = [f"{colony}.owner {enemy}", f"{colony}.level 2", f"{player}.f3.at {colony}"]
            lines += [f"{player}.units {', '.join(ship.partition(' with')[0] for ship in ships)}, 4 tank"]
            lines += [f"{player}.f1.roster {ships[0]}", f"{player}.f2.roster {ships[2]}"]
            lines += [f"{player}.f3.roster {ships[1]}, 3 tank"]
            accepted(self.table, *(f"set {line}" for line in lines))
        accepted(self.table, "set phase battle")
        return self

    def weight(self, player, verb):
        if battle := ongoing(self.table.position.state):
            self.fought |= {battle.mode} if battle.stage == "combat" else set()
            return self.in_battle.get(verb, 0)
        if verb == "engage" and self.table.position.state.phase != "battle":  # a distant war, against anything at all
            return 0
        return 5 if verb in OF_WAR - self.reached else self.weights.get(verb, 0)

    def pick(self, options):
        """Seldom an item, since each takes many steps, and gladly a kind of battle not yet fought."""
        likings = dict.fromkeys(MODES - self.fought, 10) | {"with": 0.05, "and": 0.05}
        return self.random.choices(options, [likings.get(option.label, 1) for option in options])[0]


class Melee(AtWar):
    """All meet over a defended colony, with transports and a starbase. Pirates wait next door, beside a trade route."""

    weights = AtWar.weights | {"loot": 5, "move": 1, "fleet": 0.2, "raze": 0.3}
    in_battle = AtWar.in_battle | {"join": 5, "land": 30, "apply": 10, "objective": 6, "capture": 20, "surrender": 0.3}

    def __init__(self, seed, players=3, **options):
        super().__init__(seed, players, **options | {"objectives": "units"})

    def arm(self):
        state = self.table.position.state
        ship, ferry, base, pirate = (
            ("fleet",) * 3 + ("pirates",) if state.easy else ("k1", "t2", "outpost", "pirate corvette")
        )
        lines = [
            "3.1.owner bob",
            "3.1.buildings missile base",
            "3.2.kind nebula",
            "3.2.route yes",
            "2.1.kind asteroids",
        ]
        for name, government in zip(state.names, ("technocracy", "plutocracy", "democracy"), strict=False):
            lines += [
                f"{name}.units 2 {ship}, {ferry}, {base}, 3 tank",
                f"{name}.government {government}",
                f"{name}.awe 30",
            ]
            lines += [f"{name}.f1.at 3.1", f"{name}.f1.roster {ship}, {ferry}, 2 tank", f"{name}.f2.at 3.2"]
        accepted(self.table, *(f"set {line}" for line in lines), f"neutral: fleet f1 3.2 with 2 {pirate}")
        accepted(self.table, "define hulls = fleets 3", f"set phase {self.random.choice(['movement', 'battle'])}")
        return self

    def weight(self, player, verb):
        return 10**6 if verb in OF_A_MELEE - self.reached else super().weight(player, verb)


class LongWar(Melee):
    """For long runs: eight rounds with every verb, rosters and battles on a map. Each round brings fresh fleets."""

    most_lines = 4000
    most_policies = 9
    LINES_PER_ROUND = 20

    def __init__(self, seed, players=3, **options):
        WholeGame.__init__(self, seed, players, **options | {"rosters": True, "objectives": "units"})
        self.fought, self.mustered = set(), 0

    @classmethod
    def prepared(cls, seed, players, options):
        fixed = {"rounds": 8, "vp": 15, "combat": "tactical", "mode": "normal", "skirmish": "no", "teams": False}
        fixed["battle-map"] = "5x4"  # so that ships are soon in range
        return cls(seed, 3, **options | fixed).arm()

    def steering(self):
        state = self.table.position.state
        calm = not (state.engagement or self.table.position.question)
        if calm and state.phase == "battle" and state.round > self.mustered:
            self.mustered = state.round
            line = "; ".join(self._muster(state))
            if self.table.send(f"check {line}").accepted:
                return line
        return super().steering()

    def _muster(self, state):
        for player in state.players[:2]:
            name, marker = player.name, player.free_name("f")
            yield f"set {name}.units {counted([*player.units, 'k1', 'apex'])}"
            yield from (f"set {name}.{marker}.at 3.1", f"set {name}.{marker}.roster k1, apex")
        yield "set ann.enemies bob"

    def weight(self, player, verb):
        state = self.table.position.state
        if battle := ongoing(state):
            return 10 if verb == "surrender" and battle.round > 2 else super().weight(player, verb)
        if verb == "end" and self.played > self.LINES_PER_ROUND * state.round:
            return 10 if state.phase == "battle" else 300
        if verb == "engage" and state.phase == "battle":
            return 40
        return WholeGame.weights.get(verb, 4 if verb in ANSWERS else 1)

    def pick(self, options):
        return super().pick([it for it in options if it.label != "fast"] or options)


def test_a_melee_reaches_the_verbs_of_allies_objectives_landings_and_loot():
    """Chance would seldom bring a transporter to the planet, so each verb is given its moment."""
    game = Melee(1, rounds=1).arm()
    moments = {
        "join": ["set phase battle", "ann: engage bob 3.1"],
        "apply": [
            "objective radar a4",
            "ann: place t2 at a1",
            "bob: place k1 at a7",
            "end",
            "set objective.radar.owner red",
        ],
        "land": ["set battle.unit red1", "set red1.at d6"],
        "loot": ["choose 2.1", "set ann.loot 3"],
    }
    for verb, lines in moments.items():
        accepted(game.table, *lines)
        game.play_a_line(scrutiny=0)
        assert verb in game.reached, game.table.log[-3:]


@pytest.mark.parametrize(
    ("scene", "verb", "form"),
    [
        ("set bob.r1.at 3.2; bob: drop f2; set ann.f1.at 3.2; neutral: drop f1", "engage", "engage Bob r1"),
        ("ann: engage bob fast 3.1; end; set battle.unit blue3", "fire", "fire split"),
    ],
)
def test_the_steps_build_the_rarer_forms(scene, verb, form):
    game = Melee(1, 2, rounds=1).arm()
    accepted(game.table, "set phase battle", scene)
    game.weight = lambda player, word: word == verb
    game.pick = lambda options: max(options, key=lambda it: form.startswith(it.text))
    game.stopping = 0
    game.play_a_line(scrutiny=1)
    assert form in game.table.log[-1]


def test_random_wars_end_and_between_them_reach_every_verb_and_kind_of_battle():
    reached, fought = set(), set()
    for seed, combat in enumerate(["easy", *["tactical"] * 6], 1):
        game = AtWar(seed, rounds=2, combat=combat).arm()
        game.reached, game.fought, game.patience = set(reached), fought, 120
        game.play(scrutiny=0.03)
        reached = game.reached
        if reached >= OF_WAR and fought == MODES:
            break
    assert (OF_WAR - reached, MODES - fought) == (set(), set())
