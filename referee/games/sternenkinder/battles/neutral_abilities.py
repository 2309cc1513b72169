"""What the objectives of neutral fleets and distant wars do on request: more forms of `apply`."""

from collections.abc import Callable
from typing import Any

from referee.engine.play import change
from referee.engine.questions import numbered_dice
from referee.engine.verbs import Verbs
from referee.games.sternenkinder.battles import board, hazards, independents, objectives, rounds
from referee.games.sternenkinder.battles.abilities import as_a_unit, claim, spend_attack
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.blueprints import blueprint
from referee.games.sternenkinder.battles.firing import require_enemy
from referee.games.sternenkinder.battles.movement import spend_move
from referee.games.sternenkinder.battles.naming import UNIT
from referee.games.sternenkinder.battles.shots import attack
from referee.games.sternenkinder.battles.state import (
    COLORS,
    MOST_EYES,
    Battle,
    BattleState,
    Combatant,
    Fighting,
    combatant,
    ongoing,
)
from referee.games.sternenkinder.battles.volley import volley
from referee.games.sternenkinder.battles.weapons import printed_weapon
from referee.language.slots import Name

verbs = Verbs(needs="battles")
RULE = "objective-abilities"
SCHEMES = {"marker": 1, "torpedo": 2, "growth": 3}  # in eyes
MARKER_HITS = 3
HARPOON_RANGE, HARPOON_HITS, HARPOON_PULL = 3, 3, 2


def _with(name: str) -> Callable[[BattleState[Any]], bool]:
    return lambda state: bool((battle := ongoing(state)) and objectives.find(battle, name))


def _hits(play: Fighting, battle: Battle, source: Combatant, text: str, need: int) -> bool:
    dice = play.ask(numbered_dice(battle.owner(source), f"{text}, and needs {need}+.", RULE, 1)) or [1]
    play.say(f"{text}: {dice[0]} → {'a' if dice[0] >= need else 'no'} hit.")
    return dice[0] >= need


@verbs.add(
    "apply schemes PLOT [UNIT]",
    "spends eyes: 1 for a target `marker`, 2 for a `torpedo`, or 3 for the `growth` of one more each round",
    example="apply schemes torpedo red1",
    when=_with("schemes"),
    plot=Name("scheme", SCHEMES),
    unit=UNIT,
)
def scheme(play: Fighting, plot: str, unit: Combatant | None = None) -> None:
    (battle, schemes), price = claim(play, "schemes", once=False), SCHEMES[plot]
    play.insist((unit is None) == (plot == "growth"), RULE, "A marker or a torpedo takes a target, and growth none.")
    play.require(price <= schemes.eyes, RULE, f"That takes {price} of the schemes' eyes, and they have {schemes.eyes}.")
    had, schemes.eyes = schemes.eyes, max(0, schemes.eyes - price)
    play.instruct(f"The schemes: {change('eyes', had, schemes.eyes)}.")
    if unit is None:
        schemes.growth = min(MOST_EYES, schemes.growth + 1)
        play.say(f"They gain {schemes.growth + 1} eyes each round.")
        return
    source = combatant(COLORS[schemes.owner or "defender"], blueprint("schemes", "torpedo", "space"))
    require_enemy(source, unit, play.require)
    if plot == "marker":
        if _hits(play, battle, source, f"The schemes aim a target marker at {unit}", MARKER_HITS):
            play.instruct(f"Mark {unit.id}. What that does is in the reference book.")
    elif shot := attack(battle, source, printed_weapon("torpedo"), 1, unit):
        umpire = TableUmpire(play)
        volley(umpire, battle, shot)
        hazards.leave_wrecks(umpire, battle)
        rounds.settle(umpire, battle)


@verbs.add(
    "apply chain-chunk UNIT",
    "throws the chain harpoons at one enemy, and pulls it up to 2 hexes in",
    example="apply chain-chunk red1",
    when=_with("chain-chunk"),
    unit=UNIT,
)
def harpoon(play: Fighting, unit: Combatant) -> None:
    from referee.games.sternenkinder.battles.routes import is_in_sight

    battle, chunk = as_a_unit(play, "chain-chunk")
    require_enemy(chunk, unit, play.require)
    play.require(board.apart(chunk.at, unit.at) <= HARPOON_RANGE, RULE, f"Thrown so, they reach {HARPOON_RANGE}.")
    play.require(is_in_sight(battle, chunk, unit.at), "line-of-sight", f"{chunk.id} can't see {unit.id}.")
    spend_attack(play, battle, chunk)
    if not _hits(play, battle, chunk, f"{chunk} throws its harpoons at {unit}", HARPOON_HITS):
        return
    for _ in range(HARPOON_PULL):
        left = board.apart(unit.at, chunk.at)
        nearer = (at for at in board.around(battle, unit.at) if board.apart(at, chunk.at) < left)
        free = [at for at in nearer if not board.occupants(battle, at) and at != board.black_hole(battle)]
        if free and unit.status == "active":
            play.instruct(f"{unit.id} is pulled from {unit.at} to {free[0]}.")
            unit.at = free[0]
            hazards.enter(TableUmpire(play), battle, unit)


@verbs.add(
    "apply spy-satellite UNIT",
    "spends an action on watching that unit, for one eye more than the last time",
    example="apply spy-satellite red1",
    when=_with(independents.SATELLITE),
    unit=UNIT,
)
def watch(play: Fighting, unit: Combatant) -> None:
    battle, satellite = as_a_unit(play, independents.SATELLITE, once=False)
    objective = objectives.find(battle, independents.SATELLITE)
    assert objective
    play.insist(unit.present and unit is not satellite, RULE, f"{unit} is nothing to watch.")
    text = f"{satellite.id} watches what it can see within {independents.RANGES[objective.name]}."
    play.require(independents.can_track(battle, satellite, unit), RULE, text)
    if battle.turn.attack == "unspent" or battle.turn.moved:
        spend_attack(play, battle, satellite)
    else:
        spend_move(battle)
    objective.tracked = [unit.id] * (objective.tracked.count(unit.id) + 1)
    independents.earn(TableUmpire(play), objective, len(objective.tracked), f"for watching {unit.id}")
