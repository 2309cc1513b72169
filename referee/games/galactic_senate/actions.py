"""What every chapter requires first: the right phase, the right player's action, and the means to pay."""

from collections.abc import Callable, Iterable, Iterator

from referee.engine.play import change
from referee.english import joined
from referee.games.galactic_senate.model.pieces import Leader, Planet, Unit
from referee.games.galactic_senate.model.state import STOCKS, Action, Player, Senate, State
from referee.reply import Term

_COUNTED_IN = {"lp": "production", "rp": "research"}


def actor(play: Senate) -> Player:
    return play.state.player(play.speaker or play.state.turn)


def require_phase(play: Senate, doing: str, *phases: str) -> None:
    state = play.state
    right = joined(dict.fromkeys(map(state.called, phases)), "or")
    text = f"{doing} belongs to the {right} phase, and this is {state.called(state.phase)}."
    play.require(state.is_in(*phases), "turn", text)


def require_no_battle(play: Senate) -> None:
    if battle := play.state.battle:
        play.require(False, "combat", f"The battle at {battle.system} is still on. Fight it out, or `cease`.")


def open_action(play: Senate, doing: str, *phases: str) -> tuple[Player, Action]:
    """The speaker and their open action. If that is overruled, an action that counts nothing."""
    require_phase(play, doing, *phases)
    require_no_battle(play)
    player = actor(play)
    action = play.state.action_of(player.name, phases[0])
    play.require(action, "chits", play.state.how_to_open(player.name, phases[0]))
    return player, action or Action(player.name)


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


def require_means(play: Senate, player: Player, stock: str, amount: int, rule: str) -> None:
    held = getattr(player, stock)
    text = f"{player.name} has {held} {STOCKS[stock]}, and that takes {amount}."
    play.require_means(player.name, amount <= max(0, held), rule, text)


def require_means_still(play: Senate, player: Player, cr: int) -> None:
    """After questions, during which the CR may have been corrected. A refusal would leave the last one unanswerable."""
    if cr > max(0, player.cr) and not play.forced and player.name not in play.state.untracked:
        play.warn(f"{player.name} now has {player.cr} CR, and that takes {cr}.")
        play.give_up()


def pay(play: Senate, player: Player, stock: str, amount: int, reason: str, rule: str) -> None:
    require_means(play, player, stock, amount, rule)
    gain(play, player, stock, -amount, reason, rule)


def counting_action(state: State, player: Player, stock: str) -> Action | None:
    """The player's open action, if it is the one that counts and spends this stock."""
    kind = _COUNTED_IN.get(stock)
    return state.action_of(player.name, kind) if kind and state.is_in(kind) else None


def in_action(*phases: str) -> Callable[[Callable[[State, str], Iterable[str]]], Callable[[State], Iterable[str]]]:
    """For `moves`: offers the lines made for the player whose action of that kind is open."""

    def offering(lines: Callable[[State, str], Iterable[str]]) -> Callable[[State], Iterable[str]]:
        def offered(state: State) -> Iterable[str]:
            is_time = state.is_in(*phases) and not state.battle
            return by_anyone(
                state, lambda name: lines(state, name) if is_time and state.action_of(name, phases[0]) else ()
            )

        return offered

    return offering


def by_anyone(state: State, lines: Callable[[str], Iterable[str]]) -> Iterator[str]:
    """For `moves`: each player's lines, with the name before those of the players who aren't active."""
    for name in (player.name for player in state.playing):
        yield from (line if name == state.turn else f"{name}: {line}" for line in lines(name))
