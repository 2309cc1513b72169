"""How the game stands for one seat, or for the table's screen, as data."""

from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from referee.blocks import Block, Colour, Line, owners
from referee.engine.main_figures import main_paths
from referee.engine.paths import plain
from referee.engine.position import Position
from referee.engine.sealing import Sealed
from referee.engine.visibility import EVERYONE, ONLOOKER
from referee.english import as_label, shown
from referee.interpreter.draft import Draft
from referee.language.keys import described
from referee.language.names import slug
from referee.moves.buttons import Things
from referee.verbs.values import secrets_of

LOG_LINES = 50


class Figure(Struct, frozen=True):
    """`why PATH` gives its working. A counter of score-only play has the lines that give one `more` and one `less`."""

    label: str
    value: int | str
    path: str
    more: str = ""
    less: str = ""


class Standing(Struct, frozen=True):
    """A player's public figures, the score first."""

    name: str
    colour: Colour
    figures: list[Figure]


class LogLine(Struct, frozen=True):
    """`seat` is the player whose seat sent it; empty for the host."""

    number: int
    text: str
    who: str
    seat: str
    corrects: bool


class Offered(Struct, frozen=True):
    """A `line` that asks for odds or a sum, and each of the `keys` that may follow it, with its meaning."""

    line: str
    summary: str
    keys: list[tuple[str, str]]


class Summary(Struct, frozen=True, kw_only=True):
    """docs/python-api.md describes each field."""

    version: int
    game: str
    title: str
    track: str
    player: str | None
    round: int
    phase: str
    turn: str | None
    waiting_for: list[str]
    waits_for_me: bool
    question: str
    asks_me: bool
    scores: str
    standing: str
    winners: list[str]
    standings: list[Standing]
    figures: list[Figure]
    advice: list[str]
    undo: int | None
    guide: str = ""
    secrets: list[Figure] = []
    view: list[Block] = []
    maps: list[Block] = []
    things: list[str] = []
    log: list[LogLine] = []
    sums: list[Offered] = []


def summarize(draft: Draft, version: int, log_lines: int = LOG_LINES, *, brief: bool = False) -> Summary:
    """For the draft's seat. Without one it is an onlooker's, who is told less than the host."""
    position, game, state, player = draft.position, draft.game, draft.state, draft.seat
    viewer, winners = player or ONLOOKER, game.winners(state)
    awaited = [] if winners else position.awaited
    with position.reading():
        summary = Summary(
            version=version,
            game=game.id,
            title=game.title,
            track=game.track,
            player=player,
            round=state.round,
            phase=game.phase(state),
            turn=game.turn(state) if not winners and game.turn(state) in state.names else None,
            waiting_for=awaited,
            waits_for_me=player in awaited,
            question=_question(position, player),
            asks_me=bool(player and position.question_for(player)),
            scores=position.scores,
            standing=position.standing,
            winners=winners,
            standings=list(_standings(position)),
            figures=_figures(position, player, player) if player else [],
            advice=position.advice_for(viewer),
            guide="" if winners or position.question else game.guide(state),
            undo=len(draft.log) if player and draft.log and draft.log[-1].belongs_to(player) else None,
        )
        if brief:
            return summary
        maps = Things(position, viewer).maps
        return replace(
            summary,
            secrets=[
                Figure(_label(path, viewer), value, path)
                for path, value in (secrets_of(position, player) if player else ())
            ],
            view=[it for it in game.show_to(state, None, viewer) if it not in maps and not _is_for_typists(it)],
            maps=maps,
            things=list(game.things(state)),
            log=_log(draft, log_lines),
            sums=[
                Offered(f"{it.family} {it.name}", it.summary, described(it.keys, it.without))
                for it in game.calculators
                if it.family != "battle"
            ],
        )


@lru_cache(maxsize=1)
def _standings(position: Position[Any]) -> tuple[Standing, ...]:
    """Every seat asks for the same ones after a change."""
    names = position.state.names
    return tuple(Standing(it.name, it.colour, _figures(position, it.name, ONLOOKER)) for it in owners(names))


def _label(path: str, player: str) -> str:
    """`ann.vp` is Ann's "VP", and `terra.farmers` "Terra farmers"."""
    return as_label(path.removeprefix(f"{slug(player)}.").replace(".", " "))


def _question(position: Position[Any], player: str | None) -> str:
    """The player's own, or else the first open one, if everybody may read it."""
    if player and (own := position.question_for(player)):
        return own.text
    question = position.question
    return question.text if question and (question.seen_by == EVERYONE or isinstance(question, Sealed)) else ""


def _is_for_typists(block: Block) -> bool:
    return isinstance(block, Line) and block.tone in ("tip", "hint", "standing")


def _log(draft: Draft, count: int) -> list[LogLine]:
    first = max(0, len(draft.log) - count)
    return [
        LogLine(number, it.as_read_by(draft.seat), it.who, it.seat, any(each.correction for each in it.commands))
        for number, it in enumerate(draft.log[first:], first + 1)
    ]


def _figures(position: Position[Any], player: str, viewer: str) -> list[Figure]:
    """A secret is left out even for its owner, who finds it among the secrets."""
    game, state = position.game, position.state
    figures = []
    for label, found in main_paths(game, state, player):
        seen_by = found.seen_by(state)
        if seen_by.is_secret or not seen_by.allows(viewer, player):
            continue
        value, pattern = plain(found.read(state, position.question)), found.path.pattern
        lines = game.counting(pattern) if viewer == player else ("", "")
        path = slug(pattern.replace("PLAYER", player))
        figures.append(Figure(label, value if type(value) is int else shown(value), path, *lines))
    return figures
