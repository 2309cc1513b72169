"""The list of games."""

from referee.blocks import Block, Grid, Line
from referee.games import working_games
from referee.language.keys import described, fields_of
from referee.reply import Reply
from referee.setup.options import TableOptions
from referee.setup.players import player_count


def list_games() -> Reply:
    working, broken = working_games()
    games = working.values()
    blocks: list[Block] = []
    for game in games:
        blocks += [Line(f"{game.id}: {game.title}, {player_count(game)}", "heading"), Grid(described(game.options))]
    blocks += [Line(str(error), "warning") for error in broken]
    blocks += [Line("Every game:", "heading"), Grid(described(TableOptions))]
    blocks.append(Line("Start one with `referee new GAME PLAYER... [-o KEY=VALUE]`.", "tip"))
    value = [
        {
            "id": game.id,
            "title": game.title,
            "players": list(game.seats),
            "options": [*fields_of(game.options), *fields_of(TableOptions)],
        }
        for game in games
    ]
    return Reply(blocks=blocks, value=value)
