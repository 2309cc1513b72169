"""What the game hands down to the layers that can't import it. Each rule is loaded when it is first called for."""

from referee.games.sternenkinder.battles.blueprints import Blueprint
from referee.games.sternenkinder.battles.host import Host
from referee.games.sternenkinder.battles.state import Battle, Role
from referee.games.sternenkinder.battles.unit_steps import At, Stock, any_units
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

    def seed_delivered(self, play: Stern, player: Player, ship: Piece) -> None:
        from referee.games.sternenkinder.crises.argean import deliver_seed

        deliver_seed(play, player, ship)

    def heaven_challenged(self, play: Stern) -> None:
        from referee.games.sternenkinder.crises.omega import summon_kosme

        summon_kosme(play)


class Campaign(Host):
    """A skirmish has no engagement, so anything may be placed in it."""

    def admit(self, play: Stern, battle: Battle, role: Role, designs: list[Blueprint]) -> list[Blueprint]:
        from referee.games.sternenkinder.campaign.placing import admit

        engagement = play.state.engagement
        return admit(play, engagement.at, battle, role, designs) if engagement else designs

    def reserves(self, at: At, battle: Battle, role: Role) -> Stock:
        from referee.games.sternenkinder.campaign.placing import reserves

        engagement = at.state.engagement
        return reserves(at, engagement.at, battle, role) if engagement else any_units()

    def extra_defenders(self, play: Stern, battle: Battle) -> list[Blueprint]:
        from referee.games.sternenkinder.campaign.placing import extra_defenders

        engagement = play.state.engagement
        return extra_defenders(play, engagement.at, battle) if engagement else []
