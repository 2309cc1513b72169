"""Keystrokes per turn in scenario files, as written and shortened: python tests/benchmarks/keystrokes.py FILE... [-v]

Each line is shortened by small edits for as long as it leads to the position that the full line leads to.
"""

import re
import shlex
import sys
from collections import defaultdict
from pathlib import Path
from statistics import median

from referee import RefereeError, Table
from referee.interpreter.lines import perform

MARKS = ("!", "!!", "=", "~", "$", "$!", "$=")
NO_MOVES = ("set", "note", "keep")


def outcome(position):
    return position.saved()["state"], position.question and position.question.text


def edits(line, position):
    """Shorter lines: an answer's number, a word less, a word's beginning, or less punctuation."""
    yield from map(str, range(1, len(position.numbered_answers()) + 1))
    words = list(re.finditer(r"[^\s,;:=]+", line))
    for word, following in zip(words, [*words[1:], None], strict=True):
        yield line[: word.start()] + line[word.end() :]
        if following:
            yield line[: word.start()] + line[following.end() :]
    for word in words:
        yield from (line[: word.start() + size] + line[word.end() :] for size in range(1, len(word[0])))
    for mark in re.finditer(r"(?<=[,;:\d]) |[,:]", line):
        yield line[: mark.start()] + line[mark.end() :]
    yield re.sub(r"^\w+ ", "", line).replace(",", " ")
    yield re.sub(r": ?\w+$", "", line)
    yield re.sub(r"(\d) ", r"\1", line)


def leads_to(table, line, target):
    draft = table.draft()
    try:
        perform(draft, line)
    except RefereeError:
        return False
    return draft.changed and outcome(draft.position) == target


def shortest(table, line, target):
    tried = {line, ""}
    while True:
        for edit in edits(line, table.position):
            edit = re.sub(r" +(?=[,;:])", "", " ".join(edit.split())).strip(" ;")
            if edit not in tried and len(edit) < len(line):
                tried.add(edit)
                if leads_to(table, edit, target):
                    line = edit
                    break
        else:
            return line


def turns(path):
    """The game's id, and each turn's lines in both forms. A line counts for the turn in which it begins."""
    found, full, short, number, last = defaultdict(list), None, None, 0, None
    for line in map(str.strip, path.read_text(encoding="utf-8").splitlines()):
        word, _, rest = line.partition(" ")
        if word == "game":
            game, *words = shlex.split(rest)
            players, options = [it for it in words if "=" not in it], [it for it in words if "=" in it]
            full, short = (Table.new(game, players, seed=1, options=options) for _ in range(2))
            last = None
        elif line and word not in MARKS and not line.startswith("#"):
            before = full.position
            assert full.send(line).accepted, line
            target = outcome(full.position)
            counts = word not in NO_MOVES and full.position is not before
            typed = shortest(short, line, target) if counts else line
            assert short.send(typed).accepted, typed
            assert outcome(short.position) == target, typed
            if counts:
                turn = before.state.round, before.game.turn(before.state)
                number, last = number + (turn != last), turn
                found[number].append((line, typed))
    return full.game, list(found.values())


def main(arguments):
    print(f"{'game':22}{'turns':>6}{'full':>7}{'shortest':>10}")
    for name in (it for it in arguments if it != "-v"):
        game, played = turns(Path(name))
        full, short = (median(sum(len(line[form]) + 1 for line in turn) for turn in played) for form in (0, 1))
        for turn in played if "-v" in arguments else ():
            print("   ", " ⏎ ".join(typed for _, typed in turn))
        print(f"{game:22}{len(played):6}{full:7g}{short:10g}")


if __name__ == "__main__":
    main(sys.argv[1:])
