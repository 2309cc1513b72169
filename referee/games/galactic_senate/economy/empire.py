"""The Galactic Empire action: leaders, upgrades, morale and the capital."""

from collections.abc import Callable, Iterable, Iterator

from referee.engine.play import change
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.errors import Invalid
from referee.games.galactic_senate.actions import (
    actor,
    by_anyone,
    gain,
    in_action,
    open_action,
    pay,
    require_own,
    require_own_colony,
    require_phase,
)
from referee.games.galactic_senate.board.galaxy import in_range
from referee.games.galactic_senate.defining import ask_for_effect
from referee.games.galactic_senate.economy.unrest import shift_morale
from referee.games.galactic_senate.inputs.gap_questions import gap_value, worked_out
from referee.games.galactic_senate.inputs.naming import (
    PLACE,
    NumberAfterName,
    require_unused,
    terrains,
)
from referee.games.galactic_senate.inputs.offers import (
    NEW_LEADER,
    OWN_COLONY,
    OWN_LEADER,
    own_planets,
)
from referee.games.galactic_senate.model.pieces import Leader, Planet
from referee.games.galactic_senate.model.state import Player, Senate, State
from referee.language.names import spelt

verbs = Verbs()
LEADERS_AN_ACTION = 2


def _each_leader(verb: str) -> Callable[[State], Iterable[str]]:
    return in_action("empire")(lambda state, name: (f"{verb} {it.name}" for it in state.leaders_of(name)))


def _each_colony(verb: str) -> Callable[[State], Iterable[str]]:
    return in_action("empire")(lambda state, name: (f"{verb} {it.name}" for it in state.colonies_of(name)))


@verbs.add(
    "hire LEADER [BID]",
    "the winning bid for a leader, by any player",
    example="hire Zed 3",
    leader=NEW_LEADER,
    bid=NumberAfterName(),
)
def hire(play: Senate, leader: str, bid: int | None = None) -> None:
    state, player = play.state, actor(play)
    require_phase(play, "Hiring", "setup", "empire")
    require_on_offer(play, leader)
    if state.phase != "setup":
        play.require(player.ban < state.round, "caught", f"{player.name} can't hire before round {player.ban + 1}.")
        if bid is None:
            raise Invalid(f"Give the winning bid in CR: `hire {leader} BID`.")
    take_on(play, leader, player, None if state.phase == "setup" else bid)


def require_on_offer(play: Senate, leader: str) -> None:
    state = play.state
    require_unused(play, leader, "leader")
    play.insist(
        not spelt(leader, terrains(state)), "names", f"{leader} is a terrain, so the leader needs another name."
    )
    if state.phase != "setup":
        is_open = any(state.action_of(name, "empire") for name in state.names)
        play.require(is_open, "chits", "Leaders are bid for in an empire action: somebody must `flip` first.")
        play.require(not spelt(leader, state.dead), "spy-subdue", f"{leader} is dead.")
        _turn_up(play, leader)


def _turn_up(play: Senate, leader: str) -> None:
    """Counts the card against an open action. A ledger doesn't see the actions, so it counts none."""
    actions = play.state.open_actions
    if actions and not any(spelt(leader, action.leaders) for action in actions):
        action = next((it for it in actions if len(it.leaders) < LEADERS_AN_ACTION), actions[-1])
        text = f"An empire action turns up {LEADERS_AN_ACTION} leaders, and those were {joined(action.leaders)}."
        play.require(len(action.leaders) < LEADERS_AN_ACTION, "leaders", text)
        action.leaders.append(leader)


def take_on(play: Senate, leader: str, player: Player, bid: int | None) -> None:
    if bid is not None:
        pay(play, player, "cr", bid, f"wins the bid for {leader}", "leaders")
    play.state.leaders.append(Leader(leader, player.name))
    play.say(f"{leader} serves {player.name}.")
    ask_for_effect(play, player, leader)


@verbs.add(
    "activate LEADER",
    "turns an inactive leader face up",
    candidates=_each_leader("activate"),
    needs="chits",
    leader=OWN_LEADER,
)
def activate(play: Senate, leader: Leader) -> None:
    require_own(play, open_action(play, "Activating a leader", "empire")[0], leader)
    play.require(leader.state == "inactive", "leaders", f"{leader.name} is already active.")
    leader.state = "active"
    play.instruct(f"{leader.owner}: turn {leader.name} over, now active.")


def _firings(state: State) -> Iterator[str]:
    leaders = state.leaders if state.is_in("civilian", "empire") else []
    return by_anyone(state, lambda name: (f"fire {it.name}" for it in leaders if it.owner == name))


@verbs.add("fire LEADER", "dismisses a leader; against debt it costs GA", candidates=_firings, leader=OWN_LEADER)
def fire(play: Senate, leader: Leader) -> None:
    require_phase(play, "Firing a leader", "civilian", "empire")
    player = open_action(play, "Firing a leader", "empire")[0] if play.state.phase == "empire" else actor(play)
    require_own(play, player, leader)
    if play.state.phase == "civilian":
        upkeep, penalty = worked_out(play, lambda gaps: (gaps(leader.name, "upkeep"), gaps("fire", "ga")))
        gain(play, player, "cr", upkeep, f"gets {leader.name}'s upkeep back", "fire")
        gain(play, player, "ga", -penalty, f"fires {leader.name}", "fire")
    play.state.leaders.remove(leader)
    play.instruct(f"{player.name}: discard {leader.name}.")


@in_action("movement", "empire")
def _postings(state: State, name: str) -> Iterator[str]:
    return (
        f"post {it.name} at {to.name}"
        for it in state.leaders_of(name)
        for to in state.planets_of(name)
        if it.at != to.name
    )


@verbs.add(
    "post LEADER at PLACE",
    "moves a leader, within range",
    candidates=_postings,
    needs="map",
    leader=OWN_LEADER,
    place=PLACE.offering(lambda at: [*own_planets(at), *in_range(at.state, at.player)]),
)
def post(play: Senate, leader: Leader, place: str) -> None:
    player, _ = open_action(play, "Moving a leader", "movement", "empire")
    require_own(play, player, leader)
    if place not in play.state.systems:
        require_own(play, player, play.state.planet(place))
    else:
        play.require(place in in_range(play.state, player.name), "range", f"{place} is out of {player.name}'s range.")
    leader.at = place
    play.instruct(f"{player.name}: move {leader.name} to {place}.")


@verbs.add("morale COLONY", "pays CR to raise morale by 1", candidates=_each_colony("morale"), colony=OWN_COLONY)
def morale(play: Senate, colony: Planet) -> None:
    player, _ = open_action(play, "Raising morale", "empire")
    require_own_colony(play, player, colony, "empire")
    pay(play, player, "cr", gap_value(play, "morale", "cost"), "raises morale", "empire")
    shift_morale(play, colony, 1)


@verbs.add("capital COLONY", "pays CR to move the capital", candidates=_each_colony("capital"), colony=OWN_COLONY)
def capital(play: Senate, colony: Planet) -> None:
    player, _ = open_action(play, "Changing the capital", "empire")
    require_own_colony(play, player, colony, "empire")
    play.require(player.capital != colony.name, "empire", f"{colony.name} is already the capital.")
    pay(play, player, "cr", gap_value(play, "capital", "cost"), "changes the capital", "empire")
    play.say(
        f"{change('Capital', player.capital or 'none', colony.name)}. It is only a marker (our guess: rule empire)."
    )
    player.capital = colony.name
