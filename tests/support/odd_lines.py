"""Slips, nonsense and corrections, typed into a game under way."""

import time
from itertools import islice

from referee.engine.paths import every_path
from referee.engine.position import Position
from referee.interpreter.vocabulary import words_of
from referee.language.keys import fields_of
from referee.moves.completion import complete
from referee.moves.listing import candidates
from referee.preview import preview
from referee.storage.save import Save, decode, encode
from support import accepted
from support.suggestions import failing_suggestions

ODD_WORDS = (
    *("0", "1", "2", "3", "7", "-1", "+2", "99", "999999", "9" * 30, "1.5", "²", "٣", "x3", "x0", "none", "-", "yes"),
    *(",", ";", ":", "=", "a=", "f=1", ".", '"', "'", "é", "李", "[b]", "{}", "%s", "\\", "(", "*", "\u0301"),
    *("with", "and", "from", "to", "at", "on", "for", "all", "s"),
)
NOT_TYPED = ("keep",)  # it writes a file
MOST_SECONDS = 20  # of processor time for one line: anything longer is a hang


def try_odd_lines(player, count):
    """Mixes them with the legal moves of a RandomPlay. No line may crash or hang, one that is turned down changes
    nothing, and one that stands leaves a game that loads and shows. Returns their statuses."""
    table, dice = player.table, player.random
    for _ in range(dice.randint(0, 30)):
        if not player.get("winners"):
            player.play_a_line(scrutiny=0)
    statuses = []
    for _ in range(count):
        line = _odd_line(table.position, dice)
        try:
            statuses.append(_try(table, line))
        except Exception as fault:
            fault.add_note(f"the line: {line!r}, after:\n" + "\n".join(table.log[-6:]))
            raise
        if dice.random() < 0.5:
            any(table.send(move).accepted for move in islice(_shuffled(candidates(table.position), dice), 20))
    return statuses


def _try(table, line):
    before, start = table.position.saved(), time.process_time()
    complete(table.draft().fork(previewing=True), line)
    preview(table.draft(), line)
    reply = table.send(line)
    assert time.process_time() - start < MOST_SECONDS
    assert not (failing := failing_suggestions(table.host, reply)), failing
    position = table.position
    if position.saved() == before:
        return reply.status
    assert reply.accepted, reply.text
    read = decode(encode(Save(table.game, position.run.seed, position.saved())))
    assert Position.load(position.game, read.seed, read.position).saved() == position.saved()
    assert table.status() and accepted(table, "show").text and accepted(table, "moves").text
    return reply.status


def _shuffled(lines, dice):
    return dice.sample(lines, len(lines))


def _odd_line(position, dice):
    game, state = position.game, position.state
    path = dice.choice(list(every_path([dice.choice(game.paths)], state)) or ["round"])
    names = [*state.names, *dice.sample(list(game.things(state)), 1), path]
    moves = candidates(position) or ["end"]

    def word():
        return dice.choice(dice.choice([ODD_WORDS, names, dice.choice(moves).split()]))

    kind = dice.choice(["slip", "slip", "words", "set", "set", "sum", "mend"])
    if kind == "slip":
        words = dice.choice([dice.choice(moves), dice.choice(game.verbs).example or "end"]).split()
        place = dice.randint(1, len(words))
        words[place : place + dice.randint(0, 1)] = [word() for _ in range(dice.randint(0, 2))]
    elif kind == "set":
        setter = dice.choice([it for it in game.paths if it.pattern in game.setters])
        path = dice.choice(list(every_path([setter], state)) or ["round"])
        values = game.setters[setter.pattern].slot.completions("", state) or ["0", "1", "2", "5", "none"]
        words = ["set", path, dice.choice([dice.choice(values), dice.choice(values), word()])]
    elif kind == "mend":
        number, amount = str(dice.randint(0, 9)), dice.choice("+-") + dice.choice(["1", "3", word()])
        words = dice.choice(
            [
                [dice.choice(["amend", "insert"]), number, dice.choice(moves)],
                [dice.choice(["strike", "undo to"]), number],
                [dice.choice(["adjust", "set"]), path, amount],
                [dice.choice(state.names), amount, dice.choice(["", word()])],
                ["set", f"{dice.choice(state.names)}.name", word()],
                [dice.choice(["skip", "concede", "undo turn", "roll d6"])],
            ]
        )
    elif kind == "sum":
        words = _odd_sum(dice.choice(game.calculators), state, word, dice)
    else:
        verb = dice.choice([it for it in words_of(game) if it not in NOT_TYPED])
        words = [verb, *(word() for _ in range(dice.randint(0, 4)))]
    return dice.choice(["", "", "", "force ", f"{dice.choice(state.names)}: "]) + " ".join(words)


def _odd_sum(calculator, state, word, dice):
    keys = fields_of(calculator.keys)
    given = [name for name, key in keys.items() if key.required or dice.random() < 0.3]
    values = {name: [*keys[name].slot.completions("", state), "0", "1", "2", "3", "5"] for name in given}
    pairs = [f"{name}={dice.choice(values[name]) if dice.random() < 0.85 else word()}" for name in given]
    return [calculator.family, calculator.name, *pairs]
