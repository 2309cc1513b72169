"""`adjust`: a correction by an amount, or by some items of a list."""

import re
from collections.abc import Sequence
from typing import Any

from referee.engine.corrections import put_value, read_value
from referee.engine.game import Game
from referee.engine.paths import Found, Path, find, insist_possible, plain
from referee.engine.play import Play
from referee.engine.sealing import break_seal
from referee.errors import Invalid, Refused
from referee.language.names import UnknownName
from referee.language.slots import LARGEST_NUMBER, ListOf, Name, Number

_SIGNED = r"(.+?)(?: ?(\+)| ([-−])) ?(\S.*)"


def split_adjustment(paths: Sequence[Path], text: str, state: Any) -> tuple[Found, str, bool, str]:
    """The path, the path as typed, whether something is added, and what."""
    if not (signed := re.fullmatch(_SIGNED, text)):
        raise Invalid("Type `adjust PATH +N` or `adjust PATH -N`. For a list, put a name in place of N.")
    return find(paths, signed[1], state), signed[1], bool(signed[2]), signed[4]


def adjust(game: Game[Any], play: Play[Any], arguments: str) -> None:
    found, typed, adds, text = split_adjustment(game.paths, arguments, play.state)
    pattern, owner = found.path.pattern, game.owner_of(play.state, found)
    play.act_for(owner, "correct that")
    setter = game.adjusters.get(pattern) or game.setters.get(pattern)
    if setter is None:
        raise Refused("impossible-value", f"{typed} follows from other values, so correct those (`help paths`).")
    seen_by, held = found.seen_by(play.state), plain(found.read(play.state))
    if type(held) is int:
        amount = Number(0, LARGEST_NUMBER).read(text, None)
        wanted = str(held + amount if adds else held - amount)
    elif not isinstance(held, list):
        raise Invalid(f"{found.public_name(typed)} holds no number or list to change. `set PATH VALUE` gives it one.")
    elif seen_by.is_secret and not play.seat:
        raise Refused("impossible-value", f"{found.public_name(typed)} is a secret list, so `set` all of it.")
    else:
        items = list(map(str, held))
        wanted = ", ".join([*items, text] if adds else _without(play, items, text, typed)) or "none"
    if seen_by.is_secret:
        break_seal(play, *filter(None, [owner]), of="a secret value")
    try:
        value = read_value(setter, wanted, play.state, typed)
    except Refused as refusal:
        if not seen_by.is_secret:
            raise
        raise Refused(refusal.rule, f"{found.public_name(typed)} can't change by that much.") from None
    put_value(game, play, found, typed, setter, value)


def _without(play: Play[Any], items: list[str], text: str, typed: str) -> list[str]:
    """The last of equal items goes."""
    try:
        taken = ListOf(Name[Any]("item", items)).read(text, None)
    except UnknownName as error:
        raise Refused("impossible-value", f'{typed} has no "{error.typed}" to take away.') from None
    left = items[::-1]
    for item in taken:
        insist_possible(play, item in left, f"{typed} has only {items.count(item)} {item}.")
        left.remove(item)
    return left[::-1]
