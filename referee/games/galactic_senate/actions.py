"""What every chapter requires first: the right phase, the right player's action, and the means to pay."""

from collections.abc import Callable, Iterable, Iterator

from referee.engine.play import change
from referee.games.galactic_senate.state import STOCKS, Action, Leader, Planet, Player, Senate, State, Unit
from referee.reply import Term
from referee.views import joined

_ACTION_STOCK = {"production": "lp", "research": "rp"}


def actor(play: Senate) -> Player:
    return play.state.player(play.speaker or play.state.turn)


def require_phase(play: Senate, doing: str, *phases: str) -> None:
    now = play.state.phase
    play.require(now in phases, "turn", f"{doing} belongs to the {joined(phases, 'or')} phase, and this is {now}.")


def require_no_battle(play: Senate) -> None:
    if battle := play.state.battle:
        play.require(False, "combat", f"The battle at {battle.system} is still on. Fight it out, or `cease`.")


def open_action(play: Senate, doing: str, *phases: str) -> tuple[Player, Action]:
    """The speaker and their open action. If that is overruled, an action that counts nothing."""
    require_phase(play, doing, *phases)
    require_no_battle(play)
    player, action = actor(play), play.state.action
    if action and action.player == player.name:
        return player, action
    other = f"The open action is {action.player}'s. " if action else ""
    play.require(False, "chits", f"{other}{player.name} must first reveal a chit: `{player.name}: flip`.")
    return player, Action(player.name)


def require_own(play: Senate, player: Player, thing: Planet | Unit | Leader) -> None:
    text = f"{thing.name} is {thing.owner}'s, not {player.name}'s. To speak for {thing.owner}, start `{thing.owner}:`."
    play.require(thing.owner == player.name, "ownership", text)


def require_own_colony(play: Senate, player: Player, planet: Planet, rule: str) -> None:
    require_own(play, player, planet)
    play.insist(planet.is_colony, rule, f"{planet.name} is an outpost, not a colony.")


def require_another(play: Senate, player: Player, other: str) -> None:
    play.insist(other != player.name, "ownership", f"{player.name} can't do that to {player.name}.")


def gain(play: Senate, player: Player, stock: str, amount: int, reason: str, rule: str) -> None:
    """Changes a stock, by a negative amount too, and says so."""
    old = getattr(player, stock)
    new = max(0, old + amount) if stock in ("intel", "rp") else old + amount
    setattr(player, stock, new)
    term = Term(reason, new - old, rule)
    if action := counting_action(play.state, player, stock):
        action.working.append(term)
    play.working.append(term)
    play.say(f"{player.name}: {reason}, {change(STOCKS[stock], old, new)}.")


def pay(play: Senate, player: Player, stock: str, amount: int, reason: str, rule: str) -> None:
    held = getattr(player, stock)
    text = f"{player.name} has {held} {STOCKS[stock]}, and that takes {amount}."
    play.require(amount <= max(0, held), rule, text)
    gain(play, player, stock, -amount, reason, rule)


def counting_action(state: State, player: Player, stock: str) -> Action | None:
    """The player's open action, if it is the one that counts and spends this stock."""
    counts = state.action and state.action.player == player.name and _ACTION_STOCK.get(state.phase) == stock
    return state.action if counts else None


def in_action(*phases: str) -> Callable[[Callable[[State, str], Iterable[str]]], Callable[[State], Iterable[str]]]:
    """For `moves`: offers the lines made for the player whose action of that kind is open."""

    def offering(lines: Callable[[State, str], Iterable[str]]) -> Callable[[State], Iterable[str]]:
        return lambda state: (
            lines(state, state.action.player) if state.action and state.phase in phases and not state.battle else ()
        )

    return offering


def by_anyone(state: State, lines: Callable[[str], Iterable[str]]) -> Iterator[str]:
    """For `moves`: each player's lines, with the name before those of the players who aren't active."""
    for name in state.names:
        yield from (line if name == state.turn else f"{name}: {line}" for line in lines(name))
