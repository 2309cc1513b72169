"""What each player may use, claim and take: for `moves` and `show powers`."""

from collections.abc import Iterator

from referee.blocks import Block, Grid, Line
from referee.games.sternenkinder.crises import argean
from referee.games.sternenkinder.effects.sources import ability, open_objectives
from referee.games.sternenkinder.model.state import PHASES, State
from referee.games.sternenkinder.model.turns import active
from referee.games.sternenkinder.powers.catalog import PROCEDURES
from referee.games.sternenkinder.powers.usable import goals_met, usable
from referee.games.sternenkinder.powers.using import procedures_of
from referee.games.sternenkinder.procedures.use import unmet


def candidates(state: State) -> Iterator[str]:
    player = active(state)
    for name, phases in usable(state, player).items():
        for procedure in procedures_of(PROCEDURES.uses, name) if state.phase in phases and name != "rival" else ():
            yield from (f"use {name} {detail}".strip() for detail in procedure.details(state, player))
    if "argean" in state.crisis and state.phase == "politics":  # it may fall to a player who has passed
        for other in state.others(player.name):
            yield from (f"{other.name}: use argean {label}" for label in argean.targets(state, other))


def goal_candidates(state: State) -> Iterator[str]:
    for player in state.players:
        for name in open_objectives(state, player):
            for procedure in procedures_of(PROCEDURES.goals, name):
                yield from (
                    f"{player.name}: goal {name} {detail}".strip() for detail in procedure.details(state, player)
                )


def overview(state: State) -> list[Block]:
    """`show powers`."""
    blocks: list[Block] = []
    for player in state.in_turn_order:
        rows = []
        for name, phases in usable(state, player).items():
            when = "any time" if {*phases} == {*PHASES} else ", ".join(dict.fromkeys(phases))
            typed = name if name == "rival" else f"use {name}"
            rows += [(it.usage(typed), when) for it in procedures_of(PROCEDURES.uses, name)]
        for name in open_objectives(state, player):
            source = ability(name, player.eyes.get(name, 0))
            lacks = [f"needs {it.partition(', which')[0]}" for it in unmet(state, player, source)]
            status = "met" if name in goals_met(state, player) else "; ".join(lacks)
            rows += [(it.usage(f"goal {name}"), status) for it in procedures_of(PROCEDURES.goals, name)]
        rows += [(f"take {it.kind}", it.source) for it in player.grants]
        if rows:
            blocks += [Line(player.name, "heading"), Grid(rows)]
    if not blocks:
        return [Line("Nobody has anything to use yet.", "quiet")]
    return [*blocks, Line("`rule NAME` explains one.", "tip")]
