"""`set` and `recount`: the table corrects the referee."""

from collections.abc import Mapping
from typing import Any

from referee.engine.game import Game
from referee.engine.paths import Found, Path, Setter, insist_possible, plain, split_assignment
from referee.engine.play import Play, change
from referee.engine.questions import Question
from referee.engine.seats import OWN_SEAT
from referee.engine.state import PLAYER, GameState, Seat, clone
from referee.english import shown
from referee.errors import Invalid, Refused
from referee.language.commands import Command
from referee.language.names import slug
from referee.language.slots import OutOfRange, Slot

RECOUNT = "recount"  # the topic of its questions


def correct(game: Game[Any], play: Play[Any], arguments: str) -> None:
    _put(game, play, *split_assignment(game.paths, arguments, play.state))


def _put(game: Game[Any], play: Play[Any], found: Found, typed: str, text: str) -> None:
    pattern = found.path.pattern
    play.act_for(game.owner_of(play.state, found), "correct that")
    insist_possible(
        play, pattern in game.setters, f"{typed} follows from other values, so correct those (`help paths`)."
    )
    setter = game.setters[pattern]
    put_value(game, play, found, typed, setter, read_value(setter, text, play.state, typed))


def read_value(setter: Setter, text: str, state: Any, typed: str) -> Any:
    try:
        return setter.slot.read(text, state)
    except OutOfRange as error:
        raise Refused("impossible-value", f"{typed} can't be that. {error}") from None


def put_value(game: Game[Any], play: Play[Any], found: Found, typed: str, setter: Setter, value: Any) -> None:
    """Says the old and the new value, and what follows from it, unless it is secret."""
    from referee.engine.differences import differences

    before, secret = clone(play.state), found.seen_by(play.state).is_secret
    old = shown(plain(found.read(play.state)))
    setter.put(play, value, *found.named)
    if play.seat and not _is_own_affair(game, before, play.state, found, play.seat):
        raise Refused(OWN_SEAT, "Only the host can correct that, as it concerns another player too.")
    if secret or found.seen_by(play.state).is_secret:
        play.say(f"{found.public_name(typed)} is set.")
        return
    new, changes = shown(plain(found.read(play.state))), differences(game, before, play.state)
    if old != new and not any(it.endswith(change("", old, new)) for it in changes):
        changes.insert(0, change(typed, old, new))
    play.say(f"Corrected: {'. '.join(changes)}." if changes else f"{typed} is set to {new}, as it was.")


def _is_own_affair(game: Game[Any], before: GameState[Any], after: GameState[Any], found: Found, seat: str) -> bool:
    """Whether a correction names no other player, hands them nothing, and leaves all their values alone."""
    if game.owner_of(after, found) != seat or any(isinstance(it, Seat) and it.name != seat for it in found.named):
        return False
    return all(
        old == new and all(plain(path.get(before, old)) == plain(path.get(after, new)) for path in _of_a_player(game))
        for old, new in zip(before.others(seat), after.others(seat), strict=True)
    )


def _of_a_player(game: Game[Any]) -> list[Path]:
    """The paths that name a player and nothing else, and can be set."""
    own = [path for path in game.paths if [word for word in path.pattern.split(".") if word.isupper()] == ["PLAYER"]]
    return [path for path in own if path.pattern in game.setters and not path.rare]


class _Recount(Question[None]):
    """One value, to keep or correct. `no` stops the recount."""

    verbs = ("choose", "yes")
    anyone = True

    def __init__(self, game: Game[Any], play: Play[Any], found: Found, count: str) -> None:
        player, path = found.named[0], found.path
        self.game, self.found, self.answered = game, found, False
        self.typed = path.pattern.replace("PLAYER", slug(player.name))
        seen_by = found.seen_by(play.state)

        def text() -> str:
            held = "secret" if seen_by.is_secret else shown(plain(found.read(play.state)))
            return f"{count} The referee has {self.typed} ({path.meaning}) as {held}. And the table?"

        super().__init__(
            player.name, text, "corrections", optional=True, seen_by=seen_by, topic=RECOUNT, on_no="The recount stops."
        )

    def hear(self, play: Play[Any], command: Command) -> bool:
        if command.verb == "choose":
            _put(self.game, play, self.found, self.typed, command.arguments)
        self.answered = True
        return True

    def answers(self, play: Play[Any]) -> list[str]:
        return ["yes"]

    def slots(self, play: Play[Any]) -> Mapping[str, Slot[Any]]:
        return {"choose": self.game.setters[self.found.path.pattern].slot}

    def hint(self, play: Play[Any]) -> str:
        return "`y` if it is the same, else the value. To stop: the next move"


def recount(game: Game[Any], play: Play[Any], arguments: str) -> None:
    """Goes through each value of a player's that can be set."""
    if not arguments:
        raise Invalid(f"Whose figures? Type `recount {play.state.names[0]}`, for example.")
    player = PLAYER.read(arguments, play.state)
    play.act_for(player.name, f"recount {player.name}")
    own = [path for path in _of_a_player(game) if path.recounted]
    own.sort(key=lambda path: not isinstance(path.get(play.state, player), list))  # counts may depend on the lists
    for number, path in enumerate(own, 1):
        question = _Recount(game, play, Found(path, [player]), f"[{number}/{len(own)}]")
        play.ask(question)
        if not question.answered:
            return
    play.state.untracked = [name for name in play.state.untracked if name != player.name]
    play.say(f"{player.name}'s figures are recounted.")
