"""What `help` says, all of it from the declarations."""

from collections.abc import Callable, Sequence
from typing import Any

from referee.common.draft import asking
from referee.engine.game import Game
from referee.engine.position import Position
from referee.engine.verbs import Verb, in_scope
from referee.language.slots import Name
from referee.views import Block, Grid, Line

# The verbs that the engine reads itself.
BUILT_IN = {
    "set": ("set PATH VALUE", "corrects one value, and triggers nothing"),
    "choose": ("choose X[, Y]", "answers a choice"),
    "yes": ("yes", "takes an optional effect"),
    "no": ("no", "declines an optional effect, as the next action does too"),
    "dice": ("dice 6 2 5", "answers a roll with the real dice"),
    "roll": ("roll", "has the referee roll"),
}


class HelpTopic(Name):
    def __init__(self, words_of: Callable[[Game[Any]], list[str]]) -> None:
        super().__init__("verb", lambda position: [*words_of(position.game), "paths"])


def explain(position: Position[Any], common: Sequence[Verb], topic: str) -> list[Block]:
    game = position.game
    if topic == "paths":
        rows = [(path.pattern + "*" * (path.pattern in game.setters), path.meaning) for path in game.paths]
        return [Grid(rows), Line("`get` and `why` take them all, and `set` those with a star.", "quiet")]
    if topic:
        return _one_verb([verb for verb in (*game.verbs, *common) if verb.word == topic], topic)
    usable = [verb for verb in game.verbs if verb in in_scope(game.verbs, verb.word, position.state)]
    return [
        Line(f"{game.title}: type `[PLAYER:] VERB ...`, and join several with `;`.", "heading"),
        Grid([(verb.usage, verb.summary) for verb in usable]),
        Line("In every game:", "heading"),
        Grid(
            [
                ("look", "show, moves, check LINE, get PATH, why, log, calc, odds"),
                ("answer", "choose X, yes, no, dice 6 2 5, roll"),
                ("mend", "undo, redo, force, set PATH VALUE, note TEXT"),
                ("ask", "? QUESTION, help VERB, help paths"),
            ]
        ),
        *asking(position),
    ]


def _one_verb(forms: list[Verb], word: str) -> list[Block]:
    blocks: list[Block] = []
    if word in BUILT_IN:
        usage, summary = BUILT_IN[word]
        blocks += [Line(usage, "heading"), Line(f"  {summary}")]
    for verb in forms:
        blocks += [Line(verb.usage, "heading"), Line(f"  {verb.summary}")]
        blocks += [Line(f"  For example: {verb.example}", "quiet")] if verb.example else []
    return blocks
