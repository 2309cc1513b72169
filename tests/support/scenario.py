"""Plays a scenario file. docs/architecture.md describes the format."""

import re
import shlex
from collections import Counter
from pathlib import Path

from referee import Table
from referee.language.names import fold
from support import accepted, command_json, turned_down, value
from support.suggestions import failing_suggestions


class Scenario:
    def __init__(self, *, tries_suggestions=False):
        self.tries_suggestions = tries_suggestions
        self.table = self.reply = self.result = self.place = None

    def play(self, path):
        marks = {
            "game": self.start,
            "!": lambda line: self.turn_down(line, "refused"),
            "!!": lambda line: self.turn_down(line, "invalid"),
            "=": self.expect_path,
            "~": self.expect_text,
            "$": lambda words: self.run(words, ("ok",)),
            "$!": lambda words: self.run(words, ("refused", "invalid")),
            "$=": self.expect_result,
        }
        for number, line in enumerate(map(str.strip, path.read_text(encoding="utf-8").splitlines()), 1):
            mark, _, rest = line.partition(" ")
            self.place = f"{path.name}:{number}"
            try:
                if mark in marks:
                    marks[mark](rest.strip())
                elif line and not line.startswith("#"):
                    self.accept(line)
            except Exception as failure:
                failure.add_note(f"at {self.place}: {line}")
                raise

    def accept(self, line):
        self.keep(accepted(self.table, line))

    def turn_down(self, line, status):
        self.keep(turned_down(self.table, line, status))

    def keep(self, reply):
        self.reply = reply
        assert not (failing := self.tries_suggestions and failing_suggestions(self.table.host, reply)), failing

    def start(self, text):
        save = Path(f"game-{len(list(Path().glob('game-*.toml')))}.toml")
        words = [part for word in shlex.split(text) for part in (["-o", word] if "=" in word else [word])]
        started = command_json("new", *words, "--seed", 1, "--save", save)
        assert started["status"] in ("ok", "asks"), started["text"]
        self.table = Table.open(save)

    def run(self, text, statuses):
        self.result = command_json(*shlex.split(text))
        assert self.result["status"] in statuses, self.result["text"]

    def expect_text(self, pattern):
        assert re.search(pattern, self.reply.text, re.IGNORECASE | re.DOTALL), self.reply.text

    def expect_path(self, text):
        path, expected = text.split(maxsplit=1)
        assert_means(value(self.table, path), expected)

    def expect_result(self, text):
        keys, expected = text.split(maxsplit=1)
        found = self.result["value"]
        for key in keys.split("."):
            found = found[key]
        assert_means(found, expected)


def assert_means(found, expected):
    if isinstance(found, bool):
        assert expected in (("yes", "true") if found else ("no", "false"))
    elif isinstance(found, int | float):
        decimals = len(expected.partition(".")[2])
        assert abs(found - float(expected)) <= (0.51 / 10**decimals if decimals else 1e-9), found
    elif not found:
        assert expected == "-"
    elif not isinstance(found, list):
        assert fold(found) == fold(expected)
    elif expected.startswith("["):
        assert [fold(str(item)) for item in found] == [fold(item) for item in expected[1:-1].split(",")]
    else:
        wanted = Counter()
        for count, name in re.findall(r"\s*(?:(\d+) +(?=\D))?([^,]+)", expected):
            wanted[fold(name)] += int(count or 1)
        assert Counter(fold(str(item)) for item in found) == wanted
