"""The game so far as one self-contained HTML page. It holds only what `show` and `log` would."""

from collections.abc import Iterable
from html import escape
from typing import Any

from referee.blocks import Block, Grid, Line, Report
from referee.engine.game import Game
from referee.engine.paths import find, plain
from referee.engine.position import read_state
from referee.errors import Invalid
from referee.interpreter.draft import Draft
from referee.render.text import layout
from referee.report.charts import line_chart
from referee.setup.scorepad import scores_of

STYLE = """
body { font: 16px/1.45 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; color: #222; }
h1 { margin-bottom: 0; }
h2 { margin-top: 2rem; border-bottom: 1px solid #ccc; }
table { border-collapse: collapse; margin: .5rem 0; }
th, td { padding: .15rem .7rem; text-align: left; vertical-align: top; }
td:last-child { overflow-wrap: anywhere; }
tr:nth-child(even) { background: #f3f3f3; }
td.number { text-align: right; white-space: nowrap; }
p { margin: .3rem 0; }
.heading, .standing { font-weight: 600; }
.quiet, footer { color: #666; }
pre { overflow-x: auto; line-height: 1.15; }
figure { display: inline-block; width: 29rem; max-width: 100%; margin: 0; }
figcaption { font-weight: 600; }
svg { width: 100%; font-size: 12px; }
footer { margin-top: 2rem; }
"""


def report(draft: Draft) -> str:
    game, state = draft.game, draft.state
    parts = [f"<h1>{escape(game.title)}</h1>", f'<p class="standing">{escape(game.scores(state))}</p>']
    parts += ["<h2>Standings</h2>", *_html(game.show(state, None)), "<h2>By round</h2>", *_charts(draft)]
    if "map" in game.things(state):
        parts += ["<h2>Map</h2>", *_html(game.show(state, "map"))]
    parts += ["<h2>Log</h2>", *_html([Grid([(number, entry.line) for number, entry in enumerate(draft.log, 1)])])]
    head = '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">'
    head += f"\n<title>{escape(game.title)}: {escape(', '.join(state.names))}</title>\n<style>{STYLE}</style>"
    body = "\n".join([*parts, "<footer>Kept by referee, an unofficial companion.</footer>"])
    return f'<!doctype html>\n<html lang="en">\n<head>\n{head}\n</head>\n<body>\n{body}\n</body>\n</html>\n'


def _html(blocks: Iterable[Block]) -> Iterable[str]:
    for block in blocks:
        if isinstance(block, Grid):
            header = (
                [f"<tr>{''.join(f'<th>{escape(cell)}</th>' for cell in block.header)}</tr>"] if block.header else []
            )
            yield "\n".join(
                ["<table>", *header, *(f"<tr>{''.join(map(_cell, row))}</tr>" for row in block.rows), "</table>"]
            )
        elif isinstance(block, Line | Report):
            lines = (line for line in layout([block]) if line.tone != "quiet" or "`" not in line.text)  # no typing tips
            yield from (f'<p class="{line.tone}">{escape(line.text)}</p>' for line in lines)
        else:
            yield "<pre>" + "\n".join(escape(line.text) for line in layout([block])) + "</pre>"


def _cell(cell: str | int) -> str:
    return f'<td class="number">{cell}</td>' if isinstance(cell, int) else f"<td>{escape(cell)}</td>"


def _charts(draft: Draft) -> Iterable[str]:
    game, state, scores = draft.game, draft.state, scores_of(draft.game.id)
    rounds = _round_ends(draft)
    for title, fields in ({"Score": scores.ranking[0]} if game.track == "score" else scores.charts).items():
        try:
            secret = any(find(game.paths, f"{state.names[0]}.{it}", state).path.is_secret(state) for it in fields)
        except Invalid:  # a ledger doesn't keep it
            continue
        if secret and not game.winners(state):
            yield f'<p class="quiet">{escape(title)}: secret until the game is over.</p>'
            continue
        series = {name: {n: _total(game, then, name, fields) for n, then in rounds.items()} for name in state.names}
        yield f"<figure><figcaption>{escape(title)}</figcaption>{line_chart(title, series)}</figure>"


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
