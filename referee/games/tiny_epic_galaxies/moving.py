"""Moving ships."""

from referee.games.tiny_epic_galaxies.arguments import PLACE
from referee.games.tiny_epic_galaxies.choices import choose
from referee.games.tiny_epic_galaxies.state import HOME, ORBIT, SURFACE, Galaxies, Place, Player
from referee.games.tiny_epic_galaxies.steps import Actor


def free_ships(actor: Actor) -> list[Place]:
    """Where the ships are that may still move."""
    ships = actor.player.ships
    resting = actor.moved if actor.moved in ships else HOME  # a ship that has left its place was sent home
    if actor.moved and resting in ships:
        ships.remove(resting)
    return list(dict.fromkeys(ships))


def movers(actor: Actor, goal: Place, origin: Place | None = None) -> list[Place]:
    """The ships that could fly to `goal`, from `origin` if that is given."""
    if goal in actor.player.away or (goal != HOME and goal.planet not in actor.state.row):
        return []
    ships = [ship for ship in free_ships(actor) if ship.planet != goal.planet]
    if origin:
        return [ship for ship in ships if origin.covers(ship)]
    return [HOME] if HOME in ships else ships


def fly(play: Galaxies, actor: Actor, goal: Place, origin: Place | None) -> Place | None:
    """Returns where the ship has arrived, or None if a correction has left no ship to go."""
    player = actor.player
    if goal != HOME:
        text = f"{goal.planet} is {play.state.whereabouts(goal.planet)}, and ships fly only to planets of the row."
        play.insist(goal.planet in play.state.row, "move", text)
        text = f"{player.name} already has a ship {'on' if goal.part == SURFACE else 'orbiting'} {goal.planet}."
        play.insist(goal not in player.away, "one-ship", text)
    if movers(actor, goal, origin):
        ship = _choose_ship(play, actor, goal, origin)
    else:
        ship = _overrule(play, actor, goal, origin)
    if ship is None:
        return None
    progress = player.orbits[ship.planet] if ship.part == ORBIT else 0
    _leave(player, ship)
    if goal.part == SURFACE:
        player.landed.append(goal.planet)
    elif goal.part == ORBIT:
        player.orbits[goal.planet] = 0
    lost = f", giving up space {progress}" if progress else ""
    play.report(player.name, f"a ship flies from {ship} to {goal}{lost}")
    return goal


def _choose_ship(play: Galaxies, actor: Actor, goal: Place, origin: Place | None) -> Place | None:
    return choose(
        play,
        actor.name,
        f"Which ship goes {'home' if goal == HOME else f'to {goal}'}?",
        "move",
        PLACE,
        lambda: movers(actor, goal, origin),
        lambda place: f"{actor.name} has no ship at {place} that can make this move.",
        means=Place.covers,
    )


def _overrule(play: Galaxies, actor: Actor, goal: Place, origin: Place | None) -> Place:
    """Refuses a move that no ship may make. If that is overruled, returns the ship that makes it."""
    player = actor.player
    ships = [it for it in player.ships if it != goal and (not origin or origin.covers(it))]
    where = f"at {origin}" if origin and origin != goal else "away from home"
    play.insist(ships, "move", f"{player.name} has no ship {where} to make this move.")
    ship = next((it for it in ships if it.planet != goal.planet), ships[0])
    text = f"A ship must change planets: it can't go from {ship} to {goal}."
    play.require(ship.planet != goal.planet, "switch-planets", text)
    play.require(ship in free_ships(actor), "bonus", "The two Moves must be made by different ships.")
    return ship


def _leave(player: Player, ship: Place) -> None:
    if ship.part == SURFACE:
        player.landed.remove(ship.planet)
    elif ship.part == ORBIT:
        del player.orbits[ship.planet]
