"""What the referee adds to the printed game: a ledger, sealed entry, secret rosters, named blueprints and advice.

Only the declarations load with the game. Each aid's own module is imported when it is first of use.
"""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from referee.blocks import Block, Grid
from referee.engine.deferred import Deferred
from referee.engine.game import Figure, Game
from referee.engine.verbs import Verb
from referee.games.sternenkinder.battles.named_designs import with_named_sides, with_named_units
from referee.games.sternenkinder.battles.skirmish import Skirmish
from referee.games.sternenkinder.battles.state import ongoing
from referee.games.sternenkinder.cards import defining as cards
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.turns import in_game
from referee.games.sternenkinder.sealed import verbs as declarations
from referee.language.commands import Command

if TYPE_CHECKING:
    from referee.storage.kept import Definitions, Kept

BLUEPRINT = "blueprint"  # its key in a kept file
# What `help` explains in each phase.
MAIN_VERBS = {
    "politics": ("government", "policy", "cabinet", "contract", "war", "propose", "seal", "ia", "act", "pass", "end"),
    "economy": ("buy", "build", "upgrade", "grow", "tech", "trade", "gain", "done", "pass", "end"),
    "movement": ("move", "fleet", "blockade", "gain", "pay", "card", "done", "pass", "end"),
    "battle": ("engage", "raid", "bombard", "blockade", "beat", "conquer", "lose", "end"),
    "end": ("claim", "gain", "pay", "end"),
}


def aided(verbs: Iterable[Verb]) -> tuple[Verb, ...]:
    """The game's verbs with those of the aids. Of two forms of a word, the more particular comes first."""
    own = map(declarations.minding_rosters, verbs)
    added = map(declarations.ending_reactions, declarations.verbs)
    return tuple(map(with_named_units, (*declarations.leading, *own, *added)))


def _has_rosters(state: State) -> bool:
    return any(piece.roster for player in state.players for piece in player.pieces.values())


class Aids(Skirmish[State]):
    """The part of the game's class that the aids answer for."""

    path_groups = Deferred(lambda: (declarations.paths, declarations.options, *Skirmish.path_groups))
    calculators = Deferred(lambda: map(with_named_sides, Skirmish.calculators))

    def ledger(self) -> Game[Any]:
        from referee.games.sternenkinder.ledger.game import Ledger

        return Ledger()

    def main_verbs(self, state: State) -> Sequence[str]:
        if not in_game(state) or ongoing(state):
            return ()
        urgent = []
        if any(player.debts for player in state.players):
            urgent += ["cover", "sell"]
        if any(player.owed or player.grants for player in state.players):
            urgent.append("take")
        if state.proposal:
            urgent.append("vote")
        if state.crisis or any(player.government != "oligarchy" for player in state.players):
            urgent += ["use", "goal"]
        if state.options.rosters and state.phase in ("economy", "movement"):
            urgent.append("roster")
        return (*urgent, *MAIN_VERBS[state.phase])

    def redacted(self, state: State, command: Command) -> str:
        piece, _, ships = command.arguments.partition(" ")
        if command.verb != "roster" or (not ships and re.fullmatch(r"(f\d+)?", piece, re.IGNORECASE)):
            return super().redacted(state, command)
        return "(secret)"

    def advice(self, state: State) -> list[str]:
        from referee.games.sternenkinder.views.advice import advice

        return advice(state)

    def due(self, play: Stern) -> None:
        super().due(play)
        if _has_rosters(play.state):
            from referee.games.sternenkinder.rosters.losses import keep_rosters_true

            keep_rosters_true(play)

    def restore(self, state: State) -> None:
        super().restore(state)
        if state.blueprints or _has_rosters(state):
            from referee.games.sternenkinder.fleets.designs import restore

            restore(state)

    def definitions(self, state: State) -> "Definitions":
        things = {name: dict(values) for name, values in cards.definitions(state).items()}
        for name, design in state.blueprints.items():
            things.setdefault(name, {})[BLUEPRINT] = design
        return things

    def adopt(self, state: State, kept: "Kept") -> None:
        from referee.games.sternenkinder.fleets.designs import NEW_NAME, read_design

        for name, values in kept.things.items():
            for key in [key for key in values if key.lower() == BLUEPRINT]:
                with kept.blaming(name, key):
                    state.blueprints[NEW_NAME.read(name, state)] = str(read_design(values.pop(key), state))
        cards.adopt(state, kept)

    def figures(self, state: State) -> dict[str, Figure]:
        return super().figures(state) | {f"blueprint {name}": design for name, design in state.blueprints.items()}

    def things(self, state: State) -> Iterable[str]:
        return [*super().things(state), *["blueprints"] * bool(state.blueprints)]

    def show(self, state: State, thing: str | None) -> list[Block]:
        if thing == "blueprints" and thing not in state.names:
            return [Grid(sorted(state.blueprints.items()))]
        return super().show(state, thing)
