"""Whole games in which every figure is made up at the moment it is asked for."""

import pytest

from referee.games.galactic_senate.inputs.gaps import defined
from referee.games.galactic_senate.model.state import JOBS
from support import accepted
from support.listed_play import RandomPlay

WEIGHTS = {"end": 2, "flip": 4, "attack": 25, "fight": 25, "move": 12, "spy": 10, "bombard": 15, "capture": 15}
WEIGHTS |= {"cease": 1, "outpost": 1, "scrap": 0.3, "halve": 1, "tax": 0.5, "give": 0.5, "fire": 0.5, "elect": 1}
ROUNDS = 2


class GalacticSenate(RandomPlay):
    game = "galactic-senate"
    most_players = 3

    def __init__(self, seed, players, **options):
        super().__init__(seed, players, **options)
        self.issued, self.gone, self.fresh = set(), set(), (f"New{number}" for number in range(10_000))
        accepted(self.table, "link Sol Vega 1, Vega Mira 1, Mira Sol 3, Mira Lyra 2, Lyra Deneb 1")
        for name, system in zip(self.table.players, ("Sol", "Vega", "Mira"), strict=False):
            home = f"home {name}ia {system} {self.random.choice(['gaia', 'ice'])} f={self.random.randint(0, 3)} w=4 s=2"
            lines = [home, f"colonize {name}burg Vega desert f=1", f"add scout, cruiser, transport, troop at {name}ia"]
            lines += [f"hire {name}son", "gain 6 intel", f"gain {self.random.choice([0, 20])} cr"]
            accepted(self.table, *(f"{name}: {line}" for line in lines))

    @property
    def state(self):
        return self.table.position.state

    def pick(self, moves):
        if self.state.round == ROUNDS and not self.state.last_round and not self.table.position.question:
            return "lastround"
        # After sealed chits, `check` can't foresee a call or a wild flip.
        moves = [line for line in moves if line != "seal chits"] + self.allowed(self._unlisted())
        verbs = {line: line.split(": ")[-1].split()[0] for line in moves}
        kinds = sorted(set(verbs.values()))
        (verb,) = self.random.choices(kinds, [WEIGHTS.get(verb, 4) for verb in kinds])
        return self.random.choice([line for line in moves if verbs[line] == verb])

    def _unlisted(self):
        """Lines with a new name in them, which `moves` can't offer."""
        new, totals = next(self.fresh), ", ".join(f"{name} {self.random.randint(1, 3)}" for name in self.table.players)
        colony = f"colonize {new} {self.random.choice(self.state.systems)} fertile f=1"
        return {
            "research": [f"research {self.random.choice(['laser', 'warp', 'farms'])} 1"],
            "movement": [colony],
            "empire": [colony, f"hire {new} 1"],
            "achievements": [f"score {new} {totals}"],
        }.get(self.state.phase, [])

    def _step(self, line):
        super()._step(line)
        if self.get("question") == "define":
            thing, key = self.get("missing")[0].split(".")
            value = {"share": "2/3", "die": 6, "acc": 6, "mp": 3}.get(key, self.random.randint(1, 2))
            self._step(f"define {thing} {key}={value}")
        elif self.get("question") == "starve":
            name = self.table.position.active
            colonies = self.state.colonies_of(name)
            people = [f"{it.name} {job}" for it in colonies for job in JOBS for _ in range(it.working_as(job))]
            self.random.shuffle(people)
            lines = (f"choose {', '.join(people[:count])}" for count in range(1, len(people) + 1))
            self._step(next(line for line in lines if self.table.send(f"check {line}").accepted))

    def assert_conserved(self):
        state = self.state
        present = {unit.name for unit in state.units if not unit.is_station}
        gone = self.gone | (self.issued - present)
        assert not gone & present, "a unit's number was used again"
        self.gone, self.issued = gone, self.issued | present
        assert len(self.issued) == sum(state.numbered.values())
        for unit in state.units:
            assert unit.damage < (defined(state, unit.model, "armour") or 1) or unit.is_station
            assert not unit.is_station or unit.owner == state.planet(unit.at).owner
        for player in state.players:
            assert len(player.chits) == len(set(player.chits)) <= 3
            assert len(player.projects) <= 2
            assert player.cr >= 0 or state.phase == "civilian" or state.options.debt == "carry"
            assert player.lp == 0 or (state.phase == "production" and state.action.player == player.name)
            assert {planet.system for planet in state.planets_of(player.name)} <= set(player.explored)
        assert not any(relation.war and relation.level for relation in state.relations)


@pytest.mark.parametrize(
    ("seed", "players", "options"),
    [
        (1, 2, {}),
        (2, 3, {"ruler": "title"}),
        (3, 2, {"debt": "carry", "range": "distance", "supply": "empire", "min-lp": "net", "tax-check": "line"}),
    ],
)
def test_random_play(seed, players, options):
    state = GalacticSenate(seed, players, **options).play().position.state
    best = [player.name for player in state.players if player.ga == max(it.ga for it in state.players)]
    assert state.winners in (best, [state.ruler])
