"""What tiles do to ships: asteroids, mines, wrecks and the black hole."""

from referee.english import joined, plural
from referee.games.sternenkinder.battles import board
from referee.games.sternenkinder.battles.rounds import decided
from referee.games.sternenkinder.battles.state import Battle, Combatant
from referee.games.sternenkinder.battles.umpire import Umpire
from referee.games.sternenkinder.battles.volley import defend, inflict

DEBRIS_HITS = {"SS": 1, "SupS": 2, "MS": 3, "CS": 4, "MC": 6}
MINE_DAMAGE = {"SS": 0, "SupS": 2, "MS": 3, "CS": 4, "MC": 5}


def enter(umpire: Umpire, battle: Battle, ship: Combatant) -> None:
    """The tile of a hex that the ship has flown into."""
    tile = battle.tiles.get(ship.at)
    if tile == "mine":
        del battle.tiles[ship.at]
        umpire.instruct(f"{ship.id} sets off the mine at {ship.at}. Remove the tile.")
        inflict(umpire, battle, ship, "p" * MINE_DAMAGE[ship.design.size])
    elif tile in ("asteroid", "wreck") and not ship.has("small"):
        _pelt(umpire, battle, ship)
    leave_wrecks(umpire, battle)


def _pelt(umpire: Umpire, battle: Battle, ship: Combatant) -> None:
    if ship.status == "active":
        hits = DEBRIS_HITS[ship.design.size]
        umpire.say(f"The {battle.tiles.get(ship.at, 'wreck')} at {ship.at} scores {plural(hits, 'hit')} on {ship}.")
        inflict(umpire, battle, ship, "p" * defend(umpire, battle, ship, hits))


def leave_wrecks(umpire: Umpire, battle: Battle) -> None:
    """For each ship that has just been removed, and for those that its wrecks destroy in turn."""
    while battle.fallen and not (battle.stage == "combat" and decided(battle)):
        ship = battle.unit(battle.fallen.pop(0))
        spots = [ship.at] if ship.design.size in ("MS", "CS", "MC") else []
        near = [at for at in board.around(battle, ship.at) if at not in battle.tiles]
        if ship.design.size == "MC":
            spots += near
        elif ship.design.size == "CS":
            spots += filter(None, [umpire.wreck_hex(battle.enemy(ship.role), near)])
        if spots := [at for at in spots if at not in battle.tiles]:
            battle.tiles |= dict.fromkeys(spots, "wreck")
            umpire.instruct(f"Lay a wreck on {joined(spots)}.")
        for unit in [unit for unit in battle.units if unit.at in spots]:
            _pelt(umpire, battle, unit)


def pull(umpire: Umpire, battle: Battle) -> None:
    """The black hole draws every unit one hex in, the nearest first. What it swallows leaves no wreck."""
    hole = board.black_hole(battle)
    if hole is None:
        return
    for unit in sorted((unit for unit in battle.units if unit.present), key=lambda unit: board.apart(unit.at, hole)):
        nearer = (at for at in board.around(battle, unit.at) if board.apart(at, hole) < board.apart(unit.at, hole))
        free = next((at for at in nearer if not board.occupants(battle, at)), None)
        if free == hole:
            unit.status, unit.shield, unit.armor, unit.hull = "destroyed", 0, 0, 0
            umpire.instruct(f"{unit} is pulled into the black hole, and destroyed.")
        elif free:
            umpire.instruct(f"The black hole pulls {unit.id} from {unit.at} to {free}.")
            unit.at = free
