"""Battles with no empire around them, as a complete game. The full game subclasses it.

What a full game uses:

- `BattleState` and `BattleOptions` (state.py) as the bases of its state and options, and `ongoing(state)`.
- `open_battle` and `setup_guide` (setup.py) in its own `engage`. The battle's verbs then shadow its own.
- `admit` and `extra_defenders` (host.py), which it overrides.
- The outcome, once `due` has run and `battle.stage` is `over`: `battle.winner`, `battle.loot`, and each unit's `type`,
  `status` and `extra`. `side.types("destroyed")` lists the losses.
- `bombard(TableUmpire(play, player), ships, Planet.of(...), options)` (bombardment.py), which asks for the dice and
  returns the planet as it is left. `Roster("space")` reads ships, and `blueprint(id, "", "ground")` makes a defender.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar, cast

from msgspec import Struct

from referee.blocks import Block, Line
from referee.engine.deferred import Deferred
from referee.engine.game import Figure, Game
from referee.engine.paths import Paths
from referee.engine.play import Play
from referee.engine.state import Seat
from referee.engine.sums import Calculator
from referee.engine.verbs import Verb
from referee.games.sternenkinder.battles import actions, firing, movement, objectives, rounds, setup, views
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.host import Host
from referee.games.sternenkinder.battles.naming import to_act
from referee.games.sternenkinder.battles.restoring import restore
from referee.games.sternenkinder.battles.state import BattleOptions, BattleState, Mode, ongoing
from referee.games.sternenkinder.data.units import GAME_ID
from referee.lookup.entries import RuleEntry

B = TypeVar("B", bound=BattleState[Any])


class SkirmishState(BattleState[Seat], kw_only=True):
    pass


def open_skirmish(state: BattleState[Any]) -> None:
    """For `set_up`: checks the options, and with `skirmish`, has the first player attack the second."""
    state.options.check_map()
    if (kind := state.options.skirmish) != "no":
        mode: Mode = "space" if kind == "yes" else kind
        setup.open_battle(state, mode, *state.names[:2])


@Deferred
def _path_groups() -> list[Paths]:
    from referee.games.sternenkinder.battles.paths import paths

    return [paths]


@Deferred
def _calculators() -> Sequence[Calculator]:
    from referee.games.sternenkinder.battles.commands import CALCULATORS

    return CALCULATORS


class Skirmish(Host, Game[B]):
    id = GAME_ID
    title = "Sternenkinder: The Last Gate"
    seats = range(2, 7)
    state_type: type[B] = cast(Any, SkirmishState)
    options: type[Struct] = BattleOptions
    verbs: Sequence[Verb] = (*setup.verbs, *movement.verbs, *firing.verbs, *actions.verbs)
    path_groups: Sequence[Paths] = _path_groups
    calculators: Sequence[Calculator] = _calculators
    hints: Mapping[str, str] = {
        "attack": "In a battle, `fire TARGET` attacks.",
        "shoot": "In a battle, `fire TARGET` attacks.",
        "retreat": "In a battle, `withdraw` takes a unit out.",
    }

    def set_up(self, names: list[str], options: Any) -> B:
        state = self.state_type(players=[Seat(name) for name in names], options=options)
        open_skirmish(state)
        return state

    def introduce(self, state: B) -> list[Block]:
        if battle := state.battle:
            attack = f"{battle.attacker.player} (red) attacks {battle.defender.player} (blue)."
            return [Line(attack), Line(setup.setup_guide(battle), "hands")]
        return []

    def restore(self, state: B) -> None:
        restore(state)

    def due(self, play: Play[B]) -> None:
        """Passes on the turn of a unit that is gone, and ends a battle that is decided."""
        if battle := ongoing(play.state):
            umpire = TableUmpire(play)
            battle.fallen = []
            objectives.check_points(umpire, battle)
            rounds.settle(umpire, battle)

    def turn(self, state: B) -> str:
        return to_act(state.battle) if state.battle else state.names[0]

    def phase(self, state: B) -> str:
        return "battle"

    def winners(self, state: B) -> list[str]:
        """A skirmish goes on for as many battles as the table likes."""
        return []

    def scores(self, state: B) -> str:
        return views.scores(state.battle) if state.battle else ", ".join(state.names)

    def standing(self, state: B) -> str:
        if state.battle is None:
            return "No battle has been opened."
        again = " `PLAYER: engage PLAYER` opens the next." * (not ongoing(state) and state.options.skirmish != "no")
        return views.standing(state.battle) + again

    def outlook(self, state: B) -> list[Block]:
        battle = ongoing(state)
        if battle and battle.stage == "setup":
            return [Line(setup.setup_guide(battle))]
        return views.outlook(battle) if battle else []

    def figures(self, state: B) -> dict[str, Figure]:
        return views.figures(state.battle) if state.battle else {}

    def things(self, state: B) -> Iterable[str]:
        return ["battle", "map", *state.names, *(unit.id for unit in (state.battle.units if state.battle else ()))]

    def show(self, state: B, thing: str | None) -> list[Block]:
        battle = state.battle
        if battle is None:
            return [Line("No battle has been opened.")]
        if thing == "map" and battle.mode == "space":
            return [views.tactical_map(battle)]
        asked = [unit for unit in battle.units if thing in (unit.id, battle.owner(unit))]
        return [block for unit in asked for block in views.unit_card(battle, unit)] or views.overview(battle)

    def entries(self) -> list[RuleEntry]:
        from referee.games.sternenkinder.battles.wording import component_entries

        return component_entries()
