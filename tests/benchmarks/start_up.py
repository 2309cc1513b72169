"""Cold commands beside an empty Typer program, as ratios in one run.

usage: python tests/benchmarks/start_up.py [RUNS]
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

SAVES = Path(__file__).parents[2] / "saves"
EMPTY = "import typer\napp = typer.Typer()\n@app.command()\ndef hello() -> None:\n    print('hello')\napp()"
REFEREE = "from referee_cli.main import main; main()"


def commands(folder):
    yield "empty Typer program", [EMPTY]
    for example in sorted(SAVES.glob("*.toml")):
        save, game = shutil.copy(example, folder), tomllib.loads(example.read_text("utf-8"))["game"]
        if game != example.stem:
            continue
        yield f"{game}: do, with its save", [REFEREE, "do", "note timing", "--save", save]
        yield f"{game}: rule", [REFEREE, "rule", game, "when does the game end"]
        yield f"{game}: calc", [REFEREE, "calc", game]


def main(runs):
    with tempfile.TemporaryDirectory() as folder:
        environment = os.environ | {"REFEREE_HOME": folder, "PYTHONDONTWRITEBYTECODE": ""}
        cases = dict(commands(folder))
        seconds = {name: [] for name in cases}
        for _ in range(runs + 1):
            for name, arguments in cases.items():
                start = time.perf_counter()
                subprocess.run([sys.executable, "-c", *arguments], env=environment, capture_output=True, check=True)
                seconds[name].append(time.perf_counter() - start)
    medians = {name: statistics.median(times[1:]) for name, times in seconds.items()}
    for name, median in medians.items():
        print(f"{name:42}{1000 * median:5.0f} ms  {median / medians['empty Typer program']:.2f}x")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 21)
