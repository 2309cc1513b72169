"""Replays a folder of the Star Realms app's logs, in one process: `python tests/benchmarks/app_logs.py FOLDER`.

The folder's index.tsv gives each log's winner and last Authority. Further arguments pick logs by name. Exits 1 unless
every log replays to those figures by ordinary moves.
"""

import csv
import sys
import time
from pathlib import Path

from referee import RefereeError
from referee.importing import import_log


def flaw(log, stated):
    try:
        table, _ = import_log(log.read_text("utf-8"))
    except RefereeError as error:
        return str(error)
    if any(command.forced or command.correction for entry in table.entries for command in entry.commands):
        return "it took a correction"
    state = table.position.state
    ours = [*(state.winners or ["-"]), *(str(state.player(name).authority) for name in ("Ann", "Bob"))]
    theirs = [stated["winner"] or "-", stated["ann_authority"], stated["bob_authority"]]
    return "" if ours == theirs else f"it ends with {ours}, not {theirs}"


def main(folder, *names):
    with (Path(folder) / "index.tsv").open(encoding="utf-8") as index:
        rows = [row for row in csv.DictReader(index, delimiter="\t") if not names or row["file"] in names]
    rows = [row for row in rows if (Path(folder) / row["file"]).is_file()]
    began, failed = time.process_time(), 0
    for row in rows:
        if found := flaw(Path(folder) / row["file"], row):
            failed += 1
            print(f"{row['file']}: {found}", flush=True)
    print(f"{len(rows) - failed} of {len(rows)} logs replay, in {time.process_time() - began:.0f} s.")
    return 1 if failed or not rows else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
