"""What the neutral fleets are and hold. Unlike a player's, that is no secret."""

from collections import Counter
from collections.abc import Collection, Iterable

from referee.games.sternenkinder.data.tables import PIRATE_BASES
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.systems import Band, Piece

BANDS: tuple[Band, ...] = ("pirates", "gav", "cult", "kosme")
SPARED = {
    "gav": "enterprise",
    "pirates": "clan",
    "pirate base": "clan",
}  # the special government that each leaves alone


def bands_among(units: Collection[str]) -> list[Band]:
    return [band for band in BANDS if any(unit.startswith(band.removesuffix("s")) for unit in units)]


def band_of(state: State, fleet: Piece) -> Band:
    """What a neutral fleet is. Unless that has been said, it goes by the neutral units, and then by pirates."""
    found = bands_among(state.neutral.units)
    based = len(state.neutral.pieces) == 1 and any(unit in PIRATE_BASES for unit in state.neutral.units)
    return fleet.band or ("pirate base" if based else found[0] if found else "pirates")


def neutral_ships(state: State, fleets: Iterable[str]) -> list[str]:
    """Those named for the fleets, as far as they live. The others may be in any fleet of their kind that names none."""
    neutral, fleets = state.neutral, list(fleets)
    left, found = Counter(neutral.units), Counter[str]()
    for name in neutral.named():
        held = Counter(neutral.pieces[name].ships) & left
        left -= held
        found += held if name in fleets else Counter()
    unlisted = [neutral.pieces[name] for name in fleets if not neutral.pieces[name].ships or len(neutral.pieces) == 1]
    strays = (unit for unit in left.elements() if any(_may_hold(fleet, unit) for fleet in unlisted))
    return [*found.elements(), *strays]


def _may_hold(fleet: Piece, unit: str) -> bool:
    return fleet.band is None or bands_among([unit]) in ([], bands_among([fleet.band]))


def crew(state: State, name: str, ships: list[str]) -> None:
    """Names the fleet of ships that are about to join the neutral units."""
    fleet = state.neutral.pieces[name]
    fleet.ships = [*(neutral_ships(state, [name]) if fleet.ships else ()), *ships]
