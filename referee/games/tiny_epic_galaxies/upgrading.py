"""Upgrading the galaxy."""

from referee.engine.play import change
from referee.games.tiny_epic_galaxies.arguments import RESOURCE
from referee.games.tiny_epic_galaxies.choices import choose
from referee.games.tiny_epic_galaxies.components import LEVELS, RESOURCES, TOP_LEVEL, UNKNOWN
from referee.games.tiny_epic_galaxies.resources import adjust
from referee.games.tiny_epic_galaxies.scoring import announce_gain
from referee.games.tiny_epic_galaxies.state import Galaxies, Player


def price(player: Player, discount: int = 0) -> int:
    """Of the next level, which must exist."""
    return LEVELS[player.level + 1].cost - discount


def sufficient(player: Player, discount: int = 0) -> list[str]:
    """The resources that could each pay for the next level."""
    return [it for it in RESOURCES if player.level < TOP_LEVEL and player.held(it) >= price(player, discount)]


def shortfall(player: Player, discount: int = 0, how: str = "of one resource") -> str:
    """Why the next level is out of reach."""
    if player.level == TOP_LEVEL:
        return f"{player.name} is on level {TOP_LEVEL}, the highest."
    cost = f"Level {player.level + 1} costs {price(player, discount)} {how}"
    return f"{cost}, and {player.name} has {player.energy} energy and {player.culture} culture to pay with."


def upgrade(play: Galaxies, player: Player, resource: str | None = None, discount: int = 0) -> None:
    play.insist(player.level < TOP_LEVEL, "levels", shortfall(player))
    if resource:
        play.require(resource in sufficient(player, discount), "upgrading", shortfall(player, discount, resource))
    elif not sufficient(player, discount):
        play.require(False, "upgrading", shortfall(player, discount))
        resource = max(RESOURCES, key=player.held)
    else:
        resource = choose(
            play,
            player.name,
            f"Pay {price(player, discount)} energy or culture for level {player.level + 1}?",
            "upgrading",
            RESOURCE,
            lambda: sufficient(player, discount),
            lambda resource: shortfall(player, discount, resource),
        )
    if resource:
        adjust(play, player, resource, -price(player, discount))
        level_up(play, player)


def level_up(play: Galaxies, player: Player) -> None:
    before, turn = player.chart, play.state.turn
    player.level += 1
    play.report(player.name, change("level", player.level - 1, player.level))
    announce_gain(play, player, player.chart.vp - before.vp)
    if player.chart.ships > before.ships:
        play.instruct(f"{player.name}: put a new ship on your home galaxy.")
    if (more := player.chart.dice - before.dice) and turn.late and player.name == turn.player:
        turn.pool, turn.untold = turn.pool + [UNKNOWN] * more, turn.untold + more
        play.instruct(f"{player.name}: roll {len(turn.pool)} dice.")
    elif more:
        play.say(f"{player.name} rolls {player.chart.dice} dice from their next turn on.")
