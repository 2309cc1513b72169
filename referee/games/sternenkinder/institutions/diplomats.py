"""The diplomats' institutional actions."""

import re

from referee.engine.questions import Confirm
from referee.english import plural
from referee.games.sternenkinder.bookkeeping.income import CIVILIANS
from referee.games.sternenkinder.bookkeeping.prices import Bill, credit
from referee.games.sternenkinder.bookkeeping.wars import add_weariness_eyes, give_casus, weariness_of
from referee.games.sternenkinder.data.tables import SEELE_SHIPS
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.forces import add_units, list_price, take_units
from referee.games.sternenkinder.economy.sites import printed_price
from referee.games.sternenkinder.effects.icons import guessed
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.galaxy.pieces import lay_marker, piece_of
from referee.games.sternenkinder.institutions import details
from referee.games.sternenkinder.institutions.operations import Operation
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL, Piece
from referee.games.sternenkinder.politics import contracts
from referee.games.sternenkinder.politics.council import is_always

CUBES_NEEDED = 3


def require_disloyal(play: Stern, owner: Player, unit: str) -> None:
    loyal = owner.name != NEUTRAL and units()[unit].kind == "ground" and has_trait(play.state, owner, "loyal-troops")
    play.require(not loyal, "indoctrination", f"{owner.name}'s ground units are indoctrinated.")


def require_no_embassy(play: Stern, label: str) -> None:
    system = play.state.at(label)
    play.insist(system.owner, "embassies", f"{label} is no settled planet.")
    play.insist(not system.embassy, "embassies", f"{label} has {system.embassy}'s embassy.")


def open_embassy(play: Stern, player: Player, label: str) -> None:
    play.state.systems[label].embassy = player.name
    play.instruct(f"Put {player.name}'s silver cube on {label}.")


class Recruiting(Operation):
    forms = (details.RECRUITED_UNIT, details.RECRUITED_SHIP)

    def prepare(self) -> None:
        play, by_piece = self.play, re.search(r"\b[rc]\d+$", self.detail, re.IGNORECASE)
        found = self.read(details.RECRUITED_SHIP if by_piece else details.RECRUITED_UNIT, "bob cruiser")
        self.aim_at(owner := found["side"])
        self.unit = CIVILIANS[found["ship"][0]] if by_piece else found["unit"]
        there = [name for name in owner.pieces_at(self.label, "rc") if CIVILIANS[name[0]] == self.unit]
        self.civilian = found.get("ship") or next(iter(there), "")
        if self.civilian or self.unit in CIVILIANS.values():
            play.insist(self.civilian in there, self.rule, f"{owner.name} has no such ship in {self.label}.")
            return
        play.insist(self.unit in owner.units, self.rule, f"{owner.name} has no {self.unit}.")
        present = owner.pieces_at(self.label, "f") or self.system.owner == owner.name
        play.require(present, self.rule, f"{owner.name} has no fleet or planet in {self.label}.")
        play.require(list_price(self.unit), self.rule, f"The {self.unit} has no price, so it can't be bought over.")
        play.require(self.unit not in SEELE_SHIPS, "seele", "Seele's mercenaries never change sides.")
        require_disloyal(play, owner, self.unit)

    def price(self) -> int:
        return 2 * list_price(self.unit) - sum(it.eyes for it in weariness_of(self.state, self.target))

    def carry_out(self) -> None:
        play, player, owner = self.play, self.player, self.target
        if self.civilian:
            ship, name = piece_of(play, owner, self.civilian), player.free_name(self.civilian[0])
            del owner.pieces[self.civilian]
            player.pieces[name] = Piece(ship.at, ship.character, cargo=ship.cargo)
            play.instruct(f"Swap {owner.name}'s {self.civilian} for {player.name}'s {name}.")
            return
        question = Confirm(
            owner.name, f"Is there a {self.unit} in {self.label}?", self.rule, on_no="The price is lost."
        )
        if (owner.name == NEUTRAL or play.ask(question)) and self.unit in owner.units:
            take_units(play, owner, [self.unit])
            play.say(f"{owner.name}'s {self.unit} goes over to {player.name}.")
            add_units(play, player, [self.unit], placed=False)
            if units()[self.unit].kind != "ground":
                lay_marker(play, player, self.label)


class Bribery(Operation):
    forms = (details.BRIBED,)

    def prepare(self) -> None:
        found = self.read(details.BRIBED, "old friend 6")
        name, self.printed = found["counselor"], found["n"]
        self.require_stranger()
        known = [it for it in self.target.counselors if it.name == name]
        self.play.insist(known, self.rule, f"{self.target.name} has no counselor {name}.")
        self.counselor = known[0]
        self.play.require("okima" not in name, self.rule, "The Voice of the Okima can't be bribed.")
        self.play.require(not self.counselor.bribed_by, self.rule, f"{name} is already bribed this round.")

    def price(self) -> int:
        return int(self.printed // 2)

    def carry_out(self) -> None:
        name, self.counselor.bribed_by = self.counselor.name, self.player.name
        self.play.say(f"This round {name} works for {self.player.name}, and not for {self.target.name}.")
        if not self.state.definitions.get(name):
            self.play.instruct(
                f"Its ability isn't defined, so apply it by hand, or `define {name}`. No one-time ability."
            )


class Embassy(Operation):
    def prepare(self) -> None:
        super().prepare()
        require_no_embassy(self.play, self.label)

    def bill(self) -> Bill:
        return printed_price("embassy")

    def carry_out(self) -> None:
        open_embassy(self.play, self.player, self.label)


class Dialogue(Operation):
    def carry_out(self) -> None:
        resource, times = guessed(self.play, self.name, "culture"), 1 + (self.system.embassy == self.player.name)
        credit(self.play, self.player, {resource: self.system.level * times})
        credit(self.play, self.target, {resource: times})


class Pressure(Operation):
    forms = (details.PRESSURE, details.PRESSURE_AT_WAR)

    def prepare(self) -> None:
        self.at_war = self.target.name in self.state.enemies(self.player)
        found = self.read(details.PRESSURE_AT_WAR if self.at_war else details.PRESSURE, "war")
        self.kind, self.removes = found.get("kind", "war"), found.get("remove", False)
        if self.removes:
            there = self.kind in self.target.pressure.get(self.player.name, ())
            self.play.insist(
                there, self.rule, f"{self.target.name} has no cube on {self.kind} against {self.player.name}."
            )

    def carry_out(self) -> None:
        play, player, target, kind = self.play, self.player, self.target, self.kind
        count = 1 + (self.system.embassy == player.name)
        if self.at_war and not self.removes:
            add_weariness_eyes(play, target, player, count, self.rule)
            return
        owner, other = (target, player) if self.removes else (player, target)
        cubes = owner.pressure.get(other.name, [])
        has = max(0, cubes.count(kind) - count) if self.removes else min(cubes.count(kind) + count, CUBES_NEEDED)
        owner.pressure[other.name] = [it for it in cubes if it != kind] + [kind] * (has if has < CUBES_NEEDED else 0)
        play.say(
            f"{owner.name} has {plural(has, 'cube')} on {kind} against {other.name}, of the {CUBES_NEEDED} needed."
        )
        if has >= CUBES_NEEDED and kind == "war":
            give_casus(play, player, target)
        elif has >= CUBES_NEEDED:
            contracts.conclude(play, kind, player, target)


class Campaign(Operation):
    forms = (details.CAMPAIGN,)

    def prepare(self) -> None:
        found = self.read(details.CAMPAIGN, "open skies")
        self.law, self.removes = found["law"], found.get("remove", False)
        self.require_stranger()
        allowed = self.removes or not is_always(self.state, self.law) or self.system.embassy == self.player.name
        self.play.require(allowed, self.rule, f"An Always law needs {self.player.name}'s embassy on {self.label}.")

    def carry_out(self) -> None:
        player, target, law = self.player, self.target, self.law
        if not self.removes:
            cubes = player.campaigns.setdefault(target.name, [])
            cubes.append(law)
            self.play.say(f"On {law}, {player.name} casts {cubes.count(law)} of {target.name}'s votes.")
            return
        sides = [(target, player), *((it, target) for it in self.state.seated_from(player.name))]
        found = [(one, other) for one, other in sides if law in one.campaigns.get(other.name, ())]
        self.play.insist(found, self.rule, f"There is no such cube on {law}.")
        one, other = found[0]
        one.campaigns[other.name].remove(law)
        self.play.instruct(f"Take a cube of {one.name}'s campaign against {other.name} off {law}.")


class Reconnaissance(Operation):
    def carry_out(self) -> None:
        self.player.this_round.used.append(f"scouted {self.target.name}")
        self.play.instruct(f"{self.target.name} shows {self.player.name} their fleet sheet, armies and blueprints.")


OPERATIONS: dict[str, type[Operation]] = {
    "recruit": Recruiting,
    "bribery": Bribery,
    "embassy": Embassy,
    "dialogue": Dialogue,
    "pressure": Pressure,
    "influence": Campaign,
    "reconnaissance": Reconnaissance,
}
