"""Sums, odds and battles, with or without a game in progress."""

from collections.abc import Sequence
from typing import Any

from referee.blocks import Block, Grid, Line
from referee.engine.game import Game
from referee.engine.seats import insist_own
from referee.engine.sums import Calculator, Family
from referee.engine.visibility import EVERYONE
from referee.errors import Invalid
from referee.language.keys import build, described, fields_of, name_positional, read_keys
from referee.language.names import resolve
from referee.reply import Reply


def calculators(game: Game[Any], family: Family) -> dict[str, Calculator]:
    return {each.name: each for each in game.calculators if each.family == family}


def _lacking(game: Game[Any], family: Family) -> str:
    if family != "battle":
        return f"{game.title} has no `{family}`."
    others = f" `referee odds {game.id}` lists its odds." if calculators(game, "odds") else ""
    return f"{game.title} has no battles to fight with `referee battle`.{others}"


def find_calculator(game: Game[Any], family: Family, typed: str) -> Calculator:
    known = calculators(game, family)
    if not known:
        raise Invalid(_lacking(game, family))
    return known[resolve(typed, known, "sum" if family == "calc" else "mode")]


def calculate(
    game: Game[Any],
    family: Family,
    words: Sequence[str],
    state: Any = None,
    seed: int | None = None,
    seat: str | None = None,
) -> Reply:
    """`words` are a name and its `key=value` pairs. Without them, the list. A state fills in what isn't given."""
    if not words:
        return _list_calculators(game, family)
    calculator = find_calculator(game, family, words[0])
    pairs = name_positional(words[1:], calculator.positional)
    given = read_keys(calculator.keys, pairs, state, without=calculator.without)
    if seat and state is not None and calculator.seen_by != EVERYONE and "player" in fields_of(calculator.keys):
        own = read_keys(calculator.keys, [f"player={seat}"], state)["player"]
        if given.setdefault("player", own) != own:
            insist_own(seat, None, "work that out for another player")
    filled = calculator.fill(state, given) if calculator.fill and state is not None else {}
    if seed is not None and "seed" in fields_of(calculator.keys):
        given["seed"] = seed
    result = calculator.run(build(calculator.keys, filled | given))
    return Reply(blocks=result.blocks, value=result.value, working=result.working)


def _list_calculators(game: Game[Any], family: Family) -> Reply:
    known = calculators(game, family)
    if family == "battle" and not known:
        raise Invalid(_lacking(game, family))
    rows = {name: described(calculator.keys, calculator.without) for name, calculator in known.items()}
    first, *rest = rows.values() or [[]]
    shared = [row for row in first if rest and all(row in others for others in rest)]
    blocks: list[Block] = []
    for name, calculator in known.items():
        usage = " ".join([family, name, *map(str.upper, calculator.positional)])
        own = [row for row in rows[name] if row not in shared]
        blocks += [Line(f"{usage}: {calculator.summary}", "heading"), Grid(own)]
    blocks += [Line("Each of them also takes:", "heading"), Grid(shared)] if shared else []
    value = {name: list(fields_of(calculator.keys, calculator.without)) for name, calculator in known.items()}
    return Reply(blocks=blocks or [Line(_lacking(game, family))], value=value)
