"""The steps of `use`, `goal` and `take`: a name, and then a detail in one of that name's forms."""

from collections.abc import Callable, Iterable

from referee.engine.rehearsal import would_allow
from referee.engine.remembering import only_reading
from referee.games.sternenkinder.data.tables import GRANTS, STARTING_GRANTS, abilities_of_kind
from referee.games.sternenkinder.effects.counts import Source
from referee.games.sternenkinder.effects.sources import open_objectives
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.words import side_at
from referee.games.sternenkinder.powers.catalog import PROCEDURES
from referee.games.sternenkinder.powers.grants import KINDS
from referee.games.sternenkinder.powers.usable import usable
from referee.games.sternenkinder.powers.using import claim_of, procedures_of, usable_cards
from referee.games.sternenkinder.procedures.declaring import Procedure
from referee.games.sternenkinder.procedures.use import Use, phases_of
from referee.language.names import fitting
from referee.language.signature import Parts
from referee.language.slots import Text


class _Name(Text[State]):
    """The verb's own slot reads it. `known` is what Tab offers after `force`."""

    def __init__(self, known: Callable[[State], Iterable[str]]) -> None:
        super().__init__()
        self.known = known

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, self.known(state))


def _named(
    known: Callable[[State], Iterable[str]],
    names: Callable[[At], Iterable[str]],
    procedures: Callable[[At, str], list[Procedure]],
) -> Parts[State]:
    detail = Text[State]().offering(lambda at: [it.form for it in procedures(at, at.given["name"])])
    return Parts("NAME DETAIL", name=_Name(known).offering(names), detail=detail)


def _can_begin(at: At, source: Source, procedure: Procedure) -> bool:
    """Whether the time, the limit, the needs and the favor allow it, whatever its detail."""

    def requirements(play: Stern) -> None:
        use = Use(play, side_at(at), source, None)
        procedure.terms(use)
        use.check()
        if use.favor:
            use.check_favor()

    return would_allow(at.state, at.player, requirements)


def _powers(at: At) -> list[str]:
    state, player = at.state, side_at(at)
    with only_reading():
        cards = [
            it
            for it in usable_cards(state, player).values()
            if it.name in PROCEDURES.uses or phases_of(state, player, it)
        ]
        return [
            it.name for it in cards if any(_can_begin(at, it, way) for way in procedures_of(PROCEDURES.uses, it.name))
        ]


def _uses(at: At, name: str) -> list[Procedure]:
    """Those that can begin. If none can, only `force` has led here, and may go on with any."""
    declared, source = procedures_of(PROCEDURES.uses, name), usable_cards(at.state, side_at(at)).get(name)
    return [it for it in declared if source and _can_begin(at, source, it)] or declared


def _objectives(at: At) -> list[str]:
    def can_claim(name: str) -> bool:
        return would_allow(at.state, at.player, lambda play: claim_of(play, side_at(at), name, None).check())

    return list(filter(can_claim, open_objectives(at.state, side_at(at))))


POWER = _named(lambda state: [name for player in state.players for name in usable(state, player)], _powers, _uses)
OBJECTIVE = _named(
    lambda _: abilities_of_kind("objective"), _objectives, lambda _, name: procedures_of(PROCEDURES.goals, name)
)
GRANT = _named(
    lambda _: (*GRANTS, *STARTING_GRANTS),
    lambda at: [it.kind for it in side_at(at).grants],
    lambda _, kind: KINDS.get(kind, []),
)
