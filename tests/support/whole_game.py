"""Random play of a whole game of Sternenkinder, with its invariants."""

import random
from collections import Counter

from referee.english import counted
from referee.games.sternenkinder.battles.state import ongoing
from referee.games.sternenkinder.campaign.opening import placings
from referee.games.sternenkinder.data.tables import RESOURCES
from referee.games.sternenkinder.effects.holdings import is_kosme
from referee.games.sternenkinder.fleets.contents import aboard, types
from referee.games.sternenkinder.galaxy.setup import layout_for
from support import accepted
from support.random_play import RandomPlay


class WholeGame(RandomPlay):
    game = "sternenkinder"
    most_lines = 1500
    most_policies = 3
    weights = {"end": 1, "pass": 2, "act": 0.3, "cancel": 0.5, "underground": 0.3, "move": 12, "raid": 2}
    weights |= {"engage": 8, "auto": 30, "withdraw": 0.5, "objective": 0.5}
    weights |= dict.fromkeys(("trade", "gain", "pay", "lose", "drop", "card", "define", "icon", "seal", "equip"), 0.2)

    def __init__(self, seed, players=2, rounds=3, **options):
        super().__init__(seed, players, rounds=rounds, **options)

    @classmethod
    def prepared(cls, seed, players, options):
        fitting = {"skirmish": False, "map": players <= 3, "teams": players in (4, 6)}
        options = {name: it for name, it in options.items() if fitting.get(name, True)}
        return cls(seed, players, rounds=random.Random(seed).choice([2, 2, 3, 5]), **options).arm()

    def arm(self):
        """A head start, so that a few rounds reach politics and battles."""
        state = self.table.position.state
        ships = "2 fleet" if state.easy else "2 k1, apex"
        for player, neighbor in zip(state.players, [*state.players[1:], state.players[0]], strict=True):
            lines = [f"{resource} 25" for resource in RESOURCES]
            lines += [
                "techs political philosophy, political vision, strategic infiltration, hulls",
                "r1.character agent",
            ]
            lines += [f"units {ships}, 4 tank", f"f1.at {neighbor.home}", f"f2.at {player.home}"]
            accepted(self.table, *(f"set {player.name}.{line}" for line in lines))
        accepted(self.table, "define hulls = fleets 3")
        return self

    def steering(self):
        return self._deployment() or self._end_of_omega()

    def _deployment(self):
        """All of a side's forces. On a map, or by the rosters, they are placed through the steps."""
        state = self.table.position.state
        battle = state.battle
        if not battle or battle.stage != "setup" or battle.mode == "space" or state.options.rosters:
            return None
        return next((line for line in placings(state) if self.table.send(f"check {line}").accepted), None)

    def _end_of_omega(self):
        """That crisis outlasts the last round, and random fleets would never end it."""
        state = self.table.position.state
        if state.round <= state.options.rounds or self.table.position.question or ongoing(state):
            return None
        kosme = counted(filter(is_kosme, state.neutral.units))
        lines = [f"{it.name}: lose hegemony" for it in state.players if "hegemony" in it.units]
        lines += [f"neutral: lose {kosme} to {self.random.choice(state.survivors).name}"] if kosme else []
        return next((line for line in lines if self.table.send(f"check {line}").accepted), None)

    def assert_conserved(self):
        state = self.table.position.state
        layout = layout_for(len(state.players), state.options.map, state.options.teams)
        laid = 1 + len(layout.homes) + sum(sum(ring.values()) for ring in layout.rings)
        outer = {label for label in state.tiles if int(label[0]) > state.rings} - {it.home for it in state.players}
        assert len(state.tiles) == laid + len(outer)  # the planets of expeditions and of the quick start
        owned = Counter(label for name in state.names for label in self.get(f"{name}.planets"))
        assert owned == Counter(label for label, system in state.systems.items() if system.level)
        for label, system in state.systems.items():
            assert system.level <= 4 or system.wonder
            assert bool(system.shield) == ("planetary shield" in system.buildings)
            assert not system.blockade or state.side(system.blockade).pieces_at(label, "f")
        taken = [name for player in state.players for name in player.achieved]
        assert len(taken) == len({*taken})
        for player in state.players:
            assert len(player.policies) <= self.most_policies
            assert not Counter(it.unit for it in player.hired) - Counter(player.units)
            if not (state.engagement or self.table.position.question):
                assert not types(aboard(state, player, player.named("f"))) - Counter(player.units)
            assert sum(player.loans.values()) <= 20
            for other in state.others(player.name):
                assert (other.name in state.enemies(player)) == (player.name in state.enemies(other))
                assert (other.name in state.discovered(player)) == (player.name in state.discovered(other))
                assert (
                    other.name not in state.enemies(player) or state.anarchy or not state.contract_kinds(player, other)
                )
