"""Questions about the game in hand."""

from referee.interpreter.draft import Draft


def answer(draft: Draft, text: str, speaker: str | None) -> bool:
    """Whether the game in hand answers it. Anything else is for the rule look-up."""
    return False
