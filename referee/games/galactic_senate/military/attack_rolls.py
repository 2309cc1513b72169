"""One attack in a space battle: the roll to hit, and its damage."""

from typing import Annotated

from msgspec import Struct

from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import percent
from referee.games.galactic_senate.inputs.gap_questions import worked_out
from referee.games.galactic_senate.inputs.gaps import Gaps
from referee.games.galactic_senate.inputs.naming import SIGNED, Wanted
from referee.games.galactic_senate.inputs.offers import At
from referee.games.galactic_senate.inputs.questions import roll_while
from referee.games.galactic_senate.military.hits import take_hit
from referee.games.galactic_senate.military.space_battles import (
    FIGHTER,
    FOE,
    acting_unit,
    battle_of,
    combatant,
    defence,
    is_short,
    mp_left,
    open_battle,
    require_mp,
    use_mp,
)
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.effects import called_out
from referee.games.galactic_senate.model.pieces import Unit
from referee.games.galactic_senate.model.state import Battle, Senate, State
from referee.language.cursor import Cursor
from referee.language.keys import Key, build, offered, read_keys, split_keys
from referee.language.slots import Misfit, Number, Offer, Slot

verbs = Verbs(needs="map")


class _Soak(Slot[int | None, object]):
    """A number, or `roll` for one that is asked for after a hit."""

    def read(self, text: str, state: object) -> int | None:
        return None if text.lower() == "roll" else Number().read(text, state)

    def options(self, at: Cursor[object]) -> list[Offer]:
        return ["roll", Number()]


class Techs(Struct):
    acc: Annotated[int, Key("added to accuracy", SIGNED)] = 0
    dmg: Annotated[int | None, Key("the damage, in place of the unit's own")] = None
    soak: Annotated[int | None, Key("damage soaked up, or `roll` to be asked after a hit", _Soak())] = 0


class _Techs(Slot[Techs, State]):
    def read(self, text: str, state: State) -> Techs:
        if "=" not in text.replace(" =", "=").split()[0]:
            raise Misfit("")
        return build(Techs, read_keys(Techs, split_keys(text)))

    def options(self, at: At) -> list[Offer]:
        return [offered(Techs)]


def to_hit(gaps: Gaps, battle: Battle, gunner: Unit, victim: Unit, tech: int = 0) -> Sum:
    accuracy = gaps(gunner.model, "acc")
    need = sums.to_hit(accuracy, tech, is_short(battle, gunner), defence(gaps, battle, victim))
    return Sum([need.terms[0], *called_out(gaps.state, gunner, "acc"), *need.terms[1:]])


def _attacks(state: State) -> list[str]:
    if not (battle := state.battle):
        return []
    ours, theirs = (state.side_forces(battle, side) for side in (battle.turn, battle.foe(battle.turn)))
    return [f"attack {unit.name} at {target.name}" for unit in ours for target in theirs]


@verbs.add(
    "attack UNIT at TARGET [TECHS]",
    "in battle: one shot for 1 MP; techs are acc=, dmg= and soak=",
    example="attack cruiser1 at station Dune acc=-1 soak=1",
    candidates=_attacks,
    unit=FIGHTER,
    target=FOE,
    techs=_Techs(),
)
def attack(play: Senate, unit: Wanted, target: Wanted, techs: Techs | None = None) -> None:
    battle = open_battle(play)
    gunner = acting_unit(play, battle, unit)
    side = battle.side_of(gunner.owner) or gunner.owner
    victim = combatant(play, battle, target, battle.foe(side))
    play.insist(battle.side_of(victim.owner) != side, "combat", f"{victim.name} is on {gunner.name}'s own side.")
    known = Gaps(play.state)
    left = mp_left(known, battle, gunner).total
    if not known.missing:  # a line that fails anyway asks for no figure
        require_mp(play, gunner, 1, left)
    shot = _Shot(battle, gunner, victim, techs or Techs())
    worked_out(play, lambda gaps: (mp_left(gaps, battle, gunner), shot.aim(gaps)))  # asked for together
    use_mp(play, battle, gunner, 1)
    if _roll_to_hit(play, shot):
        take_hit(play, gunner, victim, lambda: shot.is_possible(play.state), shot.techs.dmg, shot.techs.soak)


class _Shot(Struct):
    battle: Battle
    gunner: Unit
    victim: Unit
    techs: Techs

    def aim(self, gaps: Gaps) -> tuple[Sum, int]:
        """The highest roll that hits, and the die's sides."""
        return to_hit(gaps, self.battle, self.gunner, self.victim, self.techs.acc), gaps("combat", "die")

    def is_possible(self, state: State) -> bool:
        """A correction may take either unit out of the battle while a question is open."""
        is_fighting = battle_of(state, self.gunner) and battle_of(state, self.victim)
        return bool(is_fighting) and self.battle.side_of(self.gunner.owner) != self.battle.side_of(self.victim.owner)


def _roll_to_hit(play: Senate, shot: _Shot) -> bool:
    """A correction that changes the odds has the die asked for afresh."""
    need, sides = worked_out(play, shot.aim)
    if not shot.is_possible(play.state):
        play.give_up()

    def stands() -> bool:
        return shot.is_possible(play.state) and shot.aim(Gaps(play.state)) == (need, sides)

    play.working[:] = need.terms
    chance = percent(hit_chance(need.total, sides))
    text = f"Roll a d{sides}: {shot.gunner.name} hits {shot.victim.name} on {need.total} or less ({chance})."
    die = roll_while(play, shot.gunner.owner, text, "attacking", sides, stands)
    if die is None:
        return _roll_to_hit(play, shot)
    play.working[:] = need.terms  # the answer is a line of its own, with its own `why`
    play.say(f"{die} against {need.total} or less: a {'hit' if die <= need.total else 'miss'}.")
    return die <= need.total


def hit_chance(need: int, sides: int) -> float:
    return max(0, min(need, sides)) / sides
