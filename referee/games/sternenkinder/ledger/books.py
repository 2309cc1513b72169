"""The state of a ledger: the game's own, with nothing of the galaxy but the planets."""

from referee.engine.restoring import insist_saved
from referee.games.sternenkinder.data.geometry import LAST_LABELLED_RING, order, ring
from referee.games.sternenkinder.data.tables import RESOURCES
from referee.games.sternenkinder.galaxy.setup import homeworld
from referee.games.sternenkinder.model.options import Options
from referee.games.sternenkinder.model.records import Turn
from referee.games.sternenkinder.model.state import Phase, Player, State
from referee.games.sternenkinder.model.systems import Piece

PHASES: tuple[Phase, ...] = ("politics", "economy")
FIRST_RING = 3  # the first with labels enough for an empire


class Books(State, kw_only=True):
    """The planets keep labels of a hex's form, a ring for each player, but these are only numbers."""

    @property
    def has_map(self) -> bool:
        return False

    @property
    def rings(self) -> int:
        return LAST_LABELLED_RING

    @property
    def tiles(self) -> list[str]:
        return [label for label, _ in self.charted()]

    def has_tile(self, label: str) -> bool:
        return label in self.systems

    def neighbors(self, label: str) -> list[str]:
        """A colony's route stands for the whole chain, so it lies beside its homeworld."""
        planet = self.at(label)
        home = self.player(planet.owner).home if planet.owner else label
        return [home] if planet.route and home != label else []


def free_label(state: State, player: Player) -> str | None:
    rings = (order(player.home)[0], LAST_LABELLED_RING)
    return next((label for number in rings for label in ring(number) if label not in state.systems), None)


def open_books(names: list[str], options: Options) -> Books:
    books = Books(players=[], options=options, first=names[0], turn=Turn(names[0]), circles=[list(names)])
    for number, name in enumerate(names, FIRST_RING):
        home, accounts = f"{number}.1", dict.fromkeys(RESOURCES, options.start_account)
        books.players.append(Player(name, home, accounts, pieces={"r1": Piece(home)}))
        books.systems[home] = homeworld(name)
    return books


def check_saved(state: State) -> None:
    """A ledger's save holds nothing that only a whole game can have."""
    options = state.options
    plain = (options.skirmish, options.turns, options.map, options.teams) == ("no", "free", "full", False)
    insist_saved(plain and not options.rosters, "options", "a ledger has free turns, and no option of the map")
    insist_saved(state.phase in PHASES, "phase", f'a ledger has no phase "{state.phase}"')
    insist_saved(
        not (state.battle or state.engagement or state.turn.passed), "battle", "a ledger has no battles or turns"
    )
