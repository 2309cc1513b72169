"""The options that every game has: how much is tracked, and how strictly."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from msgspec import Struct

from referee.engine.game import Game
from referee.errors import Invalid
from referee.language.keys import Key, fields_of, read_keys
from referee.language.names import fold


class House(Struct):
    track: Annotated[
        Literal["full", "score", "ledger"], Key("track the whole game, only scores, or only a 4X game's accounts")
    ] = "full"
    lenient: Annotated[bool, Key("warn about a broken rule and play on, instead of refusing")] = False


def split_options(pairs: Iterable[str]) -> tuple[House, list[str]]:
    """The house's options, and the pairs that are left for the game."""
    parts: dict[bool, list[str]] = {True: [], False: []}
    for pair in pairs:
        parts[fold(pair.partition("=")[0]) in fields_of(House)].append(pair)
    return House(**read_keys(House, parts[True], kind="option")), parts[False]


def tracked(game: Game[Any], track: str) -> Game[Any]:
    """The game, or its lighter form."""
    if track == "full":
        return game
    if track == "score":
        from referee.common.scorepad import ScorePad

        return ScorePad(game)
    if track == "ledger" and (ledger := game.ledger()):
        return ledger
    raise Invalid(f'{game.title} can\'t be tracked as "{track}". Use track=full or track=score.')
