"""What the table has taught the referee, and the words in which it can."""

from referee.blocks import Block, Grid, Line
from referee.games.sternenkinder.data.tables import spelt, worded
from referee.games.sternenkinder.effects.counts import COUNTS
from referee.games.sternenkinder.effects.icons import guesses
from referee.games.sternenkinder.effects.kinds import GROUPS, KINDS, Role
from referee.games.sternenkinder.effects.vocabulary import EVENTS
from referee.games.sternenkinder.model.state import State


def cards(state: State) -> list[Block]:
    rows = [(name, ", ".join(effects) or "no effect") for name, effects in sorted(state.definitions.items())]
    rows += [(name, "; ".join(map(" ".join, page.items()))) for name, page in sorted(state.book.items())]
    rows += [(line, f"costs {worded(price)}") for line, price in sorted(state.prices.items())]
    return [Grid(rows) if rows else Line("No card has been defined, and no price given. `show effects` says how.")]


def icons(state: State) -> list[Block]:
    def status(name: str, guess: str) -> str:
        known = state.icons.get(name, {}).get(guess)
        return f"{spelt(guess)} is {spelt(known)}" if known else f"{spelt(guess)}?"

    rows = [(name, ", ".join(status(name, guess) for guess in found)) for name, found in sorted(guesses().items())]
    return [
        Line("The icons that we had to guess. Correct one like `icon slave labor awe is food`.", "heading"),
        Grid(rows),
    ]


def _forms(*roles: Role) -> Grid:
    return Grid([(it.usage, it.english) for it in KINDS.values() if it.does in roles and it.name != "special"])


def vocabulary() -> list[Block]:
    return [
        Line("define NAME = EFFECT, ...", "heading"),
        _forms(Role.STANDING, Role.KEYWORD),
        Line("The rules of `use NAME`:", "heading"),
        _forms(Role.RULE_OF_USE),
        Line("Triggered effects, which happen `on EVENT`, or else on use:", "heading"),
        _forms(Role.TRIGGERED),
        Line("Events:", "heading"),
        Grid(list(EVENTS.items())),
        Line(
            "Each may end in `per [N] COUNT`, `if [N] X`, `unless [N] X`, `max N` or `min N`. X is a COUNT or a card."
        ),
        Line("A standing effect may end in `for everyone`."),
        Grid([("THING", f"a unit, a building, or {', '.join(GROUPS)}"), ("COUNT", ", ".join(COUNTS))]),
    ]
