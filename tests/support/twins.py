"""Twin games differ in one secret of Ann's. Whatever Bob's seat can get must be the same in both."""

import random

from referee.calculating import calculators
from referee.engine.paths import every_path
from referee.engine.visibility import EVERYONE

OWNER, ONLOOKER = "Ann", "Bob"
LOOKS = ("show", "log", "moves", "help", "why", "peek ann", "peek bob", "ann: moves", "check undo", "check recount ann")
PATHS_OF_A_PATTERN = 1
THINGS_SHOWN = 8
WALKS = 2
LONGEST_WALK = 3
LONG_FORMS = ("define", "vote")  # their steps are public, and take long to find


def all_that_is_seen(table, probes, seed):
    """By what was asked. `probes` are lines of Ann's about her secret, which Bob tries too.

    Twins are asked the same things as long as they answer alike, since the choices follow from `seed`.
    """
    seat, dice = table.sit(ONLOOKER), random.Random(seed)
    seen = {"view": seat.view(), "opening": seat.opening(), "status": table.status(), "version": table.version}
    seen |= {"shared log": table.log, "masked": seat.is_asked_a_secret}
    seen["changes"] = [(it.added, it.removed, it.told) for it in table.changes()]
    seen |= {"summary": seat.summary(), "table's screen": table.host.summary(), "keypad": seat.taps()}
    for line in (*LOOKS, *_lookups(table.position, dice)):
        seen[line] = seat.send(line)
    for line in (*probes, *(f"ann: {it}" for it in probes), *_steps(seat, dice, seen)):
        seen[f"check {line}"] = seat.send(f"check {line}"), seat.send(f"check force {line}"), seat.send("why")
        seen[f"bar {line}"] = seat.preview(line)
        begun = line.rpartition(" ")[0]
        seen[f"after {begun}"] = seat.next(begun or line), seat.completions(f"{begun or line} ")
        seen[f"taps {begun}"] = seat.taps(begun or line)
    return seen


def _lookups(position, dice):
    """Every guarded path and every sum, and some of the things and of each public pattern's paths."""
    game, state = position.game, position.state
    for path in game.paths:
        typed = list(every_path([path], state))
        hers = [it for it in typed if it.startswith(OWNER.lower())] or typed
        for it in hers if path.seen_by != EVERYONE else dice.sample(hers, min(len(hers), PATHS_OF_A_PATTERN)):
            yield from (f"get {it}", f"why {it}")
    things = list(game.things(state))
    yield from (f"show {it}" for it in dict.fromkeys([*things[:THINGS_SHOWN], *dice.sample(things, 2), OWNER]))
    for name in calculators(game, "calc"):
        yield from (f"calc {name}", f"calc {name} player=ann")


def _steps(seat, dice, seen):
    """Walks from the first step, noting each in `seen`, and gives the lines that they came to."""
    first = seen["next"] = seat.next()
    verbs = [option for option in first.options if option.label not in LONG_FORMS]
    for option in dice.sample(verbs, min(len(verbs), WALKS)):
        for _ in range(LONGEST_WALK):
            step = seen[f"next {option.text}"] = seat.next(option.text)
            if not step.options:
                break
            option = dice.choice(step.options)
        yield option.text
