"""Cold commands beside an empty Typer program, as ratios of CPU time in one run.

usage: python tests/benchmarks/start_up.py [RUNS]
"""

import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from msgspec.structs import replace

from referee import Table
from referee.storage.save import decode, encode

SAVES = Path(__file__).parents[2] / "saves"
EMPTY = "import typer\napp = typer.Typer()\n@app.command()\ndef hello() -> None:\n    print('hello')\napp()"
REFEREE = "from referee_cli.main import main; main()"
# Lines that set the scene, and a line that searches the map and can be played again and again.
SEARCHES = {
    "galactic-senate": (
        "link Sol Vega 1; home Terra Sol gaia f=1 p=1; bob: home Nova Vega ice f=1 p=1; define scout mp=2 upkeep=0; "
        "ann: add scout at Sol; set phase movement; flip",
        "move to Vega; undo",
    ),
    "sternenkinder": ("set 4.1.route yes; set 3.1.owner ann", "gain 1 food; why ann.income.awe"),
}
# Lines that load more of Sternenkinder, each played on a fresh copy of its example save.
STERNENKINDER, FRESH = ("pass", "end", "undo", "I gain 1 food", "moves"), "fresh.toml"
SHORT_LOG, LONG_LOG = 200, 20_000


def commands():
    for example in sorted(SAVES.glob("*.toml")):
        save, game = shutil.copy(example, "."), tomllib.loads(example.read_text("utf-8"))["game"]
        if game != example.stem:
            continue
        yield f"{game}: do, with its save", [REFEREE, "do", "note timing", "--save", save]
        yield f"{game}: rule", [REFEREE, "rule", game, "when does the game end"]
        yield f"{game}: calc", [REFEREE, "calc", game]
    for game, (scene, line) in SEARCHES.items():
        reply = Table.new(game, ["Ann", "Bob"], seed=1, save=f"{game}-map.toml").send(scene)
        assert reply.accepted, reply.text
        yield f"{game}: do, searching the map", [REFEREE, "do", line, "--save", f"{game}-map.toml"]
    for line in STERNENKINDER:
        yield f"sternenkinder: do {line}", [REFEREE, "do", line, "--save", FRESH]
    for length in (SHORT_LOG, LONG_LOG):
        save = decode((SAVES / "star-realms.toml").read_bytes())
        Path(f"{length}.toml").write_bytes(encode(replace(save, log=(save.log * length)[-length:])))
        yield f"do, at {length} entries", [REFEREE, "do", "note timing", "--save", f"{length}.toml"]


def cpu_seconds(arguments):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", *arguments], stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(runs):
    """Each run is set against the empty program just before and after it, since a machine's speed drifts.

    The first run of each fills the caches, and doesn't count.
    """
    cases, empty = dict(commands()), [cpu_seconds([EMPTY])]
    ratios = {name: [] for name in cases}
    for _ in range(runs + 1):
        for name, arguments in cases.items():
            shutil.copy(SAVES / "sternenkinder.toml", FRESH)
            seconds = cpu_seconds(arguments)
            empty.append(cpu_seconds([EMPTY]))
            ratios[name].append(seconds / statistics.mean(empty[-2:]))
    print(f"{'empty Typer program':42}{1000 * statistics.median(empty):.0f} ms")
    medians = {name: statistics.median(found[1:]) for name, found in ratios.items()}
    for name, median in medians.items():
        print(f"{name:42}{median:.2f}x")
    growth = medians[f"do, at {LONG_LOG} entries"] / medians[f"do, at {SHORT_LOG} entries"]
    print(f"{LONG_LOG} entries against {SHORT_LOG}: {growth:.2f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ |= {"REFEREE_HOME": folder, "PYTHONDONTWRITEBYTECODE": ""}
        main(int(sys.argv[1]) if sys.argv[1:] else 21)
