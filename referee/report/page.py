"""The game so far as one self-contained HTML page. It holds only what `show` and `log` would."""

from collections.abc import Iterable, Iterator
from typing import Any

from referee.blocks import Block, Grid, Line
from referee.engine.game import Game
from referee.engine.paths import find, plain
from referee.engine.position import read_state
from referee.errors import Invalid
from referee.interpreter.draft import Draft
from referee.render.html import templates
from referee.report.charts import Chart, line_chart
from referee.rules.scoring import scores_of


def report(draft: Draft) -> str:
    game, state = draft.game, draft.state
    standings = _for_reading(game.show(state, None))
    board = _for_reading(game.show(state, "map")) if "map" in game.things(state) else []
    charts = dict(_charts(draft))
    return (
        templates(__package__)
        .get_template("report.html")
        .render(
            title=game.title,
            names=state.names,
            scores=game.scores(state),
            standings=standings,
            charts=[chart for chart in charts.values() if chart],
            secret_charts=[title for title, chart in charts.items() if not chart],
            map=[] if all(block in standings for block in board) else board,  # a battle's standings hold its map
            log=Grid([(number, entry.line) for number, entry in enumerate(draft.log, 1)]),
        )
    )


def _for_reading(blocks: Iterable[Block]) -> list[Block]:
    """Nobody types at a report."""
    return [block for block in blocks if not (isinstance(block, Line) and block.tone in ("tip", "hint"))]


def _charts(draft: Draft) -> Iterator[tuple[str, Chart | None]]:
    """Each by its title. None for one that is still secret."""
    game, state, scores = draft.game, draft.state, scores_of(draft.game.id)
    rounds = _round_ends(draft)
    for title, fields in ({"Score": scores.ranking[0]} if game.track == "score" else scores.charts).items():
        try:
            secret = any(find(game.paths, f"{state.names[0]}.{it}", state).seen_by(state).is_secret for it in fields)
        except Invalid:  # a ledger doesn't keep it
            continue
        if secret and not game.winners(state):
            yield title, None
            continue
        series = {
            name: {n: _total(game, then, then.names[seat], fields) for n, then in rounds.items()}
            for seat, name in enumerate(state.names)
        }
        yield title, line_chart(title, series)


def _total(game: Game[Any], state: Any, name: str, fields: list[str]) -> int | None:
    """None where a figure that it needs had not been given yet."""
    values = [plain(find(game.paths, f"{name}.{field}", state).read(state)) for field in fields]
    return sum(values) if all(isinstance(value, int) for value in values) else None


def _round_ends(draft: Draft) -> dict[int, Any]:
    """The last state of each round, the current one as it stands."""
    ends = {draft.state.round: draft.state}
    for _, _, saved in draft.earlier():
        if saved["state"]["round"] not in ends:
            try:
                ends[saved["state"]["round"]], _ = read_state(draft.game, saved)
            except Invalid:
                break
    return dict(sorted(ends.items()))
