"""How many rows of table talk are understood, and what a sentence costs beside its strict line.

usage: python tests/benchmarks/table_talk.py [FILE.tsv...]

Times are CPU times. Both are played on a saved game, as at the prompt.
The check while typing is timed after each word of each sentence.
"""

import statistics
import sys
import tempfile
import time
from collections import Counter
from itertools import accumulate
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from referee import Table
from referee.record import GameRecord
from referee.storage.files import SaveFile
from support import ROOT
from support.talk_rows import judge, rows_of, table_at


def milliseconds(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return 1000 * (time.process_time() - start)


def sent(position, line):
    with tempfile.TemporaryDirectory() as folder:
        record = GameRecord(table_at(position).position, SaveFile(Path(folder) / "game.toml"))
        record.create_file()
        table = Table(record)
        return milliseconds(lambda: (table.send(line), table.status()))


def spread(values):
    cuts = statistics.quantiles(values, n=10)
    return f"median {cuts[4]:.1f}, nine in ten within {cuts[8]:.1f}, most {max(values):.1f}"


def main():
    files = [Path(it) for it in sys.argv[1:]] or [ROOT / "tests" / "talk" / "examples.tsv"]
    counts, ratios, checks = Counter(), [], []
    for position, said, meant in (row for file in files for row in rows_of(file)):
        kind = "chatter" if meant == "-" else "questions" if meant.startswith("~ ") else "moves"
        verdict = judge(position, said, meant)
        counts[kind, verdict] += 1
        if (kind, verdict) == ("moves", "right") and said != meant:
            ratios.append(sent(position, said) / sent(position, meant))
        begun = accumulate(said.split(), lambda typed, word: f"{typed} {word}")
        checks += [milliseconds(table_at(position).host.preview, typed) for typed in begun]
    for (kind, verdict), count in sorted(counts.items()):
        print(f"{kind}: {count} {verdict}")
    print(f"a sentence, in times its strict line: {spread(ratios)}")
    print(f"a check while typing, in ms: {spread(checks)}")
    print(f"2,000 characters of nonsense, in ms: {sent('game sternenkinder Ann Bob', 'buy blah ' * 220):.1f}")


if __name__ == "__main__":
    main()
