"""Plays a scenario from the players' seats by taps alone, as a page does, and counts the taps."""

import heapq
import re
import shlex
from itertools import count, groupby

from msgspec.structs import replace

from referee import Table
from referee.language.names import fold
from referee.record import GameRecord
from support import ROOT
from support.building import moves_in, outcome

WHOLE_GAMES = [ROOT / "tests" / "scenarios" / it / "10-whole-game.txt" for it in ("star-realms", "tiny-epic-galaxies")]
MARKS = ("!", "!!", "=", "~", "$", "$!", "$=")
MOST_MOVES_AT_ONCE = 8
MOST_TAPS_IN_A_MOVE = 10
SEND, MORE = "[send]", "[more]"


def tapped_turns(path, every=1):
    """The game's id, and the taps of each turn, or of `every` so many, at whichever seats. Setting up is no turn."""
    moves = [single for move in _moves(path) for single in _one_by_one(*move)]
    turns = [list(within) for turn, within in groupby(moves, key=lambda move: _turn(move[0])) if turn]
    return moves[0][0].game.id, [_fewest_taps(turn) for turn in turns[every - 1 :: every]]


def _turn(position):
    game, state = position.game, position.state
    return game.phase(state) != "setup" and (state.round, game.turn(state))


def _moves(path):
    for line in map(str.strip, path.read_text(encoding="utf-8").splitlines()):
        word, _, rest = line.partition(" ")
        if word == "game":
            game, *words = shlex.split(rest)
            players, options = [it for it in words if "=" not in it], [it for it in words if "=" in it]
            table = Table.new(game, players, seed=1, options=options)
        elif line and word not in MARKS and not line.startswith("#"):
            yield from moves_in(table.position, line)
            assert table.send(line).accepted, line


def _one_by_one(position, command):
    """`play 2 scout, viper` as three moves, so that the taps may group them in any way."""
    if command.verb not in position.game.piecemeal_verbs:
        return [(position, command)]
    singles = []
    for item in command.arguments.split(","):
        times, name = re.fullmatch(r" *(?:(\d+) (?=\D))?(.*)", item).groups()
        for _ in range(int(times or 1)):
            singles.append((position, replace(command, arguments=name)))
            position = position.after(singles[-1][1])
    return singles


def _fewest_taps(moves):
    """Each move must lead to exactly the game that the scenario's does."""
    outcomes = [outcome(*move) for move in moves]
    best = {0: []}
    for start, (position, command) in enumerate(moves):
        wanted = outcomes[start : start + MOST_MOVES_AT_ONCE]
        ways = dict(_ways(position, command, wanted))
        assert 0 in ways, f"no taps lead to `{command}`"
        for skipped, taps in ways.items():
            end = start + skipped + 1
            best[end] = min(best.get(end, best[start] + taps), best[start] + taps, key=len)
    return best[len(moves)]


def _ways(position, command, wanted):
    """The fewest taps for the next move, and for any longer run of moves that one line makes as cheaply."""
    player = command.speaker or position.active
    seat, order, found = Table(GameRecord(position, None)).sit(player), count(), {}
    waiting = [(0, next(order), [], "", False)]
    while waiting:
        cost, _, taps, text, is_sent = heapq.heappop(waiting)
        if cost > (len(found[0]) if 0 in found else MOST_TAPS_IN_A_MOVE):
            break
        if 0 in found and not is_sent:
            continue
        pad = None if is_sent else seat.taps(text)
        if is_sent or pad.ready:
            reached = _sent(position, player, text if is_sent else pad.text)
            if reached in wanted:
                found.setdefault(wanted.index(reached), taps)
            continue
        onward = [([SEND], pad.text, True)] if pad.complete else []
        onward += [([it.text], it.text, True) for it in pad.quick]
        onward += [([it.label], it.text, it.plays) for it in pad.buttons if _fits(it, command)]
        onward += [([MORE, it.label], it.text, it.plays) for it in pad.more if _fits(it, command)]
        for added, longer, plays in onward:
            heapq.heappush(waiting, (cost + len(added), next(order), taps + added, longer, plays))
    return found.items()


def _fits(button, command):
    """Leaves out the buttons that nobody would tap for this move. Dice and cards are tapped in the order typed."""
    if button.verb not in (command.verb, "follow"):
        return False
    typed = [fold(word) for word in re.findall(r"[^\s,]+", command.arguments)]
    tapped = [fold(word) for word in re.findall(r"[^\s,]+", button.text)[1:]]
    if button.kind == "die":
        typed = [word for word in typed if word != "to"]
        tapped = [word for word in tapped if word != "to"]
        return len(tapped) <= len(typed) and all(map(str.startswith, tapped, typed))
    if button.kind == "card" and "," in command.arguments:
        item = command.arguments.split(",")[button.text.count(",") :][:1]
        return any(fold(button.label).startswith(fold(it)) for it in item)
    if button.kind == "card":
        return "," not in button.text and any(fold(button.label).startswith(word) for word in typed)
    return True


def _sent(position, player, line):
    table = Table(GameRecord(position, None))
    assert table.sit(player).send(line).accepted, line
    return table.position.state, table.position.question and table.position.question.text
