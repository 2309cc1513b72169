"""`set` and `recount`: the table corrects the referee."""

from typing import Any

from referee.engine.differences import differences
from referee.engine.game import Game
from referee.engine.paths import Found, insist_possible, plain, split_assignment
from referee.engine.play import Play
from referee.engine.questions import Question
from referee.engine.state import PLAYER, clone
from referee.english import shown
from referee.errors import Invalid, Refused
from referee.language.commands import Command
from referee.language.names import slug
from referee.language.slots import OutOfRange

RECOUNT = "recount"  # the topic of its questions


def correct(game: Game[Any], play: Play[Any], arguments: str) -> None:
    _put(game, play, *split_assignment(game.paths, arguments, play.state))


def _put(game: Game[Any], play: Play[Any], found: Found, typed: str, text: str) -> None:
    pattern = found.path.pattern
    insist_possible(
        play, pattern in game.setters, f"{typed} follows from other values, so correct those (`help paths`)."
    )
    try:
        value = game.setters[pattern].slot.read(text, play.state)
    except OutOfRange as error:
        raise Refused("impossible-value", f"{typed} can't be that. {error}") from None
    before, secret = clone(play.state), found.path.is_secret(play.state)
    game.setters[pattern].put(play, value, *found.named)
    changes = [] if secret else differences(game, before, play.state)
    switch = f" to {shown(value)}" if isinstance(value, bool) and not secret else ""
    play.say(f"Corrected: {'. '.join(changes)}." if changes else f"{typed} is set{switch}.")


class _Recount(Question[None]):
    """One value, to keep or correct. `no` stops the recount."""

    verbs = ("choose", "yes")
    anyone = True

    def __init__(self, game: Game[Any], play: Play[Any], found: Found, count: str) -> None:
        player, path = found.named[0], found.path
        self.game, self.found, self.answered = game, found, False
        self.typed = path.pattern.replace("PLAYER", slug(player.name))
        secret = path.is_secret(play.state)

        def text() -> str:
            held = "secret" if secret else shown(plain(found.read(play.state)))
            return f"{count} The referee has {self.typed} ({path.meaning}) as {held}. And the table?"

        super().__init__(
            player.name, text, "corrections", optional=True, secret=secret, topic=RECOUNT, on_no="The recount stops."
        )

    def hear(self, play: Play[Any], command: Command) -> bool:
        if command.verb == "choose":
            _put(self.game, play, self.found, self.typed, command.arguments)
        self.answered = True
        return True

    def answers(self, play: Play[Any]) -> list[str]:
        return ["yes"]

    def hint(self, play: Play[Any]) -> str:
        return "`y` if it is the same, else the value. To stop: the next move"


def recount(game: Game[Any], play: Play[Any], arguments: str) -> None:
    """Goes through each value of a player's that can be set."""
    if not arguments:
        raise Invalid(f"Whose figures? Type `recount {play.state.names[0]}`, for example.")
    player = PLAYER.read(arguments, play.state)
    own = [path for path in game.paths if [word for word in path.pattern.split(".") if word.isupper()] == ["PLAYER"]]
    own = [path for path in own if path.pattern in game.setters]
    own.sort(key=lambda path: not isinstance(path.get(play.state, player), list))  # counts may depend on the lists
    for number, path in enumerate(own, 1):
        question = _Recount(game, play, Found(path, [player]), f"[{number}/{len(own)}]")
        play.ask(question)
        if not question.answered:
            return
    play.say(f"{player.name}'s figures are recounted.")
