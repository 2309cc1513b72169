"""The umpire at a table: it asks the players for dice and decisions, and looks after the map."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

from referee.engine.play import Play
from referee.engine.questions import Choice, Numbers, Roll, numbered_dice
from referee.english import plural
from referee.games.sternenkinder.battles import board, hazards, independents, missile_base, objectives, specials
from referee.games.sternenkinder.battles.host import host
from referee.games.sternenkinder.battles.shots import Shot
from referee.games.sternenkinder.battles.state import Battle, Combatant, Fighting, Layers, Side, battle_of, ongoing
from referee.games.sternenkinder.battles.umpire import Narrator, Reaction, firing, needing
from referee.language.commands import Command
from referee.language.names import resolve
from referee.reply import Term


class PointDefense(Roll[int]):
    """One weapon's offer: dice parry, `no` holds it, and against a small attacker `choose counter` shoots back."""

    def __init__(self, who: str, parry: Shot, hits: int) -> None:
        weapon = f"{parry.shooter.id}'s {parry.weapon.id}"
        text = f"Parry {plural(hits, 'hit')} with {weapon}? It {needing(parry)}."
        super().__init__(who, text, "point-defense", parry.dice, range(1, 7), Numbers(), optional=True)
        self.weapon, self.counters = weapon, False
        self.may_counter = bool(parry.target and parry.target.has("small") and parry.target.status == "active")

    def takes(self, play: Play[Any], command: Command) -> bool:
        return command.verb == "choose" or super().takes(play, command)

    def hear(self, play: Play[Any], command: Command) -> bool:
        if command.verb != "choose":
            return super().hear(play, command)
        resolve(command.arguments, ["counter"], "choice")
        play.insist(self.may_counter, "point-defense", "Only a small attacker that is still flying can be countered.")
        self.counters = True
        return True

    def declined(self, play: Play[Any]) -> None:
        play.say(f"  {self.weapon} is held.")

    def answers(self, play: Play[Any]) -> list[str]:
        return ["roll", "choose counter"] if self.may_counter else ["roll"]

    def hint(self, play: Play[Any]) -> str:
        return super().hint(play) + (", or `choose counter` to shoot back instead" if self.may_counter else "")


class TableUmpire(Narrator):
    """`player` rolls everything where there is no battle, as in a bombardment. With `rolls`, the referee does."""

    def __init__(self, play: Fighting, player: str = "", *, rolls: bool = False) -> None:
        self.play, self.player, self.rolls = play, player, rolls

    def _who(self, shot: Shot) -> str:
        return self.player or battle_of(self.play.state).owner(shot.shooter)

    def say(self, text: str) -> None:
        self.play.say(text)

    def instruct(self, text: str) -> None:
        self.play.instruct(text.strip())

    def dice(self, shot: Shot) -> list[int]:
        self.play.working[:] = _working(shot)
        return self._ask(self._who(shot), f"{firing(shot)}, and {needing(shot)}.", shot.dice)

    def salvo(self, shots: Sequence[Shot]) -> list[list[int]]:
        rolling = [shot for shot in shots if shot.dice]
        if not rolling:
            return [[] for _ in shots]
        parts = (f"{shot.dice} for {_source(shot)} on {shot.need}+" for shot in rolling)
        dice = iter(self._ask(self._who(shots[0]), f"Roll {', '.join(parts)}.", sum(shot.dice for shot in shots)))
        return [list(islice(dice, shot.dice)) for shot in shots]

    def _ask(self, who: str, text: str, count: int) -> list[int]:
        if self.rolls:
            dice = self.play.roll(count, 6)
            self.play.rolled += map(str, dice)
            return dice
        question, battle = numbered_dice(who, text, "hitting", count), ongoing(self.play.state)
        question.anyone = bool(battle and who in (battle.attacker.pilot, battle.defender.pilot))
        return self.play.ask(question) or []

    def react(self, parry: Shot, hits: int) -> tuple[Reaction, list[int]]:
        if self.rolls:
            return super().react(parry, hits)
        offer = PointDefense(self._who(parry), parry, hits)
        dice = self.play.ask(offer)
        if offer.counters:
            return "counter", self.dice(parry)
        return ("parry", dice) if dice else ("hold", [])

    def wreck_hex(self, destroyer: Side, hexes: list[str]) -> str | None:
        text = "Where does the capital ship's second wreck go?"
        return self.play.ask(Choice(destroyer.commander, text, "wrecks", board.HEX, lambda: hexes, take_sole=True))

    def damaged(self, unit: Combatant, before: Layers, points: str) -> None:
        super().damaged(unit, before, points)
        if unit.status != "active" and (battle := ongoing(self.play.state)):
            independents.see_loss(self, battle, unit)

    def volley_ends(self, battle: Battle, shot: Shot, hits: int, landed: int) -> None:
        independents.see_volley(self, battle, shot, hits, landed)

    def round_begins(self, battle: Battle) -> None:
        self.say(f"Battle round {battle.round} begins.")
        hazards.pull(self, battle)
        specials.follow(self, battle)
        for objective in battle.objectives:
            objectives.grant(self, battle, objective)
            if objective.unit:
                specials.begin_round(self, battle, objective)
                independents.begin_round(self, battle, objective)
        if missile_base.is_out_of_reach(battle):
            self.instruct(f"Nothing of {battle.attacker.player}'s can hit the missile base: `land` or `withdraw`.")
        host(self.play).round_begins(self.play, battle)

    def turn_ends(self, battle: Battle) -> None:
        hazards.leave_wrecks(self, battle)
        specials.follow(self, battle)

    def round_ends(self, battle: Battle) -> None:
        objectives.score(self, battle)

    def battle_ends(self, battle: Battle) -> None:
        if battle.stalemate:
            battle.winner = "defender"
            for unit in battle.attacker.active:
                unit.status = "withdrawn"
        super().battle_ends(battle)


def _source(shot: Shot) -> str:
    return shot.shooter.id if shot.shooter.arena == "easy" else f"{shot.shooter.type}'s {shot.weapon.id}"


def _working(shot: Shot) -> list[Term]:
    """The roll needed, as a sum."""
    terms = [Term(f"{shot.weapon.id} against this target", shot.profile.hit, "hitting")]
    terms += [Term(term.label, -term.amount, term.rule) for term in shot.modifiers]
    bound = shot.need - sum(term.amount for term in terms)
    return [*terms, Term("a 6 always hits, and a 1 never", bound, "hitting")] if bound else terms
