"""The Diplomatic Relations action: treaties and war."""

from collections.abc import Callable, Iterable

from referee.engine.play import change
from referee.engine.verbs import Verbs
from referee.english import plural
from referee.games.galactic_senate.actions import (
    in_action,
    open_action,
    require_another,
)
from referee.games.galactic_senate.board.galaxy import require_contact
from referee.games.galactic_senate.inputs.offers import OTHER_PLAYER
from referee.games.galactic_senate.model.reference_sheet import SHEET, TOP_LEVEL
from referee.games.galactic_senate.model.state import Action, Player, Senate, State
from referee.language.slots import Number

verbs = Verbs()
TREATIES_AN_ACTION = 2
NON_CONFRONTATION = 4


def with_each(verb: str) -> Callable[[State], Iterable[str]]:
    return in_action("diplomacy")(lambda state, name: (f"{verb} {it.name}" for it in state.others(name)))


def _facing(play: Senate, doing: str, other: Player) -> tuple[Player, Action]:
    player, action = open_action(play, doing, "diplomacy")
    require_another(play, player, other.name)
    return player, action


def shift_level(play: Senate, one: str, other: str, steps: int) -> None:
    old = play.state.relation(one, other).level
    play.state.relate(one, other, old + steps)
    new = play.state.relation(one, other).level
    rung = SHEET.treaties[new - 1] if new else "no treaty"
    play.say(f"{one} and {other}: {change('level', old, new) if old != new else f'still level {new}'}, {rung}.")


def require_hostility_allowed(play: Senate, player: Player, other: str) -> None:
    require_another(play, player, other)
    level = play.state.relation(player.name, other).level
    text = f"{player.name} and {other} are at level {level}, and non-confrontation bars attacks."
    play.require(level < NON_CONFRONTATION, "levels", text)


@verbs.add(
    "treaty PLAYER",
    "climbs one diplomatic level",
    candidates=with_each("treaty"),
    needs="diplomacy",
    player=OTHER_PLAYER,
)
def treaty(play: Senate, player: Player) -> None:
    signer, action = _facing(play, "A treaty", player)
    require_contact(play, signer.name, player.name)
    relation = play.state.relation(signer.name, player.name)
    play.require(not relation.war, "levels", f"{signer.name} and {player.name} are at war. Make `peace` first.")
    play.insist(relation.level < TOP_LEVEL, "levels", f"{signer.name} and {player.name} are allies, the top level.")
    text = f"{signer.name} has made {TREATIES_AN_ACTION} treaties in this action, which is the most."
    play.require(action.treaties < TREATIES_AN_ACTION, "treaties", text)
    action.treaties += 1
    shift_level(play, signer.name, player.name, 1)


@verbs.add(
    "break PLAYER [N]",
    "drops one diplomatic level, or N",
    candidates=with_each("break"),
    needs="diplomacy",
    player=OTHER_PLAYER,
    n=Number(1),
)
def break_treaty(play: Senate, player: Player, n: int = 1) -> None:
    breaker, _ = _facing(play, "Breaking a treaty", player)
    level = play.state.relation(breaker.name, player.name).level
    play.require(n <= level, "levels", f"{breaker.name} and {player.name} have {plural(level, 'treaty', 'treaties')}.")
    shift_level(play, breaker.name, player.name, -n)


@verbs.add(
    "war PLAYER",
    "declares war, which ends all treaties",
    candidates=with_each("war"),
    needs="diplomacy",
    player=OTHER_PLAYER,
)
def war(play: Senate, player: Player) -> None:
    name = _facing(play, "Declaring war", player)[0].name
    require_contact(play, name, player.name)
    old = play.state.relation(name, player.name)
    play.require(not old.war, "war", f"{name} and {player.name} are already at war.")
    play.say(f"{name} declares war on {player.name}{f', level {old.level} → 0' if old.level else ''}.")
    play.state.relate(name, player.name, 0, war=True)


@verbs.add("peace PLAYER", "ends a war", candidates=with_each("peace"), needs="diplomacy", player=OTHER_PLAYER)
def peace(play: Senate, player: Player) -> None:
    name = _facing(play, "Making peace", player)[0].name
    relation = play.state.relation(name, player.name)
    play.require(relation.war, "war", f"{name} and {player.name} are not at war.")
    relation.war = False
    play.say(f"{name} and {player.name} make peace.")
