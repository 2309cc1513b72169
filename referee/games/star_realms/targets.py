"""Whom a player may aim at, by the format."""

from referee.games.star_realms.choices import choose_word
from referee.games.star_realms.state import Player, Realms, State


def victims(state: State, player: Player) -> list[Player]:
    """Those who may be attacked or made to discard. A hunter has only the player on the left."""
    foes = state.foes(player)
    return foes[:1] if state.options.format == "hunter" else foes


def whose_bases(state: State, player: Player) -> list[Player]:
    """Those whose bases may be attacked or targeted. For a hunter, both neighbours."""
    foes = state.foes(player)
    return [foes[0], foes[-1]] if state.options.format == "hunter" and len(foes) > 2 else foes


def reachable_bases(state: State, player: Player) -> list[str]:
    return [name for foe in whose_bases(state, player) for name in state.bases(foe)]


def shields(state: State, player: Player) -> list[tuple[Player, str]]:
    """The outposts that shield a player, each with its owner. In a team, anybody's shield all."""
    members = (it for it in state.side(player) if it.name not in state.conceded)
    return [(member, name) for member in members for name in state.outposts(member)]


def owner_of(play: Realms, player: Player, card: str, owners: list[Player]) -> Player | None:
    """Asks only where several have such a card."""
    name = choose_word(play, player, f"Whose {card}?", "targets", [it.name for it in owners])
    return play.state.player(name) if name else None
