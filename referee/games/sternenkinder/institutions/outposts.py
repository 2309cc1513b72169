"""Networks and guards: the institutional actions that build them, uncover them, and patrol between them."""

from referee.engine.play import change
from referee.games.sternenkinder.data.geometry import CENTER
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.galaxy.movement import relocate
from referee.games.sternenkinder.galaxy.police import strength
from referee.games.sternenkinder.institutions import details
from referee.games.sternenkinder.institutions.operations import Operation, require_escort
from referee.games.sternenkinder.model.state import Player, Stern

TOP_NETWORK, FACELESS_LEVELS, TOP_GUARD = 3, 2, 6


def raise_network(play: Stern, player: Player, label: str) -> None:
    networks = play.state.chart(label).networks
    top = TOP_NETWORK + (FACELESS_LEVELS if has_trait(play.state, player, "hidden-ways") else 0)
    networks[player.name] = level = networks.get(player.name, 0) + 1
    play.require(level <= top, "ia-network", f"A network goes up to level {top}.")
    play.instruct(f"Turn {player.name}'s network die in {label} to {level}.")
    fire(play, player, "network")


class Network(Operation):
    def price(self) -> int:
        return self.row.price * (self.system.networks.get(self.player.name, 0) + 1)

    def carry_out(self) -> None:
        raise_network(self.play, self.player, self.label)


class Guard(Operation):
    def prepare(self) -> None:
        super().prepare()
        self.times = self.system.guards.get(self.player.name, 0) + 1
        self.play.require(self.times <= TOP_GUARD, self.rule, f"A guard goes up to level {TOP_GUARD}.")

    def carry_out(self) -> None:
        self.system.guards[self.player.name] = self.times
        self.play.instruct(f"Turn {self.player.name}'s guard die in {self.label} to {self.times}.")


class Uncovering(Operation):
    forms = (details.NETWORK_OWNER, details.CULT)

    def prepare(self) -> None:
        levels = self.system.networks | {"cult": self.system.cult}
        found = [name for name, level in levels.items() if level and name != self.player.name]
        if self.detail.lower() == "cult" or (len(found) == 1 and not self.detail):
            self.owner = self.detail.lower() or found[0]
        else:
            self.owner = self.read(details.NETWORK_OWNER, "bob")["player"].name
        self.level = levels.get(self.owner, 0)
        self.play.insist(self.level, self.rule, f"{self.owner} has no network in {self.label}.")
        self.times = max(0, self.level - strength(self.state, self.player, self.label))
        self.victim = self.state.player(self.owner) if self.owner in self.state.names else None

    def carry_out(self) -> None:
        self.play.report(self.owner, change(f"network in {self.label}", self.level, self.level - 1))
        if self.victim:
            self.system.networks[self.owner] -= 1
            if self.level == 1:
                del self.system.networks[self.owner]
            return
        self.system.cult -= 1
        self.system.this_round.append("cult lowered")
        if self.label == CENTER and not self.system.cult and "cult" in self.state.crisis:
            from referee.games.sternenkinder.crises.cult import expose

            expose(self.play, self.player)


class Patrol(Operation):
    forms = (details.PATROL,)

    def prepare(self) -> None:
        found = self.read(details.PATROL, "to 3.1, f1 2")
        self.goal, self.escort, start = found["goal"], found.get("escort", []), self.ship.at
        self.play.insist(self.state.has_tile(self.goal), "map", f"There is no tile at {self.goal}.")
        self.play.insist(self.goal != start, self.rule, f"{self.piece} is already in {start}.")
        levels = [self.state.at(label).guards.get(self.player.name, 0) for label in (start, self.goal)]
        self.play.require(all(levels), self.rule, f"{self.player.name} needs a guard in both {start} and {self.goal}.")
        hull = require_escort(self.play, self.player, self.piece, self.escort, self.rule)
        self.play.require(
            hull <= levels[0], self.rule, f"A level {levels[0]} guard sends that much hull along, not {hull}."
        )

    def carry_out(self) -> None:
        for name in (self.piece, *dict(self.escort)):
            relocate(self.play, self.player, name, self.goal)


OPERATIONS: dict[str, type[Operation]] = {"network": Network, "guard": Guard, "uncover": Uncovering, "patrol": Patrol}
