"""What each institutional action does. One without a class here is left to the table, with a reminder."""

from referee.engine.play import change
from referee.engine.state import PLAYER
from referee.errors import Invalid
from referee.games.sternenkinder.campaign.conquest import lose_levels
from referee.games.sternenkinder.economy.buildings import demolish, find_building, printed_price
from referee.games.sternenkinder.economy.prices import Bill, credit
from referee.games.sternenkinder.effects.standing import GUESSED
from referee.games.sternenkinder.state import Player, State, Stern
from referee.games.sternenkinder.tables import institutions, spelt
from referee.games.sternenkinder.words import AMOUNTS, BUILDING

TOP_LEVELS = {"network": 3, "guard": 6}


def police(player: Player, label: str) -> int:
    return sum(piece.character == "police" and piece.at == label for piece in player.pieces.values())


def victim_of(state: State, player: Player, label: str) -> Player | None:
    """The other player who owns the planet there, or else built the route."""
    holders = [name for name in (state.at(label).owner, state.at(label).builder) if name and name != player.name]
    return state.player(holders[0]) if holders else None


class Operation:
    """`prepare` reads the detail and refuses what can't be done. `times` is how often the row's price is due."""

    times = 1

    def __init__(self, play: Stern, player: Player, name: str, label: str, detail: str) -> None:
        self.play, self.player, self.name, self.label, self.detail = play, player, name, label, detail
        self.system, self.rule = play.state.chart(label), f"ia-{name}"
        self.prepare()

    def prepare(self) -> None:
        pass

    def bill(self, culture: int) -> Bill:
        return Bill().add("culture", self.name + f", {GUESSED}" * institutions()[self.name].guess, culture, self.rule)

    def carry_out(self) -> None:
        self.play.instruct(f"Apply it by hand: {institutions()[self.name].text}")

    def needed_detail(self, example: str) -> str:
        if not self.detail:
            raise Invalid(f"Say more, like `ia r1 {self.name} {self.label} {example}`.")
        return self.detail

    def no_detail(self) -> None:
        if self.detail:
            raise Invalid(f'"{self.detail}" is not wanted after `{self.name}`.')


class Raising(Operation):
    """A network or a guard gains a level."""

    def prepare(self) -> None:
        self.no_detail()
        self.levels = self.system.networks if self.name == "network" else self.system.guards
        self.times, top = self.levels.get(self.player.name, 0) + 1, TOP_LEVELS[self.name]
        self.play.require(self.times <= top, self.rule, f"A {self.name} goes up to level {top}.")

    def carry_out(self) -> None:
        self.levels[self.player.name] = self.times
        self.play.instruct(f"Turn {self.player.name}'s {self.name} die in {self.label} to {self.times}.")


class Uncovering(Operation):
    def prepare(self) -> None:
        rivals = [name for name, level in self.system.networks.items() if level and name != self.player.name]
        typed = rivals[0] if len(rivals) == 1 and not self.detail else self.needed_detail("bob")
        self.owner = PLAYER.read(typed, self.play.state).name
        self.level = self.system.networks.get(self.owner, 0)
        self.play.insist(self.level, self.rule, f"{self.owner} has no network in {self.label}.")
        helpers = self.system.guards.get(self.player.name, 0) + police(self.player, self.label)
        self.times = max(0, self.level - helpers)

    def carry_out(self) -> None:
        self.system.networks[self.owner] -= 1
        if self.level == 1:
            del self.system.networks[self.owner]
        self.play.report(self.owner, change(f"network in {self.label}", self.level, self.level - 1))


class Embassy(Operation):
    def prepare(self) -> None:
        self.no_detail()
        self.play.insist(not self.system.embassy, "embassies", f"{self.label} has {self.system.embassy}'s embassy.")

    def bill(self, culture: int) -> Bill:
        return printed_price("embassy")

    def carry_out(self) -> None:
        self.system.embassy = self.player.name
        self.play.instruct(f"Put a silver cube on {self.label}.")


class Theft(Operation):
    def prepare(self) -> None:
        self.loot = AMOUNTS.read(self.needed_detail("2 awe"), self.play.state)
        self.times = sum(self.loot.values())
        self.victim = victim_of(self.play.state, self.player, self.label) or self.player
        for resource, amount in self.loot.items():
            has = self.victim.accounts[resource]
            self.play.insist(amount <= has, self.rule, f"{self.victim.name} has only {has} {spelt(resource)}.")

    def carry_out(self) -> None:
        credit(self.play, self.player, self.loot)
        credit(self.play, self.victim, {resource: -amount for resource, amount in self.loot.items()})


class Sabotage(Operation):
    def prepare(self) -> None:
        typed, owner = BUILDING.read(self.needed_detail("awe 1"), None), self.system.owner or self.system.gatekeeper
        if typed == "embassy":
            self.building, owner = typed, self.system.embassy
        else:
            self.building = find_building(self.play, self.label, typed)
        self.play.insist(owner not in (None, self.player.name), self.rule, f"No rival has that in {self.label}.")

    def carry_out(self) -> None:
        if self.building == "embassy":
            self.system.embassy = None
        else:
            demolish(self.system, self.building)
        self.play.instruct(f"Take {self.building} off {self.label}.")


class Terror(Operation):
    def prepare(self) -> None:
        self.no_detail()

    def carry_out(self) -> None:
        lose_levels(self.play, self.label, self.player, 1)


OPERATIONS: dict[str, type[Operation]] = {
    "network": Raising,
    "guard": Raising,
    "uncover": Uncovering,
    "embassy": Embassy,
    "theft": Theft,
    "sabotage": Sabotage,
    "terror": Terror,
}
