"""The brisk pace: a player with nothing left to do is passed with a word, and so empty phases go by."""

from collections.abc import Callable

from referee.english import joined
from referee.games.sternenkinder.bookkeeping.allowances import left
from referee.games.sternenkinder.data.tables import ACTIONS, CAPACITIES
from referee.games.sternenkinder.economy.buildings import BUILT
from referee.games.sternenkinder.economy.colonies import GROWTH_PRICES, can_rise
from referee.games.sternenkinder.economy.trading import ratios
from referee.games.sternenkinder.effects.holdings import is_clan, is_warship
from referee.games.sternenkinder.model.state import Phase, Player, State, Stern
from referee.games.sternenkinder.model.turns import active, has_turns, on_the_galaxy
from referee.games.sternenkinder.politics.cabinet import PRICES
from referee.games.sternenkinder.powers.usable import goals_met, worth_a_word
from referee.games.sternenkinder.rounds.investors import claims_open_to
from referee.games.sternenkinder.rounds.phases import leave_phase

CHEAPEST_UNIT, CHEAPEST_BUILDING = 1, 3
LINGERING = {"rival", "colonize unknown worlds"}  # always on offer; one needs no turn, and the other an unmoved ship


def _in_politics(state: State, player: Player) -> bool:
    """Without the cabinet, which stays open to whoever is passed unasked."""
    characters = any(piece.character and not piece.acts for piece in player.pieces.values())
    return characters or any(left(state, player, kind).total for kind in ACTIONS)


def _in_economy(state: State, player: Player) -> bool:
    """Wherever a price is in doubt, the player is taken to afford it."""
    accounts = player.accounts
    cheapest = CHEAPEST_BUILDING if BUILT in player.this_round.used else CHEAPEST_UNIT
    spare = max(left(state, player, pool).total for pool in CAPACITIES)
    growing = (
        it for it in state.planets(player).values() if can_rise(it) and not {"founded", "grown"} & {*it.this_round}
    )
    return any(
        (
            accounts["research"] > 0,
            player.owed,
            spare and max(accounts["food"], accounts["awe"]) + spare - 1 >= cheapest,
            any(accounts["food"] >= GROWTH_PRICES[it.level + 1] for it in growing),
            any(accounts[given] >= ratio for (given, _), ratio in ratios(state, player).items()),
            accounts["awe"] > 0 and not state.easy and any(map(is_warship, player.units)),  # a refit
            state.partners(player, "trade") or state.partners(player, "defense"),
            any(planet.events for planet in state.planets(player).values()),
            state.options.mode == "war" and sum(accounts.values()) > 0,
        )
    )


def _in_movement(state: State, player: Player) -> bool:
    unmarked = any(map(is_warship, player.units)) and not player.named("f")
    return unmarked or any(not piece.moved for piece in player.pieces.values())


def _meets_something(state: State, side: Player) -> set[str]:
    """Whose things lie in a hex with a fleet of that side's."""
    found: set[str | None] = set()
    for label in {side.pieces[name].at for name in side.named("f")}:
        system = state.at(label)
        found |= {system.owner, system.keeper, system.gatekeeper, system.builder, *system.guards}
        found |= {it.name for it in (*state.players, state.neutral) if it.pieces_at(label) or label in it.starbases}
    return {name for name in found if name and name != side.name}


def _in_battle(state: State, player: Player) -> bool:
    others = (*state.others(player.name), state.neutral)
    return bool(_meets_something(state, player)) or any(player.name in _meets_something(state, it) for it in others)


def _in_the_end(state: State, player: Player) -> bool:
    rewarded = any(claim.round == state.round and player.name in claim.players for claim in state.claims.values())
    return bool(claims_open_to(state, player)) or any(it.lapses or rewarded for it in player.grants)


HAS_SOMETHING: dict[Phase, Callable[[State, Player], bool]] = {
    "politics": _in_politics,
    "economy": _in_economy,
    "movement": _in_movement,
    "battle": _in_battle,
    "end": _in_the_end,
}


def _is_idle(state: State, player: Player) -> bool:
    unused = {name for name in worth_a_word(state, player) if f"use {name}" not in player.this_round.used}
    powers = unused - LINGERING
    waiting = state.phase == "economy" and player.grants
    return not (HAS_SOMETHING[state.phase](state, player) or powers or waiting or goals_met(state, player))


def _must_stay_open(state: State) -> bool:
    """Whether the last player is left to close the phase. An economy phase always waits for a line."""
    if state.phase == "politics":
        excused = [it for it in state.survivors if it.name in state.pace.excused or it.name not in state.turn.passed]
        cabinet = any(it.accounts["culture"] >= PRICES["commission"] and not is_clan(it) for it in excused)
        return cabinet or "argean" in state.crisis
    if state.phase == "movement":
        return bool(state.cards.drawing or state.neutral.pieces or "competitive war" in state.crisis)
    return state.phase == "economy" and not state.pace.lively


def _next_idle(state: State) -> Player | None:
    if state.winners or not on_the_galaxy(state) or state.engagement or state.proposal:
        return None
    if any(player.debts or player.plunder for player in state.survivors):
        return None
    waiting = [it for it in state.survivors if it.name not in state.turn.passed]
    if len(waiting) == 1 and _must_stay_open(state):
        return None
    return next((it for it in ([active(state)] if has_turns(state) else waiting) if _is_idle(state, it)), None)


def _is_empty(state: State) -> bool:
    return state.phase in ("battle", "end") and all(_is_idle(state, it) for it in state.survivors)


def hurry(play: Stern) -> None:
    """After each line."""
    state, idle = play.state, list[str]()

    def announce() -> None:
        if idle and not _is_empty(state):
            cabinet = " The cabinet stays open to them." if state.phase == "politics" else ""
            has, passes = ("has", "is") if len(idle) == 1 else ("have", "are")
            play.say(f"{joined(idle)} {has} nothing left to do, and {passes} passed.{cabinet}")
        elif idle:
            play.say(f"Nothing is left to do in the {state.phase} phase.")
        idle.clear()

    acting: str | None = play.player or active(state).name
    while player := _next_idle(state):
        idle.append(player.name)
        state.pace.excused.append(player.name)
        if player.name == acting and has_turns(state):
            state.pace.latest = acting
        if len(state.turn.passed) + 1 >= len(state.players):
            announce()
            acting = None
        leave_phase(play, player)
    announce()
