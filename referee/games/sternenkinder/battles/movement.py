"""Moving on the tactical map: turning by class, flying, and displacing enemies."""

from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any

from msgspec import Struct

from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.errors import Invalid, Refused
from referee.games.sternenkinder.battles import board, hazards
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.board import DIRECTION, DIRECTIONS
from referee.games.sternenkinder.battles.firing import Require, aim, strictly
from referee.games.sternenkinder.battles.naming import (
    WeaponName,
    current,
    during,
    in_setup,
    on_turn,
    unit_where,
    weapon_of,
)
from referee.games.sternenkinder.battles.shots import Shot
from referee.games.sternenkinder.battles.state import Battle, BattleState, Combatant, Direction, Fighting, battle_of
from referee.games.sternenkinder.battles.volley import volley
from referee.games.sternenkinder.data.units import SIZES
from referee.language.cursor import Cursor
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Number, Offer, Slot, Text

verbs = Verbs(needs="battles")
Step = Direction | int
MOST_STEPS = 60
# By class: the orders in which a move may turn (t) and fly (f). A small combat ship may mix them freely.
TURNING = {
    "SupS": (("t", "f", "tf", "ft"), "turns once, before or after it flies"),
    "MS": (("t", "f", "ft"), "turns once, after it flies"),
    "CS": (("t", "f"), "either turns or flies"),
    "MC": (("t", "f"), "either turns or flies"),
}


class Steps(Slot[list[Step], BattleState[Any]]):
    """`ne 2 n`: a direction turns the ship, and a number flies it ahead. `mover` finds that ship, for the options."""

    def __init__(self, mover: Callable[[Cursor[BattleState[Any]]], Combatant | None]) -> None:
        self.mover = mover

    def read(self, text: str, state: BattleState[Any]) -> list[Step]:
        words = text.replace(",", " ").split()
        if not 0 < len(words) <= MOST_STEPS:
            raise Invalid(f"A move has 1 to {MOST_STEPS} steps, such as `ne 2`.")
        if any(word[0].isalpha() and word[-1].isdigit() for word in words):
            raise Invalid("A move is directions and distances, such as `ne 2`. `moves` gives the line for each hex.")
        return [DIRECTION.read(it, state) if it[0].isalpha() else Number(0, MOST_STEPS).read(it, state) for it in words]

    def options(self, at: Cursor[BattleState[Any]]) -> list[Offer]:
        battle, ship = battle_of(at.state), self.mover(at)
        if ship is None or battle.mode != "space":
            return []

        def so_far(at: Cursor[BattleState[Any]]) -> list[Step]:
            return self.read(" ".join(at.items), at.state) if at.items else []

        step = Text[Any](1).offering(lambda at: map(str, _next_steps(battle, ship, so_far(at))))
        return [ListOf(step, counts=False, parted_by=" ", enough=lambda at: _can_fly(battle, ship, so_far(at)))]


class Course(Struct, frozen=True):
    """A legal move: each hex entered with the heading into it, and the facing at the end."""

    legs: list[tuple[str, Direction]]
    facing: Direction
    cost: int


def plot(
    battle: Battle, ship: Combatant, steps: list[Step], require: Require = strictly, *, stops: bool = True
) -> Course:
    """Checks a whole move before any of it happens. One that never `stops` may end on a friend."""
    at, facing, pattern, cost = ship.at, ship.facing, "", 0
    others = {unit.at: unit for unit in battle.units if unit.present and unit is not ship}
    hole, legs = board.black_hole(battle), []
    for step in steps:
        if not isinstance(step, int):
            if step != facing:
                pattern, facing = pattern + "t", step
            continue
        for _ in range(step):
            ahead = board.beside(battle, at, facing)
            if ahead is None:
                raise Refused("moving-ships", f"{ship.id} would leave the map, flying {facing} from {at}.")
            if ahead == hole:
                raise Refused("battle-black-hole", f"No ship may fly into the black hole at {hole}.")
            if (enemy := others.get(ahead)) and enemy.role != ship.role:
                _require_displaceable(ship, enemy, others.get(at), require)
                others[at] = others.pop(ahead)
            cost += 1 + (board.apart(ahead, hole) - board.apart(at, hole) if hole else 0)
            at = ahead
            if not pattern.endswith("f"):
                pattern += "f"
            legs.append((at, facing))
    if stops and legs and at in others:
        raise Refused("moving-ships", f"{ship.id} may cross {others[at]} at {at}, but not stop there.")
    require(not (pattern and ship.stabilizers), "keyword-stabilizers", f"{ship.id}'s stabilizers hold it in place.")
    _require_turning(ship, pattern, facing, require)
    crawls = ship.speed == 1 and len(legs) == 1 and pattern == "f"
    dearer = " A step away from the black hole costs 2." if cost > len(legs) else ""
    require(
        cost <= ship.speed or crawls,
        "moving-ships",
        f"That takes {cost} movement, and {ship} has {ship.speed}.{dearer}",
    )
    return Course(legs, facing, cost)


def _can_fly(battle: Battle, ship: Combatant, steps: list[Step], *, stops: bool = True) -> bool:
    try:
        plot(battle, ship, steps, stops=stops)
    except Refused:
        return False
    return True


def _next_steps(battle: Battle, ship: Combatant, steps: list[Step]) -> list[Step]:
    """Distances and turns alternate. Only the first step may name the way that the ship already faces."""
    onward: list[Step] = []
    if not steps or not isinstance(steps[-1], int):
        onward += takewhile(lambda n: _can_fly(battle, ship, [*steps, n], stops=False), range(1, MOST_STEPS + 1))
    if not steps or isinstance(steps[-1], int):
        turns = [it for it in DIRECTIONS if not steps or it != _heading(ship, steps)]
        onward += [it for it in turns if _can_fly(battle, ship, [*steps, it], stops=False)]
    return onward


def _heading(ship: Combatant, steps: list[Step]) -> Direction:
    return next((step for step in reversed(steps) if not isinstance(step, int)), ship.facing)


def _require_displaceable(ship: Combatant, enemy: Combatant, left_behind: Combatant | None, require: Require) -> None:
    sizes = f"{enemy.design.size} against {ship.design.size}"
    require(enemy.design.rank <= ship.design.rank, "displacement", f"{enemy} is larger ({sizes}), and blocks the way.")
    if left_behind:
        raise Refused("displacement", f"{enemy} can't be displaced onto the hex of {left_behind}.")


def turns_like(ship: Combatant) -> str:
    rotary = ship.has("rotary-engine") and "jammed" not in ship.marks
    size = "SupS" if rotary and ship.design.size != "SS" else ship.design.size
    return SIZES[max(0, SIZES.index(size) - 1)] if "fuel" in ship.marks else size


def _require_turning(ship: Combatant, pattern: str, facing: Direction, require: Require) -> None:
    size = turns_like(ship)
    if pattern and size in TURNING:
        allowed, rule = TURNING[size]
        require(pattern in allowed, "turning", f"{ship}, of class {ship.design.size}, {rule}.")
        slight = size != "MC" or board.sides_between(ship.facing, facing) <= 1
        require(slight, "turning", f"{ship} is a megastructure, and turns by one hex side at most.")


def _fly(play: Fighting, battle: Battle, ship: Combatant, course: Course) -> None:
    umpire, start = TableUmpire(play), ship.at
    path = " → ".join([start, *(at for at, _ in course.legs)])
    play.say(
        f"{ship.id} flies {path}, and faces {course.facing}." if course.legs else f"{ship.id} faces {course.facing}."
    )
    for at, heading in course.legs:
        enemies = [unit for unit in board.occupants(battle, at) if unit.role != ship.role]
        left, ship.at, ship.facing = ship.at, at, heading
        for enemy in enemies:
            enemy.at = left
            play.instruct(f"{enemy} is displaced to {left}.")
            _react_to_displacement(play, battle, enemy, ship)
        if ship.present and ship.at == at:
            hazards.enter(umpire, battle, ship)
        if not ship.present or ship.at != at:  # destroyed, or put elsewhere with `set`
            hazards.leave_wrecks(umpire, battle)
            return
    ship.facing = course.facing


def _react_to_displacement(play: Fighting, battle: Battle, ship: Combatant, mover: Combatant) -> None:
    """A free turn and a free shot, which uses nothing up."""

    def shot_of(answer: tuple[Direction, str]) -> Shot | None:
        (facing, weapon), before = answer, ship.facing
        play.require(facing == before or not ship.stabilizers, "keyword-stabilizers", f"{ship.id} can't turn.")
        ship.facing = facing
        try:
            return aim(battle, ship, weapon_of(ship, weapon), 1, mover, play.require) if weapon else None
        finally:
            ship.facing = before

    def options() -> list[str]:
        toward = (
            board.toward(board.axial(ship.at), board.axial(mover.at)) if board.apart(ship.at, mover.at) == 1 else "n"
        )
        facings = sorted(DIRECTIONS, key=lambda facing: facing != toward)
        return [*(f"{facing}, {weapon.id}" for facing in facings for weapon in ship.design.arms), *facings]

    slot = Phrase(
        "DIR [, WEAPON]", lambda dir, weapon="": (dir, weapon), dir=DIRECTION, weapon=WeaponName(lambda _: ship)
    )
    text = f"How does {ship.id} turn, and which weapon, if any, does it fire at {mover.id}?"
    settings: dict[str, Any] = {"check": shot_of, "form": "DIR[, WEAPON]", "optional": True, "gives_way": False}
    if answer := play.ask(Choice(battle.owner(ship), text, "displacement", slot, options, **settings)):
        shot, ship.facing = shot_of(answer), answer[0]
        play.say(f"{ship.id} faces {ship.facing}.")
        if shot:
            volley(TableUmpire(play), battle, shot, uses_up=False)


def destinations(battle: Battle, ship: Combatant) -> dict[str, str]:
    """Each hex that the ship can end on, with the steps of a cheapest way there."""
    found: dict[str, str] = {}
    costs, queue = {(ship.at, ship.facing): 0}, [list[Step]()]
    for steps in queue:
        heading = _heading(ship, steps)
        for direction in sorted(DIRECTIONS, key=lambda it: it != heading):
            last = steps[-1] if steps and direction == heading else None
            turn: list[Step] = [] if direction == heading else [direction]
            longer = [*steps[:-1], last + 1] if isinstance(last, int) else [*steps, *turn, 1]
            try:
                course = plot(battle, ship, longer, stops=False)
            except Refused:
                continue
            at = course.legs[-1][0]
            if course.cost < costs.get(course.legs[-1], course.cost + 1):
                costs[course.legs[-1]] = course.cost
                queue.append(longer)
                if at != ship.at and all(unit.role != ship.role for unit in board.occupants(battle, at)):
                    found.setdefault(at, " ".join(map(str, longer)))
    return found


def _moves(state: BattleState[Any]) -> Iterator[str]:
    battle = battle_of(state)
    if battle.mode == "space" and (ship := battle.current):
        yield from (f"move {steps}" for steps in ({} if battle.turn.moved else destinations(battle, ship)).values())
        yield from (f"move {direction}" for direction in DIRECTIONS if direction != ship.facing)


@verbs.add(
    "move STEPS",
    "a direction turns the ship, and a number flies it ahead",
    example="move ne 2",
    when=during(),
    candidates=_moves,
    steps=Steps(lambda at: current(at.state)),
)
def move(play: Fighting, steps: list[Step]) -> None:
    play.insist(battle_of(play.state).mode == "space", "moving-ships", "Nothing moves in a battle without a map.")
    battle, ship = on_turn(play)
    free = (
        turns_like(ship) == "SS"
        and "no move" not in ship.marks
        and not any(isinstance(step, int) and step for step in steps)
    )
    play.require(free or not battle.turn.moved, "battle-turn", f"{ship.id} has used its move action.")
    course = plot(battle, ship, steps, play.require)
    if not free:
        spend_move(battle)
    _fly(play, battle, ship, course)


def spend_move(battle: Battle) -> None:
    """This closes an attack action that was begun before it."""
    battle.turn.moved = True
    if battle.turn.attack == "open":
        battle.turn.attack = "spent"


def _scouting(state: BattleState[Any]) -> Iterator[str]:
    battle = battle_of(state)
    for ship in battle.units if battle.stage == "setup" else ():
        if ship.has("scout") and not ship.scouted:
            yield from (f"scout {ship.id} {steps}" for steps in destinations(battle, ship).values())


@verbs.add(
    "scout UNIT STEPS",
    "a scout's one move before round 1",
    example="scout red1 2",
    when=during("space"),
    candidates=_scouting,
    unit=unit_where(lambda unit, _: unit.has("scout")),
    steps=Steps(lambda at: at.given["unit"]),
)
def scout(play: Fighting, unit: Combatant, steps: list[Step]) -> None:
    battle = in_setup(play, "scout")
    play.require_turn(battle.owner(unit))
    play.insist(unit.present, "keyword-scout", f"{unit} has left the battle.")
    play.require(unit.has("scout"), "keyword-scout", f"{unit} is no scout.")
    play.require(not unit.scouted, "keyword-scout", f"{unit} has made its early move.")
    course, unit.scouted = plot(battle, unit, steps, play.require), True
    _fly(play, battle, unit, course)
