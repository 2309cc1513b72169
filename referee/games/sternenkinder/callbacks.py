"""What the game hands down to the layers that can't import it. Each rule is loaded when it is first called for."""

from referee.games.sternenkinder.battles.blueprints import Blueprint
from referee.games.sternenkinder.battles.host import Host
from referee.games.sternenkinder.battles.state import Battle, Combatant, Role, Tile
from referee.games.sternenkinder.battles.unit_steps import At, Stock, any_units
from referee.games.sternenkinder.economy.forces import add_units
from referee.games.sternenkinder.effects.consequences import Consequences
from referee.games.sternenkinder.effects.counts import Source
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import Piece


class PowersAndCrises(Consequences):
    def carry_out(self, play: Stern, player: Player, source: Source, event: str) -> None:
        from referee.games.sternenkinder.powers.triggered import carry_out

        carry_out(play, player, source, event)

    def units_lost(self, play: Stern, loser: Player, names: list[str], by: Player | None) -> None:
        from referee.games.sternenkinder.powers.losses import aftermath

        aftermath(play, loser, names, by)

    def neutrals_placed(self, play: Stern, ships: list[str]) -> None:
        add_units(play, play.state.neutral, ships)

    def kosme_beaten(self, play: Stern, victor: Player) -> None:
        from referee.games.sternenkinder.crises.omega import kosme_falls

        kosme_falls(play, victor)

    def seed_delivered(self, play: Stern, player: Player, ship: Piece) -> None:
        from referee.games.sternenkinder.crises.argean import deliver_seed

        deliver_seed(play, player, ship)

    def heaven_challenged(self, play: Stern) -> None:
        from referee.games.sternenkinder.crises.omega import summon_kosme

        summon_kosme(play)


class Campaign(Host):
    """A skirmish has no engagement, so anything may be placed in it."""

    def admit(self, play: Stern, battle: Battle, party: str, designs: list[Blueprint]) -> list[Blueprint]:
        from referee.games.sternenkinder.campaign.placing import admit

        return admit(play, battle, party, designs) if play.state.engagement else designs

    def reserves(self, at: At, battle: Battle, party: str) -> Stock:
        from referee.games.sternenkinder.campaign.placing import reserves

        return reserves(at, battle, party) if at.state.engagement else any_units()

    def admit_tile(self, play: Stern, battle: Battle, tile: Tile) -> Role | None:
        from referee.games.sternenkinder.campaign.terrain import admit_tile

        engagement = play.state.engagement
        return admit_tile(play, battle, engagement, tile) if engagement else None

    def admit_objective(self, play: Stern, battle: Battle, name: str, role: Role | None) -> None:
        from referee.games.sternenkinder.campaign.objectives import admit_objective

        if play.state.engagement:
            admit_objective(play, battle, name, role)

    def admit_withdrawal(self, play: Stern, battle: Battle, unit: Combatant) -> bool:
        from referee.games.sternenkinder.campaign.troops import admit_withdrawal

        if play.state.engagement:
            admit_withdrawal(play, battle, unit)
        return bool(play.state.engagement)

    def round_begins(self, play: Stern, battle: Battle) -> None:
        from referee.games.sternenkinder.campaign.objectives import send_bills

        if play.state.engagement:
            send_bills(play, battle)

    def complete_setup(self, play: Stern, battle: Battle) -> None:
        from referee.games.sternenkinder.campaign.extras import complete_setup

        if play.state.engagement:
            complete_setup(play, battle)
