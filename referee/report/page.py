"""The game so far as one self-contained HTML page. Until the game is over, it holds only what an onlooker knows."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec import Struct

from referee.blocks import Block, Grid, LinkMap, System, owners
from referee.engine.remembering import only_reading
from referee.engine.story import Series
from referee.english import victory
from referee.interpreter.draft import Draft
from referee.render.html import templates
from referee.report.charts import Chart, line_chart
from referee.report.points import points
from referee.report.standings import Stand
from referee.report.story import Story
from referee.rules.scoring import main_counter, scores_of


class Frame(Struct, frozen=True):
    """One stop of the slider. `figures` go by seat, and `board` is an index, as rounds that look alike share one."""

    stop: str
    figures: list[dict[str, int | str]]
    board: int


def report(draft: Draft) -> str:
    story = Story(draft)
    with only_reading():
        now, names = story.now, draft.state.names
        frames, boards = _frames(story)
        charts = dict(_charts(story))
        sections = [it for track, teller in story.tellers.items() for it in teller.sections(story.last_states[track])]
        winners, days = (
            draft.game.winners(draft.state),
            sorted({it.time.astimezone().date() for it in draft.log if it.time}),
        )
        page = templates(__package__).get_template("report.html")
        return page.render(
            title=draft.game.title,
            owners=owners(names),
            victory=victory(winners) if winners else "",
            round=draft.state.round,
            days=days,
            scores=draft.game.scores(draft.state),
            score=now.score[0],
            points=points(now, story.changes_of_score),
            charts=[chart for chart in charts.values() if chart],
            secret_charts=[title for title, chart in charts.items() if not chart],
            frames=frames,
            highest=max([1, *(it for frame in frames for it in _scores(frame) if isinstance(it, int))]),
            boards=boards,
            first_line=story.first_line,
            rounds=story.rounds,
            battles=story.battles,
            sections=[(it, [_chart(each, names) for each in it.charts]) for it in sections],
            table=[block for block in now.view() if block not in boards[-1]],
            log=Grid([(number, entry.line) for number, entry in enumerate(draft.log, 1)]),
        )


def _frames(story: Story) -> tuple[list[Frame], list[list[Block]]]:
    frames: list[Frame] = []
    boards: list[list[Block]] = []
    shown = [then.board(story.teller(then.game).map) for then in story.stops.values()]
    last = next((it for it in shown[-1] if isinstance(it, LinkMap)), None)
    for (stop, then), blocks in zip(story.stops.items(), shown, strict=True):
        board = [_within(it, last) if last and isinstance(it, LinkMap) else it for it in blocks]
        if boards[-1:] != [board]:
            boards.append(board)
        frames.append(Frame(stop, [then.figures(seat) for seat, _ in enumerate(then.state.names)], len(boards) - 1))
    return frames, boards


def _within(earlier: LinkMap, last: LinkMap) -> LinkMap:
    """With the systems and links that were found later, so that nothing jumps about from round to round."""
    known = {it.name: it for it in earlier.systems}
    if not known.keys() <= {it.name for it in last.systems} or not set(earlier.links) <= set(last.links):
        return earlier
    return LinkMap([known.get(it.name, System(it.name)) for it in last.systems], last.links, earlier.owners)


def _scores(frame: Frame) -> list[int | str]:
    return [next(iter(figures.values())) for figures in frame.figures if figures]


def _charts(story: Story) -> Iterator[tuple[str, Chart | None]]:
    """Each by its title. None for one that is still secret."""
    now = story.now
    for title, fields in _charted(now).items():
        paths = now.paths(0, fields)  # a ledger may not keep them
        if any(map(now.hides, paths)):
            yield title, None
        elif paths:
            by_seat = [
                {number: then.total(then.paths(seat, fields)) for number, then in story.ends.items()}
                for seat, _ in enumerate(now.state.names)
            ]
            yield title, _chart(Series(title, by_seat), now.state.names)


def _charted(now: Stand) -> Mapping[str, list[str]]:
    if not (main_counter(now.game.id) and now.score[1]):
        return {}
    return {"Score": now.ranked} if now.game.track == "score" else scores_of(now.game.id).charts


def _chart(series: Series, names: Sequence[str]) -> Chart:
    return line_chart(series.title, dict(zip(names, series.by_seat, strict=False)))
