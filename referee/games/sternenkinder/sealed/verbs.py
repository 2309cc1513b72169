"""The aids' verbs and paths. What carries each one out is imported when it is first called."""

from collections.abc import Callable, Iterator
from importlib import import_module
from typing import Any

from msgspec.structs import replace

from referee.engine.option_paths import option_paths
from referee.engine.paths import Paths
from referee.engine.state import PLAYER
from referee.engine.verbs import Verb, Verbs
from referee.games.sternenkinder.battles.state import ongoing
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.model.options import Options
from referee.games.sternenkinder.model.state import State, Stern
from referee.games.sternenkinder.model.turns import in_game
from referee.games.sternenkinder.model.words import ANY_NAME, CARD, PIECE, RESOURCE, UNITS
from referee.language.names import fitting
from referee.language.slots import ListOf, Slot

leading, verbs = Verbs(), Verbs()  # before the game's own forms of the same word, and after them
BIDDERS = ListOf(PLAYER, counts=False)


def _later(place: str) -> Callable[..., Any]:
    """`module.function`, of this package."""
    module, name = place.rsplit(".", 1)
    return lambda *given, **named: getattr(import_module(f"referee.games.sternenkinder.{module}"), name)(
        *given, **named
    )


class _Later(Slot[Any]):
    def __init__(self, place: str) -> None:
        self.reader = _later(place)

    def read(self, text: str, state: Any) -> Any:
        return self.reader(text, state)


class _Fleet(Slot[str]):
    def read(self, text: str, state: Any) -> str:
        return PIECE.read(text, state)

    def completions(self, start: str, state: Any) -> list[str]:
        return fitting(start, dict.fromkeys(name for player in state.players for name in player.named("f")))


def _on_the_galaxy(state: State) -> bool:
    return in_game(state) and not ongoing(state)


def _with_rosters(state: State) -> bool:
    return in_game(state) and state.options.rosters


def _unrostered(state: State) -> Iterator[str]:
    for player in state.players if state.options.rosters else ():
        yield from (f"{player.name}: roster {name}" for name in player.named("f") if not player.pieces[name].roster)


leading.add(
    "define BLUEPRINT",
    "NAME = UNIT with ITEMS [speed N]: names a design, for use wherever a unit is named",
    "aside",
    example="define hunter = cruiser with 2 torpedo and shield 1",
    when=lambda _: True,
    blueprint=_Later("fleets.designs.read_definition"),
)(_later("fleets.designs.define"))
verbs.add(
    "define NAME",
    "asks what a card does, one field at a time",
    "aside",
    example="define rich vein",
    when=in_game,
    name=ANY_NAME,
)(_later("cards.interview.define"))
verbs.add("tech", "asks for the technology's name and price", when=_on_the_galaxy)(_later("cards.interview.tech"))
verbs.add("move PIECE", "asks where to", when=_on_the_galaxy, example="move r1", piece=PIECE)(
    _later("cards.interview.move")
)

verbs.add(
    "seal vote",
    "each player types a hand unseen, and the ballot is counted",
    candidates=lambda state: ["seal vote"] * bool(state.proposal),
    when=in_game,
)(_later("sealed.entries.vote"))
verbs.add(
    "seal bids [BIDDERS] for NAME [in RESOURCE]",
    "a black market auction in which each player, or each one named, types a bid unseen",
    example="seal bids for odd relic in research",
    when=in_game,
    bidders=BIDDERS,
    name=CARD,
    resource=RESOURCE,
)(_later("sealed.entries.auction"))
verbs.add(
    "seal bids BIDDERS",
    "takes secret bids, such as an arrest's, reveals them together, and offers to settle an auction",
    "aside",
    example="seal bids ann, bob",
    when=in_game,
    bidders=BIDDERS,
)(_later("sealed.entries.bids"))

verbs.add(
    "roster PIECE [SHIPS]",
    "says in secret which units a fleet holds; without SHIPS it asks, masked",
    example="roster f1 2 k1, apex",
    candidates=_unrostered,
    when=in_game,
    piece=PIECE,
    ships=_Later("fleets.designs.read_roster"),
)(_later("rosters.entering.enter"))
verbs.add(
    "control HEX", "who controls a system, by the rosters", "aside", example="control 1.1", when=_with_rosters, hex=HEX
)(_later("rosters.entering.control"))
verbs.add("blockade HEX", "blockades a system, by the rosters", example="blockade 3.1", when=_with_rosters, hex=HEX)(
    _later("rosters.entering.blockade")
)
verbs.add(
    "lose UNITS from PIECE [to ENEMY]",
    "losses from one fleet's roster",
    example="lose k1 from f1",
    when=lambda state: _with_rosters(state) and not ongoing(state),
    units=UNITS,
    piece=PIECE,
    enemy=PLAYER,
)(_later("rosters.losses.lose"))

paths = Paths(piece=_Fleet())
paths.value(
    "PLAYER.PIECE.roster", "a fleet's units", "rosters", _later("rosters.entering.listed"), secret=lambda _: True
)
paths.value(
    "PLAYER.PIECE.speed", "its slowest ship's", "fleet-speed", _later("rosters.entering.speed"), secret=lambda _: True
)
paths.setter("PLAYER.PIECE.roster", _Later("fleets.designs.read_roster"))(_later("rosters.entering.correct"))
options = option_paths(Options, {"rosters": "rosters"})

# The game's verbs that rosters bear on. Each of these is given the play, the game's own rule and its arguments.
_MINDING = {
    "move PIECE HEXES": "rosters.entering.move",
    "engage DEFENDER": "campaign.mustering.engage",
    "place UNIT": "campaign.mustering.place",
    "bombard HEX": "campaign.mustering.bombard",
}


def ending_reactions(verb: Verb) -> Verb:
    """Like the game's own, an aid's action ends the time for reactions."""

    def run(play: Stern, **arguments: Any) -> None:
        play.state.last_line = None
        verb.run(play, **arguments)

    return replace(verb, run=run) if verb.kind == "action" else verb


def minding_rosters(verb: Verb) -> Verb:
    place = next((place for start, place in _MINDING.items() if verb.usage.startswith(start)), "")

    def run(play: Stern, **arguments: Any) -> None:
        if _with_rosters(play.state):
            _later(place)(play, verb.run, **arguments)
        else:
            verb.run(play, **arguments)

    return replace(verb, run=run) if place else verb
