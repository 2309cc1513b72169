"""`set PLAYER.name NAME`: a player's name changes wherever the state holds it."""

import re
from collections import Counter
from typing import Any

from referee.blocks import Line
from referee.engine.play import change
from referee.engine.position import Position
from referee.engine.seats import insist_own
from referee.engine.verbs import Verbs
from referee.errors import Invalid, Refused
from referee.interpreter.draft import Draft
from referee.language.names import resolve
from referee.language.slots import Text
from referee.storage.log import LoggedCommand
from referee.storage.patches import difference, patched

verbs = Verbs()
_RENAMING = re.compile(r"([^.]+)\.name (\S.*)", re.IGNORECASE)
_OF_EVERY_GAME = ("conceded", "untracked")


@verbs.add(
    "set PATH NAME",
    "renames a player, where PATH is PLAYER.name",
    "aside",
    claims=_RENAMING.fullmatch,
    path=Text(),
    name=Text(),
)
def rename(draft: Draft, path: str, name: str) -> None:
    from referee.setup.players import player_names

    position, names, renaming = draft.position, draft.state.names, f"{path} {name}"
    who, typed = next(_RENAMING.finditer(renaming)).groups()
    old = resolve(who, names, "player")
    insist_own(draft.seat, old, f"rename {old}")
    new = player_names(draft.game, [typed if it == old else it for it in names])[names.index(old)]
    if new == old:
        raise Refused("renaming", f"{old} has that name already.")
    draft.position = _renamed(position, old, new)
    draft.record(LoggedCommand(f"set {renaming}", new, correction="open", former=old))
    draft.show(Line(f"Corrected: {change('name', old, new)}."))


def _renamed(position: Position[Any], old: str, new: str) -> Position[Any]:
    saved, renamer = position.saved(), _Renamer(position, old, new)
    state, question = renamer.state(saved["state"]), saved["question"]
    if question:
        start = renamer.state(patched(saved["state"], question["rewind"]))
        question["rewind"] = difference(state, start)
        for command in question["commands"]:
            command |= {key: new for key in ("speaker", "seat") if command.get(key) == old}
    try:
        renamed = Position.load(position.game, position.run.seed, {"state": state, "question": question})
    except Invalid as error:
        raise Refused("renaming", f"{old} can't be renamed here: {error}") from None
    if position.question and position.interruption and not renamed.interruption:
        raise Refused("open-question", f"{position.question.who} must first answer: {position.question.text}")
    return renamed


class _Renamer:
    """The name is replaced wherever it stands as a word. If a card or other thing has that word in its name too, it is
    replaced only under the keys that the game says hold players."""

    def __init__(self, position: Position[Any], old: str, new: str) -> None:
        game, state = position.game, position.state
        self.old, self.new, self.word = old, new, re.compile(rf"(?<!\w){re.escape(old)}(?!\w)")
        self.keys = (*game.player_keys, *_OF_EVERY_GAME)
        things = Counter(list(game.things(state))) - Counter(state.names)
        self.is_shared = any(map(self.word.search, things))
        self.longer = [name for name in state.names if name != old and self.word.search(name)]

    def state(self, state: dict[str, Any]) -> dict[str, Any]:
        renamed: dict[str, Any] = self._within(state, "")
        for player, was in zip(renamed["players"], state["players"], strict=True):
            player["name"] = self.new if was["name"] == self.old else was["name"]
        return renamed

    def _within(self, value: Any, key: str) -> Any:
        if isinstance(value, dict):
            return {
                name if self.is_shared else self._text(name): self._within(item, name) for name, item in value.items()
            }
        if isinstance(value, list):
            return [self._within(item, key) for item in value]
        if not isinstance(value, str):
            return value
        if self.is_shared:
            return self.new if value == self.old and key in self.keys else value
        return self._text(value)

    def _text(self, text: str) -> str:
        """Another player's name may hold this one, as Mary Ann holds Ann."""
        either = re.compile("|".join([*map(re.escape, self.longer), self.word.pattern]))
        return either.sub(lambda found: self.new if found[0] == self.old else found[0], text)
