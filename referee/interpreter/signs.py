"""Numbers with a sign: `bob -7`, and a sign that strays into `set`."""

import re
from typing import Any

from referee.blocks import Line
from referee.engine.paths import Found, plain, split_assignment
from referee.engine.position import Position
from referee.errors import Invalid, RefereeError
from referee.interpreter.draft import Draft
from referee.interpreter.trying import objection
from referee.interpreter.vocabulary import words_of
from referee.language.commands import Command
from referee.language.names import fitting, fold, resolve, slug
from referee.rules.scoring import main_counter

_SIGNS = frozenset("+-−")
_COUNTING = r"([^+−]*?) ?(?:(\+)|(?<![^ ])[-−]) ?(\d+)(?: ([^\d\s][\w. -]*))?"
_SIGNED = r"([-+−]) ?(\d{1,18})"


def as_an_adjustment(position: Position[Any], text: str, speaker: str | None) -> str:
    """The command meant by `bob -7`, `ann +2 energy`, or the speaker's own `-7`. Empty for any other text."""
    game, names = position.game, position.state.names
    if not (counting := not _SIGNS.isdisjoint(text) and re.fullmatch(_COUNTING, text)):
        return ""
    who, sign, amount, counter = counting[1], "+" if counting[2] else "-", counting[3], counting[4]
    if not who:
        is_an_answer = position.question and not objection(position, f"choose {text}")
        who = "" if is_an_answer else speaker or ""
    is_a_name = fold(who) in map(fold, names)
    if not fold(who) or not (is_a_name or (fitting(who, names) and not fitting(who.split()[0], words_of(game)))):
        return ""
    name = resolve(who, names, "player")
    if game.track == "score":
        return f"score {name} {sign}{amount} {counter or ''}".rstrip() if counting[1] else ""
    if "adjust" in game.own_words or not (counter := counter or main_counter(game.id)):
        return ""
    return f"adjust {slug(name)}.{slug(counter)} {sign}{amount}"


def about_a_sign(draft: Draft, command: Command) -> list[Line]:
    """Raises Invalid for `set PATH +N`. `set PATH -N` gets a warning, if there is that much to take away."""
    if command.verb != "set":
        return []
    found, typed, text = split_assignment(draft.game.paths, command.arguments, draft.state)
    signed = re.fullmatch(_SIGNED, text)
    if not signed or found.path.of_question or found.path.pattern not in draft.game.setters:
        return []
    amount, is_secret = signed[2], found.seen_by(draft.state).is_secret
    if is_secret and signed[1] == "+":
        raise Invalid("To add, type `adjust PATH +N`. To give the value, type `set PATH N`.")
    held = plain(found.read(draft.state))
    if is_secret or type(held) is not int:
        return []
    if signed[1] == "+":
        meant = {
            _by(draft, found, typed, f"+{amount}"): f"adds {amount}",
            f"set {typed} {amount}": f"makes it {amount}",
        }
        raise Invalid(f"{typed} is {held}. " + " ".join(_offer(draft, line, does) for line, does in meant.items()))
    taking = _by(draft, found, typed, f"-{amount}")
    if held <= 0 or _complaint(draft, f"adjust {typed} -{amount}"):
        return []
    return [Line(f"That sets {typed} to -{amount}. To take {amount} away, type `undo; {taking}`.", "warning")]


def _by(draft: Draft, found: Found, typed: str, amount: str) -> str:
    if found.path.pattern == f"PLAYER.{main_counter(draft.game.id)}":
        return f"{found.named[0].name.lower()} {amount}"
    return f"adjust {typed} {amount}"


def _offer(draft: Draft, line: str, does: str) -> str:
    """Only a line that would stand is put forward to be typed."""
    complaint = _complaint(draft, as_an_adjustment(draft.position, line, None) or line)
    return f'"{line}" would be turned down: {complaint}' if complaint else f"`{line}` {does}."


def _complaint(draft: Draft, line: str) -> RefereeError | None:
    return objection(draft.position, line, draft.seat)
