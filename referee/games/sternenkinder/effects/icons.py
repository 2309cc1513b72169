"""The resource icons that our copy of the rules has lost, as we guessed them or as the table has corrected them."""

import re
from collections.abc import Iterable
from functools import cache

from referee.components import read_data
from referee.english import joined
from referee.errors import Invalid
from referee.games.sternenkinder.data.tables import CAPACITIES, RESOURCES, abilities, governments, policies, spelt
from referee.games.sternenkinder.data.units import GAME_ID
from referee.games.sternenkinder.model.questions import is_news
from referee.games.sternenkinder.model.state import State, Stern
from referee.reply import Term

GUESSED = "a guessed icon"


@cache
def guesses() -> dict[str, list[str]]:
    """Each card or rule with a guessed icon, and what we took its icons for."""
    found = read_data(GAME_ID, "icons", dict[str, list[str]])
    for table in (governments(), policies(), abilities()):
        for name, card in table.items():
            if marked := re.findall(r"([a-z]+)\?", " ".join(card.effects)):
                found[name] = list(dict.fromkeys([*found.get(name, ()), *marked]))
    return found


def check_correction(name: str, old: str, new: str) -> None:
    if old not in guesses()[name]:
        raise Invalid(f"What we guessed for {name} is {joined(map(spelt, guesses()[name]))}, not {spelt(old)}.")
    if new not in (family := RESOURCES if old in RESOURCES else CAPACITIES):
        raise Invalid(f"In place of {spelt(old)}, it can be {joined(map(spelt, family), 'or')}.")


def corrected(effect: str, corrections: dict[str, str]) -> str:
    for_each = re.compile(r"([a-z]+)\?")
    return for_each.sub(lambda guess: corrections.get(guess[1], guess[0]), effect)


def icon(state: State, name: str, guess: str) -> str:
    return state.icons.get(name, {}).get(guess, guess)


def doubt(state: State, name: str, guess: str) -> str:
    """The end of a label."""
    return "" if guess in state.icons.get(name, ()) else f", {GUESSED}"


def guessed(play: Stern, name: str, guess: str) -> str:
    """The icon, with a word to the table while it is only our guess."""
    if doubt(play.state, name, guess):
        own_up(play, f"The {spelt(guess)} of {name}")
    return icon(play.state, name, guess)


def own_up(play: Stern, what: str, rules: Iterable[str] = ()) -> None:
    """Once in a game for each of the `rules` with a guess, or else for `what`. `why` marks a guess every time."""
    if [topic for topic in [*rules] or [what] if is_news(play.state, f"icon: {topic}")]:
        play.say(f"{what} rests on {GUESSED}, which `icon` can correct.")


def guessed_rules(terms: Iterable[Term]) -> list[str]:
    return [term.rule for term in terms if GUESSED in term.label]
