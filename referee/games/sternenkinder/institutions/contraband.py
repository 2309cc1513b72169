"""Smuggling: loading contraband, and landing it."""

from referee.games.sternenkinder.bookkeeping.prices import credit
from referee.games.sternenkinder.data.tables import CAPACITIES
from referee.games.sternenkinder.effects.icons import guessed
from referee.games.sternenkinder.institutions.operations import Operation
from referee.games.sternenkinder.model.state import Player, Stern
from referee.reply import Term

CONTRABAND_PER_LEVEL = 3


class Smuggling(Operation):
    def prepare(self) -> None:
        super().prepare()
        loaded = any(it.endswith("contraband") for it in self.ship.cargo)
        self.play.insist(not loaded, self.rule, f"{self.piece} already carries contraband.")

    def carry_out(self) -> None:
        self.ship.cargo.append("contraband")
        self.play.instruct(
            f"Put a bronze cube on {self.piece}. It pays if the ship ends a movement phase on a rival's planet."
        )


def land_contraband(play: Stern) -> None:
    """As the movement phase ends, on planets outside the ship's federation."""
    state = play.state
    for player in state.survivors:
        for name in player.named():
            planet, cargo = state.at(player.pieces[name].at), player.pieces[name].cargo
            if not planet.owner or planet.owner in state.federation(player):
                continue
            if "gold contraband" in cargo:
                play.instruct(f"{player.name}'s {name} brings a gold cube. Our copy of the rules lacks what that does.")
            elif "contraband" in cargo:
                cargo[cargo.index("contraband")] = "gold contraband"
                _sell(play, player, state.player(planet.owner), planet.level)
                play.instruct(f"Swap the cube on {name} for gold.")


def _sell(play: Stern, smuggler: Player, host: Player, level: int) -> None:
    credit(play, smuggler, {guessed(play, "smuggling", "awe"): CONTRABAND_PER_LEVEL * level}, "smuggling")
    for pool in CAPACITIES:
        host.next_round.setdefault(pool, []).append(Term("smuggling", -1, "ia-smuggling"))
    play.say(f"{host.name} has 1 ground and 1 space less next round.")
