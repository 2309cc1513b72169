"""What the table would be sorry to miss. Each text is said once, so it holds no figure that changes with every line."""

from collections.abc import Iterator, Sequence

from referee.blocks import Block, Line
from referee.engine.visibility import OWNER_AND_HOST, Guarded
from referee.english import joined, percent
from referee.games.galactic_senate.board.galaxy import shortage
from referee.games.galactic_senate.economy import civilian, provisions
from referee.games.galactic_senate.inputs.gaps import Gaps, meaning
from referee.games.galactic_senate.military import attack_rolls
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.state import Battle, Player, State
from referee.language.names import slug

MOST_ODDS = 4
_NO_FORECAST = ("setup", "civilian", "provisions", "over")  # not all typed in yet, being settled, or too late


def advice(state: State) -> list[str | Guarded[str]]:
    has_income_ahead = state.phase not in _NO_FORECAST and (state.phase == "events" or not state.last_round)
    found = [text for player in state.players for text in _forecast(state, player)] if has_income_ahead else []
    return [*found, *(_odds(state, state.battle) if state.battle else [])]


def _forecast(state: State, player: Player) -> Iterator[str | Guarded[str]]:
    """Unspent LP count as CR, and an unknown upkeep as 0, so the outlook is never better than it says."""
    name = player.name
    cr = player.cr + player.lp + civilian.revenue(state, player).total - civilian.upkeep(Gaps(state), player).total
    if cr < 0:
        yield f"As it stands, the next income leaves {name} in debt (`why {slug(name)}.upkeep`)."
    short = provisions.shortfall(state, player).total
    if short > sums.food_bought(short, cr):
        text = f"As it stands, {name}'s people starve after the next income (`why {slug(name)}.short`)."
        yield Guarded(text, OWNER_AND_HOST, name)


def _odds(state: State, battle: Battle) -> list[str]:
    """The chances of the side that is to act, where its figures are known."""
    shots, _ = _shots(state, battle, battle.turn)
    return [_best_of(shots, battle.turn)] if shots else []


def _shots(state: State, battle: Battle, side: str) -> tuple[dict[str, float], list[tuple[str, str]]]:
    """Each kind of shot that the side has with its chance, and the figures for lack of which others are left out."""
    shots, missing = {}, []
    for gunner in state.side_forces(battle, side):
        for victim in state.side_forces(battle, battle.foe(side)):
            gaps = Gaps(state)
            need, sides = attack_rolls.to_hit(gaps, battle, gunner, victim), gaps("combat", "die")
            missing += gaps.missing
            if not gaps.missing:
                chance = attack_rolls.hit_chance(need.total, sides)
                shots[f"{gunner.type} at {victim.type} {percent(chance)}"] = chance
    return shots, list(dict.fromkeys(missing))


def _best_of(shots: dict[str, float], side: str) -> str:
    best = sorted(shots, key=shots.__getitem__, reverse=True)[:MOST_ODDS]
    return f"{side}'s {'best chances' if len(shots) > MOST_ODDS else 'chances'} to hit: {', '.join(best)}."


def chances(state: State, player: str, sides: Sequence[str]) -> list[Block]:
    """In the battle at hand, or else in each that the player could start. `sides` must name units on the board."""
    if not all(any(unit.type in side.lower() for unit in state.units) for side in sides):
        return []
    lines = []
    for battle in [state.battle] if state.battle else _possible_battles(state, player):
        side = battle.side_of(player) or battle.turn
        shots, missing = _shots(state, battle, side)
        lines += [f"At {battle.system} against {battle.foe(side)}, {_best_of(shots, side)}"] if shots else []
        if missing:
            lacking = joined(meaning(*gap) for gap in missing)
            lines.append(f"For {battle.system}, the sheet doesn't give {lacking}. `define` enters a figure.")
    elsewhere = f"No ship of {player}'s faces another player's forces. `odds attack acc=N def=N` works out any shot."
    return [Line(text) for text in lines or [elsewhere]]


def _possible_battles(state: State, player: str) -> Iterator[Battle]:
    for system in dict.fromkeys(ship.at for ship in state.ships(player)):
        for foe in (it.name for it in state.others(player) if state.forces(it.name, system)):
            short = [name for name in (player, foe) if shortage(Gaps(state), name, system)]
            yield Battle(system, [player, foe], player, short)
