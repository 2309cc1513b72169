"""The agents' institutional actions. Those that leave something behind are in `contraband` and `mining`."""

import re
from collections import Counter

from referee.engine.questions import Confirm
from referee.engine.sums import Sum
from referee.games.sternenkinder.bookkeeping.endings import check_last_planet
from referee.games.sternenkinder.bookkeeping.income import war_upkeep
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.bookkeeping.prices import at_hand, charge, credit, transfer
from referee.games.sternenkinder.bookkeeping.wars import add_weariness_eyes, sanction, suffer, weariness_of
from referee.games.sternenkinder.campaign.conquest import lose_levels, take_planet
from referee.games.sternenkinder.data.tables import MILITIA_PER_LEVEL, RESOURCES, Amounts, spelt, split_building
from referee.games.sternenkinder.economy.buildings import demolish, find_building
from referee.games.sternenkinder.economy.forces import destroy_units, list_price
from referee.games.sternenkinder.economy.technology import learn
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.holdings import is_clan
from referee.games.sternenkinder.effects.icons import guessed
from referee.games.sternenkinder.effects.sources import technologies
from referee.games.sternenkinder.galaxy.movement import relocate, require_step
from referee.games.sternenkinder.galaxy.pieces import hull_of, network_level, piece_of, remove
from referee.games.sternenkinder.galaxy.police import police, strength
from referee.games.sternenkinder.institutions import details
from referee.games.sternenkinder.institutions.contraband import Smuggling
from referee.games.sternenkinder.institutions.diplomats import require_disloyal
from referee.games.sternenkinder.institutions.mining import Mining
from referee.games.sternenkinder.institutions.operations import ROBBED, Operation, bids_of
from referee.games.sternenkinder.model.distances import apart
from referee.games.sternenkinder.model.words import AMOUNTS

CARD_THEFT = 5
PER_DEFENDER = 2  # in an assassination's bids
BRANCH = "branch office"


class Hiding(Operation):
    forms = (details.HIDEOUT,)

    def prepare(self) -> None:
        self.goal = self.read(details.HIDEOUT, "to 3.1")["goal"]
        self.play.insist(self.goal != self.ship.at, self.rule, f"{self.piece} is already in {self.goal}.")
        if not network_level(self.state, self.player, self.goal):
            require_step(self.play, self.ship.at, self.goal, self.rule)

    def price(self) -> int:
        return apart(self.ship.at, self.goal) // 2 - network_level(self.state, self.player, self.ship.at)

    def carry_out(self) -> None:
        relocate(self.play, self.player, self.piece, self.goal, for_good=True)


class Assassination(Operation):
    forms = (details.MURDER,)

    def prepare(self) -> None:
        found = self.read(details.MURDER, f"old friend, {self.player.name} 3, {self.target.name} 2")
        self.counselor = found["counselor"]
        self.bid, self.counterbid = bids_of(found["bids"], self.player, self.target)
        there = any(it.name == self.counselor for it in self.target.counselors)
        self.play.insist(there, self.rule, f"{self.target.name} has no counselor {self.counselor}.")

    def price(self) -> int:
        return self.bid

    def stake(self) -> None:
        charge(self.play, self.target, "That bid", self.rule, instead={"culture": self.counterbid})

    def carry_out(self) -> None:
        guarding = strength(self.state, self.target, self.label)
        defenders = max(0, guarding - strength(self.state, self.player, self.label))
        against = self.counterbid + PER_DEFENDER * defenders
        self.harmed = self.bid > against
        outcome = f"{self.target.name} discards {self.counselor}" if self.harmed else "it fails"
        self.play.say(f"{self.bid} against {against}, police and guards included: {outcome}.")
        if self.harmed:
            with scoring(self.play):
                self.target.counselors = [it for it in self.target.counselors if it.name != self.counselor]


class Theft(Operation):
    forms = (details.LOOT, details.STOLEN_CARD)

    def prepare(self) -> None:
        self.loot: Amounts = {}
        self.card, victim = "", self.target
        if self.detail[:1].isdigit():
            self.loot = AMOUNTS.read(self.detail, self.state)
            self.play.insist(self.loot, self.rule, "A theft takes something.")
        else:
            self.card = self.read(details.STOLEN_CARD, "2 awe")["card"]
            self.play.insist(self.card in ("card", *victim.cards), self.rule, f"{victim.name} has no card {self.card}.")
        self.times = sum(self.loot.values()) or CARD_THEFT
        for resource, amount in self.loot.items():
            has = victim.accounts[resource]
            self.play.insist(amount <= has, self.rule, f"{victim.name} has only {has} {spelt(resource)}.")

    def carry_out(self) -> None:
        play, player, victim = self.play, self.player, self.target
        if self.loot:
            transfer(play, victim, player, self.loot)
            if self.is_personal:
                player.this_round.used.append(ROBBED)
            fire(play, player, "theft", Occasion(victim, amounts=self.loot))
        elif self.card in victim.cards:
            with scoring(play):
                victim.cards.remove(self.card)
                player.cards.append(self.card)
            play.instruct(f"{victim.name} hands {self.card} to {player.name}.")
        else:
            play.instruct(f"{player.name} draws an unseen card from {victim.name}'s hand.")


class Corruption(Operation):
    def carry_out(self) -> None:
        gains: Counter[str] = Counter()
        for kind, level in map(split_building, self.system.buildings):
            gains[kind] += level
        if not any(gains[resource] for resource in RESOURCES):
            self.play.warn(f"{self.label} has no resource building, so that brings nothing.")
        credit(self.play, self.player, {resource: gains[resource] for resource in RESOURCES})


class Probing(Operation):
    def carry_out(self) -> None:
        level = network_level(self.state, self.player, self.ship.at)
        credit(self.play, self.player, {guessed(self.play, self.name, "culture"): level})


class Sabotage(Operation):
    """Of a `ship_hit`, or else of a `building`, which may be a guard, an embassy or a branch office."""

    forms = (details.STANDING, details.BRANCH, details.OTHERS_SHIP, details.OTHERS_GUARD)
    building = ship_hit = ""

    def prepare(self) -> None:
        if re.search(r" guard$", self.detail, re.IGNORECASE):
            self._aim_at_guard()
        elif re.search(r" [rcf]\d+$", self.detail, re.IGNORECASE):
            self._aim_at_ship()
        else:
            self._aim_at_building()

    def _aim_at_guard(self) -> None:
        self.aim_at(self.read(details.OTHERS_GUARD, "bob guard")["player"])
        self.building, there = "guard", self.system.guards.get(self.target.name)
        self.play.insist(there, self.rule, f"{self.target.name} has no guard in {self.label}.")

    def _aim_at_ship(self) -> None:
        found = self.read(details.OTHERS_SHIP, "bob r1")
        self.aim_at(found["player"])
        self.ship_hit = found["ship"]
        there = self.ship_hit in self.target.pieces_at(self.label, "rc")
        self.play.insist(there, self.rule, f"{self.target.name} has no civilian ship {self.ship_hit} in {self.label}.")

    def _aim_at_building(self) -> None:
        system = self.system
        if self.detail.lower() in ("branch", BRANCH):
            self.building, owner = BRANCH, system.branch
        elif (typed := self.read(details.STANDING, "awe 1")["building"]) == "embassy":
            self.building, owner = typed, system.embassy
        else:
            self.building, owner = find_building(self.play, self.label, typed), system.owner or system.gatekeeper
        self.play.insist(owner not in (None, self.player.name), self.rule, f"No rival has that in {self.label}.")
        self.aim_at(self.state.player(owner or ""))

    def carry_out(self) -> None:
        if self.ship_hit:
            self.harmed, immune = False, self.target.pieces[self.ship_hit].character == "diplomat"
            remove(self.play, self.target, self.ship_hit, to=self.player)
        else:
            immune = self.building == "embassy"
            self._demolish()
        if immune and "hybrid warfare" not in technologies(self.state, self.player):
            sanction(self.play, self.player)

    def _demolish(self) -> None:
        system = self.system
        self.play.instruct(f"Take {self.target.name}'s {self.building} off {self.label}.")
        if self.building == "guard":
            del system.guards[self.target.name]
        elif self.building == "embassy":
            system.embassy = None
        elif self.building == BRANCH:
            system.branch, system.branch_in_slot = None, False
        else:
            demolish(system, self.building)


class Terror(Operation):
    def prepare(self) -> None:
        super().prepare()
        self.play.insist(not self.system.wonder, "space-wonders", "No institutional action takes or destroys a wonder.")

    def carry_out(self) -> None:
        lose_levels(self.play, self.label, self.player, 1)


class Rebellion(Terror):
    def _police(self) -> int:
        rivals = sum(police(self.state, it, self.label) for it in self.state.others(self.player.name))
        return max(0, rivals - strength(self.state, self.player, self.label))

    def price(self) -> int:
        militia = MILITIA_PER_LEVEL * self.system.level
        return (1 + self._police()) * militia - Sum(list(war_upkeep(self.state, self.target))).total

    def surcharge(self) -> int:
        """The police are in the price."""
        return super().surcharge() - self._police()

    def carry_out(self) -> None:
        play, victim, militia = self.play, self.target, MILITIA_PER_LEVEL * self.system.level
        text = f"Fight it out: {militia} militia attack {self.label}. Did they win?"
        question = Confirm(self.player.name, text, self.rule, on_no="The rebellion is put down.")
        question.anyone = True
        self.harmed = bool(play.ask(question)) and self.system.owner == victim.name
        if self.harmed:
            take_planet(play, self.label, self.player)
            suffer(play, victim, self.player, self.system.level)
            check_last_planet(play, victim)


class Disruption(Operation):
    forms = (details.SLOWED,)

    def prepare(self) -> None:
        found = self.read(details.SLOWED, "bob r1")
        self.aim_at(found["player"])
        self.slowed = found["ship"]
        self.hull = hull_of(self.slowed, found.get("n", 0))
        there = piece_of(self.play, self.target, self.slowed).at == self.label
        self.play.insist(there, self.rule, f"{self.target.name}'s {self.slowed} is not in {self.label}.")
        if self.slowed[0] == "f":
            self.play.require(self.system.kind == "nebula", self.rule, "A fleet can be disrupted only in a nebula.")
            self.require_scouted()

    def price(self) -> int:
        return self.hull

    def carry_out(self) -> None:
        pace = self.target.pieces[self.slowed].pace
        pace["disruption"] = pace.get("disruption", 0) - 1
        self.play.say(f"{self.target.name}'s {self.slowed} has 1 less speed this round.")


class Espionage(Operation):
    forms = (details.COPIED,)

    def prepare(self) -> None:
        found, victim = self.read(details.COPIED, "lasers 7"), self.target
        self.tech, self.half = found["tech"], found["n"] // 2
        yields = "research" in self.system.yields or self.system.levels("research")
        self.play.require(yields, self.rule, f"{self.label} yields no research.")
        self.play.require(
            self.tech in technologies(self.state, victim), self.rule, f"{victim.name} doesn't have {self.tech}."
        )
        self.play.insist(self.tech not in self.player.techs, self.rule, f"{self.player.name} already has {self.tech}.")

    def price(self) -> int:
        return 0 if is_clan(self.player) else int(self.half)

    def carry_out(self) -> None:
        self.play.say(f"{self.player.name} copies {self.tech}.")
        credit(self.play, self.target, {"research": -at_hand(self.target, "research", self.half)})
        learn(self.play, self.player, self.tech)


class Subversion(Operation):
    forms = (details.SUBVERTED,)

    def prepare(self) -> None:
        self.unit, victim = self.read(details.SUBVERTED, "tank").get("unit", ""), self.target
        if not self.unit:
            self.play.insist(
                weariness_of(self.state, victim), self.rule, f"{victim.name} is in no war that wearies them."
            )
            return
        self.require_scouted()
        self.play.insist(self.unit in victim.units, self.rule, f"{victim.name} has no {self.unit}.")
        self.play.require(list_price(self.unit), self.rule, f"The {self.unit} has no price, so it can't be subverted.")
        require_disloyal(self.play, victim, self.unit)

    def price(self) -> int:
        printed = 2 * list_price(self.unit) if self.unit else self.row.price
        return printed - sum(it.eyes + it.cubes for it in weariness_of(self.state, self.target))

    def carry_out(self) -> None:
        self.harmed = not self.unit
        if self.unit:
            destroy_units(self.play, self.target, [self.unit], self.player)
        else:
            add_weariness_eyes(self.play, self.target, self.player, 1, self.rule)


OPERATIONS: dict[str, type[Operation]] = {
    "smuggling": Smuggling,
    "hide": Hiding,
    "assassination": Assassination,
    "theft": Theft,
    "mines": Mining,
    "corruption": Corruption,
    "probe": Probing,
    "sabotage": Sabotage,
    "terror": Terror,
    "rebellion": Rebellion,
    "disrupt": Disruption,
    "espionage": Espionage,
    "subversion": Subversion,
}
