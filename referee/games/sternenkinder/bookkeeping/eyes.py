"""The eyes on a player's cards, and the favor of their factions."""

from referee.engine.play import change
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.model.state import Player, Stern


def add_eyes(play: Stern, player: Player, name: str, amount: int) -> None:
    if amount:
        had = player.eyes.get(name, 0)
        with scoring(play):
            player.eyes[name] = had + amount
            play.report(f"{player.name} ({name})", change("eyes", had, had + amount))


def add_favor(play: Stern, player: Player, faction: str, amount: int) -> None:
    had = player.favor.get(faction, 0)
    if (has := max(0, had + amount)) != had:
        with scoring(play):
            player.favor[faction] = has
            play.report(player.name, change(f"{faction} favor", had, has))
