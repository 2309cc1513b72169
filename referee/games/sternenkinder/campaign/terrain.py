"""The battle map takes its terrain from the system that is fought in."""

from referee.games.sternenkinder.battles import board
from referee.games.sternenkinder.battles.state import ROLES, Battle, Role, Tile
from referee.games.sternenkinder.model.records import Engagement
from referee.games.sternenkinder.model.state import Stern
from referee.games.sternenkinder.model.systems import PLANETS

# By the kind of system. Mines are a player's own, and wrecks come later.
TILES: dict[str, Tile] = {
    "asteroids": "asteroid",
    "nebula": "nebula",
    "black hole": "black hole",
    **dict.fromkeys(PLANETS, "planet"),
}


def lay_terrain(play: Stern, battle: Battle, engagement: Engagement) -> None:
    system = play.state.at(engagement.at)
    tile = TILES.get(system.kind)
    if battle.mode != "space" or engagement.distant or not tile:
        return
    if tile in ("asteroid", "nebula"):
        play.instruct(f"Take turns laying up to 4 {tile} tiles outside the zones, like `tile {tile} c4`.")
        return
    role, at = _planet_side(battle, system.owner), board.center(battle)[0]
    if role:
        at = f"{at[0]}{1 if role == 'attacker' else battle.rules.rows}"
    battle.tiles[at] = tile
    elsewhere = f" `{system.owner}: tile planet HEX` puts it elsewhere." if role else ""
    play.instruct(f"Put the {tile} on {at}.{elsewhere}")


def _planet_side(battle: Battle, owner: str | None) -> Role | None:
    """A planet whose owner doesn't fight here counts as a neutral one."""
    return next((role for role in ROLES if owner in battle.side(role).parties), None)


def planet_hex(battle: Battle) -> str | None:
    return next((at for at, tile in battle.tiles.items() if tile == "planet"), None)


def admit_tile(play: Stern, battle: Battle, engagement: Engagement, tile: Tile) -> Role | None:
    """A planet that is laid again has moved."""
    label, kind = engagement.at, play.state.at(engagement.at).kind
    if engagement.distant or kind == "unknown" or tile in ("mine", "wreck"):
        return None
    play.require(tile == TILES.get(kind), "battle-tiles", f"{label} is {kind}, which brings no {tile} tile.")
    if tile == "planet" and (at := planet_hex(battle)):
        owner = play.state.at(label).owner
        role = _planet_side(battle, owner)
        play.require(role, "battle-tiles", f"The planet belongs to neither side, and stays in the center, on {at}.")
        play.require(play.speaker in (None, owner), "battle-tiles", f"The planet is {owner}'s to place.")
        del battle.tiles[at]
        return role
    return None
