"""The battles, as a part that the game holds. Alone, with no empire around them, they are a skirmish.

What the game uses beside `Battles`:

- `BattleState` (state.py) and `BattleOptions` (house_rules.py) as the bases of its state and options, and
  `ongoing(state)`.
- `open_battle` and `setup_guide` (setup.py) in its own `engage`. The battle's verbs then shadow its own.
- `battle_verbs` (verbs.py), which have the `WORDS`.
- `Host` (host.py), by which it has a say in the setup.
- The outcome, once `due` has run and `battle.stage` is `over`: `battle.winner`, `battle.loot`, and each unit's `type`,
  `status` and `extra`. `side.types("destroyed")` lists the losses.
- `bombard(TableUmpire(play, player), ships, Planet.of(...), options)` (bombardment.py), which asks for the dice and
  returns the planet as it is left. `UnitList("space")` reads ships, and `blueprint(id, "", "ground")` makes a defender.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from referee.blocks import Block, Line
from referee.engine.deferred import Deferred
from referee.engine.game import Figure
from referee.engine.paths import Paths
from referee.engine.sums import Calculator
from referee.games.sternenkinder.battles.naming import to_act
from referee.games.sternenkinder.battles.state import BattleState, Fighting, Mode, ongoing
from referee.lookup.entries import RuleEntry

WORDS = (
    "engage", "tile", "objective", "place", "move", "scout", "fire", "capture", "toggle", "recon", "repair",
    "withdraw", "surrender", "auto", "end", "apply",
)  # fmt: skip


def open_skirmish(state: BattleState[Any]) -> None:
    """For `set_up`: checks the options, and with `skirmish`, has the first player attack the second."""
    state.options.check_map()
    if (kind := state.options.skirmish) != "no":
        from referee.games.sternenkinder.battles.setup import open_battle

        mode: Mode = "space" if kind == "yes" else kind
        open_battle(state, mode, *state.names[:2])


@Deferred
def _path_groups() -> list[Paths]:
    from referee.games.sternenkinder.battles.paths import paths

    return [paths]


@Deferred
def _calculators() -> Sequence[Calculator]:
    from referee.games.sternenkinder.battles.calculators import CALCULATORS

    return CALCULATORS


class Battles:
    """A skirmish is nothing else. The rules of fighting are loaded only once there is a battle."""

    path_groups = _path_groups
    calculators = _calculators
    hints = {
        "shoot": "In a battle, `fire TARGET` attacks.",
        "retreat": "In a battle, `withdraw` takes a unit out.",
    }

    def introduce(self, state: BattleState[Any]) -> list[Block]:
        if battle := state.battle:
            from referee.games.sternenkinder.battles import setup

            attack = f"{battle.attacker.player} (red) attacks {battle.defender.player} (blue)."
            return [Line(attack), Line(setup.setup_guide(battle), "hands")]
        return []

    def restore(self, state: BattleState[Any]) -> None:
        state.options.restore_map("options")
        if state.battle:
            from referee.games.sternenkinder.battles.restoring import restore

            restore(state, state.battle)

    def due(self, play: Fighting) -> None:
        """Passes on the turn of a unit that is gone, and ends a battle that is decided."""
        if battle := ongoing(play.state):
            from referee.games.sternenkinder.battles import objectives, rounds, specials
            from referee.games.sternenkinder.battles.asking import TableUmpire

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

    def guide(self, state: BattleState[Any]) -> str:
        from referee.games.sternenkinder.battles import setup, views

        battle = ongoing(state)
        if battle and battle.stage == "setup":
            zones = f": {setup.zones(battle)}" if battle.mode == "space" else ""
            return f"`place` the units{zones}. `end` starts round 1."
        return views.standing(battle) if battle else ""

    def outlook(self, state: BattleState[Any]) -> list[Block]:
        from referee.games.sternenkinder.battles import setup, views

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
            return [views.tactical_map(battle, state.names)]
        if thing == "units" and thing not in state.names and battle.units:
            return [views.roll_call(battle)]
        asked = [unit for unit in battle.units if thing in (unit.id, battle.holder(unit))]
        cards = [block for unit in asked for block in views.unit_card(battle, unit)]
        return cards or views.overview(battle, state.names)

    def entries(self) -> list[RuleEntry]:
        from referee.games.sternenkinder.battles.wording import component_entries

        return component_entries()
