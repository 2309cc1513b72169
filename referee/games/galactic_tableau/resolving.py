"""A whole function: its English, whether it can be used, and carrying it out."""

from referee.games.galactic_tableau.cards import Function
from referee.games.galactic_tableau.effects import steps
from referee.games.galactic_tableau.piles import Event, Resolution
from referee.games.galactic_tableau.state import Galaxy, Use


def _in_words(text: str) -> list[str]:
    return [step.english() for step in steps(text)]


def cost_text(function: Function) -> str:
    return " and ".join(_in_words(function.pay))


def effect_text(function: Function) -> str:
    return "; then ".join(_in_words(function.do))


def unpayable(use: Use) -> str:
    """Every cost must be met."""
    obstacles = (step.does.obstacle(use, step.amount) for step in steps(use.function.pay))
    return next(filter(None, obstacles), "")


def pointless(use: Use) -> str:
    """One effect that would happen is enough."""
    obstacles = [step.does.obstacle(use, step.amount) for step in steps(use.function.do)]
    return " and ".join(obstacles) if all(obstacles) else ""


def carry_out(play: Galaxy, use: Use) -> list[Event]:
    """Pays for the function and resolves it completely. Returns what it may have triggered."""
    now = Resolution(play)
    heading = f"{use.title}:"  # before the card may leave the tableau
    for step in steps(use.function.pay) + steps(use.function.do):
        step.does.action(now, use, step.amount)
    now.announce(heading)
    return now.events
