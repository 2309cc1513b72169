"""A fight on the ground. The sheet only calls it simple combat: we take that for space combat without MP or a grid."""

from referee.engine.sums import Sum
from referee.english import percent, plural
from referee.games.galactic_senate.inputs.gap_questions import worked_out
from referee.games.galactic_senate.inputs.gaps import Gaps
from referee.games.galactic_senate.inputs.questions import volley
from referee.games.galactic_senate.military.attack_rolls import hit_chance
from referee.games.galactic_senate.military.hits import take_hit
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.effects import called_out
from referee.games.galactic_senate.model.pieces import Planet, Unit
from referee.games.galactic_senate.model.reference_sheet import TROOP
from referee.games.galactic_senate.model.state import Senate, State


def invaders(state: State, name: str, planet: Planet) -> list[Unit]:
    """Those aboard transports above it, and any that already stand on it."""
    return [it for it in state.units_of(name) if it.type == TROOP and it.at in (planet.system, planet.name)]


def garrison(state: State, invader: str, planet: Planet) -> list[Unit]:
    return [troop for troop in state.troops(planet) if troop.owner != invader]


def _to_hit(gaps: Gaps, gunner: Unit, victim: Unit) -> Sum:
    state = gaps.state
    against = Sum([*sums.defence(gaps(TROOP, "def"), 0, False).terms, *called_out(state, victim, "def")])
    need = sums.to_hit(gaps(TROOP, "acc"), 0, False, against)
    return Sum([*need.terms, *called_out(state, gunner, "acc"), *called_out(state, gunner, "ground")])


def fight_on_the_ground(play: Senate, invader: str, planet: Planet) -> bool:
    """Whether the invader has troops left, and the planet none."""
    state = play.state
    while (ours := invaders(state, invader, planet)) and (theirs := garrison(state, invader, planet)):
        if not _could_hurt(play, ours, theirs):
            play.say(f"{invader}'s troops can't hit, so they withdraw.")
            return False
        our_dice = _roll(play, ours, theirs, on_no=f"{invader}'s troops withdraw.")
        if our_dice is None:
            return False
        their_dice = _roll(play, theirs, ours) if _could_hurt(play, theirs, ours) else None
        _fire(play, ours, our_dice, theirs)
        _fire(play, theirs, their_dice or [], ours)
    if not ours:
        play.say(f"{invader} has no troop left: {planet.name} holds.")
    return bool(ours)


def _could_hurt(play: Senate, gunners: list[Unit], victims: list[Unit]) -> bool:
    return worked_out(play, lambda gaps: any(_to_hit(gaps, it, victims[0]).total > 0 for it in gunners))


def _roll(play: Senate, gunners: list[Unit], victims: list[Unit], on_no: str = "") -> list[int] | None:
    needs, sides = worked_out(
        play, lambda gaps: ([_to_hit(gaps, it, victims[0]) for it in gunners], gaps("combat", "die"))
    )
    totals = [int(need.total) for need in needs]
    hits = f"{totals[0]} or less hits ({percent(hit_chance(totals[0], sides))})"
    if len({*totals}) > 1:
        hits = f"in their order, at most {', '.join(map(str, totals))} hit"
    play.working[:] = needs[0].terms
    text = f"Roll a d{sides} for each of {plural(len(gunners), 'troop')}: {hits}.{' `no` withdraws.' if on_no else ''}"
    return volley(play, gunners[0].owner, text, "invading", len(gunners), sides, on_no)


def _fire(play: Senate, gunners: list[Unit], dice: list[int], victims: list[Unit]) -> None:
    """Both sides have rolled, so a troop that has just fallen still fires. Each shot is at the first foe left."""
    for gunner, die in zip(gunners, dice, strict=False):
        if victim := next((it for it in victims if it in play.state.units), None):
            _shoot(play, gunner, die, victim)


def _shoot(play: Senate, gunner: Unit, die: int, victim: Unit) -> None:
    need = _to_hit(Gaps(play.state), gunner, victim).total
    play.say(f"{gunner.name} rolls {die} against {need} or less: a {'hit' if die <= need else 'miss'}.")
    if die <= need:
        take_hit(play, gunner, victim, lambda: victim in play.state.units)
