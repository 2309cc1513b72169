"""What the table would be sorry to miss. Each text is said once, so it holds no figure that changes with every line."""

from collections.abc import Iterator

from referee.engine.visibility import OWNER_AND_HOST, Guarded
from referee.english import percent
from referee.games.galactic_senate.economy import civilian, provisions
from referee.games.galactic_senate.inputs.gaps import Gaps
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
    shots = {}
    for gunner in state.side_forces(battle, battle.turn):
        for victim in state.side_forces(battle, battle.foe(battle.turn)):
            gaps = Gaps(state)
            need, sides = attack_rolls.to_hit(gaps, battle, gunner, victim), gaps("combat", "die")
            if not gaps.missing:
                chance = attack_rolls.hit_chance(need.total, sides)
                shots[f"{gunner.type} at {victim.type} {percent(chance)}"] = chance
    best = sorted(shots, key=shots.__getitem__, reverse=True)[:MOST_ODDS]
    chances = "best chances" if len(shots) > MOST_ODDS else "chances"
    return [f"{battle.turn}'s {chances} to hit: {', '.join(best)}."] if best else []
