"""A whole function: its English, whether it can be used, and carrying it out."""

from referee.english import plural
from referee.games.galactic_tableau.cards import Function, steps
from referee.games.galactic_tableau.effects import STEPS
from referee.games.galactic_tableau.piles import Event, Resolution
from referee.games.galactic_tableau.state import Galaxy, Use


def _in_words(text: str) -> list[str]:
    return [STEPS[word].words.format(n=n, cards=plural(n, "card")) for word, n in steps(text)]


def cost_text(function: Function) -> str:
    return " and ".join(_in_words(function.pay))


def effect_text(function: Function) -> str:
    return "; then ".join(_in_words(function.do))


def unpayable(use: Use) -> str:
    """Every cost must be met."""
    obstacles = (STEPS[word].obstacle(use, n) for word, n in steps(use.function.pay))
    return next(filter(None, obstacles), "")


def pointless(use: Use) -> str:
    """One effect that would happen is enough."""
    obstacles = [STEPS[word].obstacle(use, n) for word, n in steps(use.function.do)]
    return " and ".join(obstacles) if all(obstacles) else ""


def carry_out(play: Galaxy, use: Use) -> list[Event]:
    """Pays for the function and resolves it completely. Returns what it may have triggered."""
    now = Resolution(play)
    heading = f"{use.title}:"  # before the card may leave the tableau
    for word, amount in steps(use.function.pay) + steps(use.function.do):
        STEPS[word].action(now, use, amount)
    now.announce(heading)
    return now.events
