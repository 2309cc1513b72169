"""The umpire is what differs between the table, `battle` and the odds: where dice come from, and who is told."""

from collections.abc import Sequence
from typing import Literal

from referee.engine.play import change
from referee.english import plural
from referee.games.sternenkinder.battles.shots import Shot
from referee.games.sternenkinder.battles.state import Battle, Combatant, Layers, Side
from referee.games.sternenkinder.battles.weapons import damage_in_words

Reaction = Literal["parry", "counter", "hold"]


class Umpire:
    """Follows the default policy, and tells nobody. A battle still undecided after `last_round` stops."""

    last_round: int | None = None

    def dice(self, shot: Shot) -> list[int]:
        raise NotImplementedError("this umpire has no dice")

    def salvo(self, shots: Sequence[Shot]) -> list[list[int]]:
        """The dice of several shots that are rolled together."""
        return [self.dice(shot) for shot in shots]

    def react(self, parry: Shot, hits: int) -> tuple[Reaction, list[int]]:
        """What one point defense weapon does about that many hits, with its dice."""
        return "parry", self.dice(parry)

    def wreck_hex(self, destroyer: Side, hexes: list[str]) -> str | None:
        """Where a capital ship's second wreck goes."""
        return next(iter(hexes), None)

    def say(self, text: str) -> None:
        """Something has happened."""

    def instruct(self, text: str) -> None:
        """Something has happened that, at a table, needs the players' hands."""

    def attacked(self, shot: Shot, dice: list[int], hits: int) -> None:
        """A volley is rolled."""

    def defended(self, parry: Shot, dice: list[int], reaction: Reaction, hits: int, decoyed: bool) -> None:
        """Point defense is rolled. `hits` are those that count."""

    def damaged(self, unit: Combatant, before: Layers, points: str) -> None:
        """Damage has landed."""

    def volley_ends(self, battle: Battle, shot: Shot, hits: int, landed: int) -> None:
        """Its damage is dealt."""

    def round_begins(self, battle: Battle) -> None:
        """Comes before the turns are ordered."""

    def turn_ends(self, battle: Battle) -> None:
        """Comes after a doomed unit is removed."""

    def round_ends(self, battle: Battle) -> None:
        """May end the battle."""

    def battle_ends(self, battle: Battle) -> None:
        """The winner is known."""


MUTE = Umpire()  # for steps that roll nothing


class Narrator(Umpire):
    """Tells a battle roll by roll, through `say`."""

    def instruct(self, text: str) -> None:
        self.say(text)

    def attacked(self, shot: Shot, dice: list[int], hits: int) -> None:
        if not dice:
            self.say(f"{firing(shot)}, and needs no roll → {plural(hits, 'hit')}.")
            return
        notes = ["a 6 counts twice"] if 6 in dice and "he" in shot.weapon.keywords else []
        if shot.sure:
            notes.append(f"{shot.sure} automatic")
        result = plural(hits, "hit") + (f" ({', '.join(notes)})" if notes else "") if hits else "no hit"
        self.say(f"{firing(shot)}, {needing(shot)}: {_faces(dice)} → {result}.")

    def defended(self, parry: Shot, dice: list[int], reaction: Reaction, hits: int, decoyed: bool) -> None:
        result = plural(hits, "hit") if reaction == "counter" else f"{hits} parried"
        if decoyed:
            result += ", and a decoy draws off one"
        doing = "fires back" if reaction == "counter" else "defends"
        self.say(f"  {parry.shooter.id} {doing} with {parry.weapon.id}, {needing(parry)}: {_faces(dice)} → {result}.")

    def damaged(self, unit: Combatant, before: Layers, points: str) -> None:
        layers = zip(("shield", "armor", "hull"), before, unit.layers, strict=True)
        lost = ", ".join(change(name, old, new) for name, old, new in layers if old != new)
        self.say(f"  {unit.id} takes {damage_in_words(points)} damage: {lost}.")
        if unit.status == "doomed":
            self.say(f"  {unit} is doomed: it still takes its turn, and then goes.")
        elif unit.status == "destroyed":
            self.instruct(f"  {unit} is destroyed.")

    def battle_ends(self, battle: Battle) -> None:
        self.say(verdict(battle))


def firing(shot: Shot) -> str:
    """`red1 (k1) fires kinetic-gun at blue2 (t2)`."""
    weapon = f"{shot.copies} {shot.weapon.id}" if shot.copies > 1 else shot.weapon.id
    named = len(shot.shooter.design.arms) > 1 or (shot.shooter.arena == "space" or shot.copies > 1)
    return f"{shot.shooter} fires" + (f" {weapon}" if named else "") + (f" at {shot.target}" if shot.target else "")


def needing(shot: Shot) -> str:
    """The roll needed, and in brackets how it comes about."""
    if not shot.dice:
        return "needs no roll"
    reasons = [f"{term.amount:+} {term.label}".replace("-", "−", 1) for term in shot.modifiers]
    return f"needs {shot.need}+" + (f" ({shot.profile.hit}+, {', '.join(reasons)})" if reasons else "")


def _faces(dice: list[int]) -> str:
    return " ".join(map(str, dice))


def verdict(battle: Battle) -> str:
    if battle.stalemate:
        return "Stalemate: nobody can be hurt, so the attacker must retreat."
    if battle.winner is None:
        return f"Undecided after {plural(battle.round, 'round')}."
    winner = battle.side(battle.winner)
    wiped_out = battle.round and not battle.attacker.active and not battle.defender.active
    mutual = "Nothing is left on either side. " if wiped_out else ""
    loot = f", with {battle.loot} loot (cards of level I, II and III cost 1, 2 and 4)" if battle.loot else ""
    return f"{mutual}{winner.player} wins the battle{loot}."
