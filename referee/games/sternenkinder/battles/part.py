"""The battles, as a part that the game holds. Alone, with no empire around them, they are a skirmish.

What the game uses beside `Battles`:

- `BattleState` (state.py) and `BattleOptions` (house_rules.py) as the bases of its state and options, and
  `ongoing(state)`.
- `open_battle` and `setup_guide` (setup.py) in its own `engage`. The battle's verbs then shadow its own.
- `Host` (host.py), by which it has a say in the setup.
- The outcome, once `due` has run and `battle.stage` is `over`: `battle.winner`, `battle.loot`, and each unit's `type`,
  `status` and `extra`. `side.types("destroyed")` lists the losses.
- `bombard(TableUmpire(play, player), ships, Planet.of(...), options)` (bombardment.py), which asks for the dice and
  returns the planet as it is left. `UnitList("space")` reads ships, and `blueprint(id, "", "ground")` makes a defender.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from referee.blocks import Block, Line
from referee.engine.deferred import Deferred
from referee.engine.game import Figure
from referee.engine.paths import Paths
from referee.engine.sums import Calculator
from referee.engine.verbs import Verb
from referee.games.sternenkinder.battles import (
    abilities,
    actions,
    firing,
    movement,
    neutral_abilities,
    objectives,
    rounds,
    setup,
    specials,
    splitting,
)
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.host import Host
from referee.games.sternenkinder.battles.naming import to_act
from referee.games.sternenkinder.battles.restoring import restore
from referee.games.sternenkinder.battles.setup_steps import placeable, room_left
from referee.games.sternenkinder.battles.state import BattleState, Fighting, Mode, ongoing
from referee.games.sternenkinder.battles.unit_lists import BlueprintName, UnitList
from referee.language.signature import Signature
from referee.language.slots import Slot
from referee.lookup.entries import RuleEntry

B = TypeVar("B", bound=BattleState[Any])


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
    from referee.games.sternenkinder.battles.calculators import CALCULATORS

    return CALCULATORS


def _with_slots(verb: Verb, **slots: Slot[Any]) -> Verb:
    return replace(verb, signature=Signature(verb.signature.text, {**verb.signature.slots, **slots}))


class Battles:
    """A skirmish is nothing else. `placings` gives the lines for `moves`, where the game knows what a side owns."""

    path_groups = _path_groups
    calculators = _calculators
    hints = {
        "shoot": "In a battle, `fire TARGET` attacks.",
        "retreat": "In a battle, `withdraw` takes a unit out.",
    }

    def __init__(self, placings: Callable[[B], Iterable[str]], host: Host) -> None:
        stock, opening = partial(placeable, host), []
        for verb in setup.verbs:
            if verb.run is setup.place_ship:
                opening.append(_with_slots(verb, unit=BlueprintName("space").among(stock)))
            elif verb.run is setup.place_units:
                units = UnitList(room=room_left).among(stock)
                opening.append(replace(_with_slots(verb, units=units), candidates=placings))
            else:
                opening.append(verb)
        fighting = (*movement.verbs, *splitting.verbs, *firing.verbs, *actions.verbs)
        self.verbs = (*opening, *fighting, *neutral_abilities.verbs, *abilities.verbs)

    def introduce(self, state: BattleState[Any]) -> list[Block]:
        if battle := state.battle:
            attack = f"{battle.attacker.player} (red) attacks {battle.defender.player} (blue)."
            return [Line(attack), Line(setup.setup_guide(battle), "hands")]
        return []

    def restore(self, state: BattleState[Any]) -> None:
        restore(state)

    def due(self, play: Fighting) -> None:
        """Passes on the turn of a unit that is gone, and ends a battle that is decided."""
        if battle := ongoing(play.state):
            umpire = TableUmpire(play)
            battle.fallen = []
            specials.follow(umpire, battle)
            objectives.check_points(umpire, battle)
            rounds.settle(umpire, battle)

    def turn(self, state: BattleState[Any]) -> str:
        return to_act(state.battle) if state.battle else state.names[0]

    def scores(self, state: BattleState[Any]) -> str:
        from referee.games.sternenkinder.battles import views

        return views.scores(state.battle) if state.battle else ", ".join(state.names)

    def standing(self, state: BattleState[Any]) -> str:
        from referee.games.sternenkinder.battles import views

        if state.battle is None:
            return "No battle has been opened."
        if ongoing(state) or state.options.skirmish == "no":
            return views.standing(state.battle)
        return f"{views.standing(state.battle)} `PLAYER: engage PLAYER` opens the next."

    def outlook(self, state: BattleState[Any]) -> list[Block]:
        from referee.games.sternenkinder.battles import views

        battle = ongoing(state)
        if battle and battle.stage == "setup":
            return [Line(setup.setup_guide(battle))]
        return views.outlook(battle) if battle else []

    def figures(self, state: BattleState[Any]) -> dict[str, Figure]:
        from referee.games.sternenkinder.battles import views

        return views.figures(state.battle) if state.battle else {}

    def things(self, state: BattleState[Any]) -> Iterable[str]:
        return [
            "battle",
            "map",
            *(["units"] if ongoing(state) else ()),
            *state.names,
            *(unit.id for unit in (state.battle.units if state.battle else ())),
        ]

    def show(self, state: BattleState[Any], thing: str | None) -> list[Block]:
        from referee.games.sternenkinder.battles import views

        battle = state.battle
        if battle is None:
            return [Line("No battle has been opened.")]
        if thing == "map" and battle.mode == "space":
            return [views.tactical_map(battle)]
        if thing == "units" and thing not in state.names and battle.units:
            return [views.roll_call(battle)]
        asked = [unit for unit in battle.units if thing in (unit.id, battle.holder(unit))]
        return [block for unit in asked for block in views.unit_card(battle, unit)] or views.overview(battle)

    def entries(self) -> list[RuleEntry]:
        from referee.games.sternenkinder.battles.wording import component_entries

        return component_entries()
