"""What each investor asks for, as a count of what the referee can see."""

from collections.abc import Callable

from msgspec import Struct

from referee.games.sternenkinder.data.geometry import CENTER
from referee.games.sternenkinder.economy.forces import TITANS
from referee.games.sternenkinder.effects.holdings import awake
from referee.games.sternenkinder.effects.routes import connected
from referee.games.sternenkinder.model.state import Player, State

Counting = Callable[[State, Player], int]


class Condition(Struct, frozen=True):
    """It holds from `least` of what is `counted`. Where the referee may have missed it, a claim is only doubted."""

    counted: str
    count: Counting
    least: int = 1
    may_be_missed: Callable[[State, Player], object] = lambda state, player: False

    def holds(self, state: State, player: Player) -> bool:
        return self.count(state, player) >= self.least

    def standing(self, state: State, player: Player) -> str:
        count = self.count(state, player)
        return f"has {count} of {self.least} {self.counted}" if self.least > 1 else f"has no {self.counted}"


def _grown(state: State, player: Player) -> int:
    return sum(it.level >= 2 and it.founder in (None, player.name) for it in state.colonies(player).values())


def _built_up(state: State, player: Player) -> int:
    return sum(it.level >= 4 and len(it.buildings) >= 4 for it in state.planets(player).values())


def _agents_acts(state: State, player: Player) -> int:
    return sum("agent" in piece.roles and bool(piece.acts) for piece in player.pieces.values())


def _high_networks(state: State, player: Player) -> int:
    return sum(it.networks.get(player.name, 0) >= 3 for it in state.systems.values())


def _in_the_center(state: State, player: Player) -> int:
    return len(player.pieces_at(CENTER, "f")) if player.units else 0


def _linked(state: State, player: Player) -> int:
    return len(connected(state, player, state.colonies(player)))


def _is_explored(state: State) -> bool:
    return len(state.systems) >= len(state.tiles) and all(it.kind != "unknown" for it in state.systems.values())


CONDITIONS = {
    "form": Condition("colony of their own at level 2", _grown),
    "form milestone": Condition("such colony", _built_up),
    "himmel": Condition("policy", lambda _, it: len(it.policies)),
    "himmel milestone": Condition("active policies", lambda state, it: len(awake(state, it)), 4),
    "clans": Condition("agent that has acted", _agents_acts, may_be_missed=lambda state, _: not state.watched),
    "clans milestone": Condition("such networks", _high_networks, 3),
    "kosme": Condition("fleet there", _in_the_center),
    "kosme milestone": Condition("titan", lambda _, it: sum(unit in TITANS for unit in it.units)),
    "seele": Condition("counselor", lambda _, it: len(it.counselors)),
    "seele milestone": Condition("upgraded counselor", lambda _, it: sum(bool(one.upgrades) for one in it.counselors)),
    "tor": Condition(
        "connected colony", _linked, may_be_missed=lambda state, it: not state.watched and state.colonies(it)
    ),
    "tor milestone": Condition("connected colonies", _linked, 3),
    "welle": Condition("finished anomalies", lambda _, it: it.anomalies, 2),
    "welle milestone": Condition(
        "claim to the last tile",
        lambda state, it: state.last_explorer == it.name and _is_explored(state),
        may_be_missed=lambda state, _: not state.watched and _is_explored(state),
    ),
}
