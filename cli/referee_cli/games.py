"""Starting games, listing the saved ones, and reporting on one."""

import os
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from referee import BadFile, Invalid, Reply, Table, disk
from referee.blocks import Block, Drawing, Line
from referee.english import plural
from referee.games import BrokenGame, blaming_package, find_game
from referee_cli import recent_games


def start(
    game: str, players: Sequence[str], save: Path | None = None, seed: int | None = None, options: Sequence[str] = ()
) -> Table:
    save = save or recent_games.fresh_save(find_game(game).id, players)
    table = Table.new(game, players, save=save, seed=seed, options=options)
    recent_games.mark_recent(table)
    return table


def list_saves() -> Reply:
    blocks: list[Block] = []
    found: list[dict[str, Any]] = []
    for path in recent_games.all_saves():
        saved = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        try:
            table = Table.open(path)
            with blaming_package(table.game, "it fails on a save"):
                status = table.status()
        except BadFile as error:
            heading = path.name if isinstance(error, BrokenGame) else "damaged"
            blocks += [Line(f"{saved}  {heading}", "heading"), Line(f"  {error}", "error")]
            found.append({"path": str(path), "saved": saved, "error": str(error)})
            continue
        blocks += [Line(f"{saved}  {table.game}, {plural(len(table.log), 'line')}", "heading")]
        blocks += [Line(f"  {status}"), Drawing([f"  {path}"])]
        found.append({"path": str(path), "saved": saved, "game": table.game, "players": table.players})
    return Reply(blocks=blocks or [Line("No saved games. Start one with `referee new GAME PLAYER...`.")], value=found)


def write_report(table: Table, output: Path) -> Reply:
    file = Path(os.path.realpath(os.path.expanduser(output)))
    if output.suffix.lower() not in (".html", ".htm") or file == table.path:
        raise Invalid(f"A report's name ends in .html, so that it never replaces a save. {output} won't do.")
    try:
        disk.write_whole(file, table.report().encode())
    except OSError as error:
        raise BadFile(f"Can't write {output}: {disk.cause(error)}.") from None
    return Reply(blocks=[Drawing([f"Written to {output}"])], value=str(output))
