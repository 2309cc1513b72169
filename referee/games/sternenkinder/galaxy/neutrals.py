"""The neutral fleets on the map: placing them, who controls them, and what their arrival sets off."""

from collections.abc import Collection

from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import counted, joined
from referee.games.sternenkinder.bookkeeping.points import points
from referee.games.sternenkinder.data.tables import PIRATE_BASES
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.effects.consequences import consequences
from referee.games.sternenkinder.fleets.neutrals import band_of, bands_among, crew, neutral_ships
from referee.games.sternenkinder.galaxy.control import begin_blockade
from referee.games.sternenkinder.galaxy.pieces import require_neutral_site
from referee.games.sternenkinder.galaxy.strength import hostile_neutrals
from referee.games.sternenkinder.model.offers import At, hex_among, unit_among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL, Piece
from referee.games.sternenkinder.model.turns import either_side
from referee.games.sternenkinder.model.words import PIECE
from referee.language.slots import ListOf

verbs = Verbs(needs="map")


def stewards(state: State, besides: Collection[str] = ()) -> list[str]:
    """Who controls the neutral fleets: those with the fewest points. A tie is settled by lot."""
    scores = {it.name: points(state, it).total for it in state.survivors if it.name not in besides}
    return [name for name, score in scores.items() if score == min(scores.values())]


def steward(play: Stern, besides: Collection[str]) -> str:
    """For one battle, in which those `besides` fight against them."""
    names = stewards(play.state, besides) or list(besides)
    if len(names) == 1:
        return names[0]
    (lot,) = play.roll(1, len(names))
    play.rolled.append(str(lot))
    play.say(f"{joined(names)} tie for the fewest points, and the lot falls on {names[lot - 1]}.")
    return names[lot - 1]


def is_ambush(state: State, label: str) -> bool:
    """Whether a neutral fleet and a player have run into each other there this round, and so fight at once."""
    return f"ambush in {label}" in state.this_round


def meet(play: Stern, label: str, players: Collection[Player]) -> None:
    """After one of the two has arrived."""
    state = play.state
    for player in players:
        if player.pieces_at(label) and hostile_neutrals(state, player, label):
            if not is_ambush(state, label):
                state.this_round.append(f"ambush in {label}")
            fight = f"`{player.name}: engage neutral {label}` fights it now, or in the battle phase"
            helpless = f"`{player.name}: lose PIECE to neutral` enters any civilian ship that it destroys"
            play.instruct(f"A neutral fleet attacks in {label}: {fight if player.fleets_at(label) else helpless}.")


def arrive(play: Stern, name: str) -> None:
    """A neutral fleet attacks whoever is there, and the cult's blockades at once."""
    state = play.state
    if fleet := state.neutral.pieces.get(name):
        if band_of(state, fleet) == "cult" and not state.at(fleet.at).blockade:
            begin_blockade(play, state.neutral, fleet.at, "as the cult does at once")
        meet(play, fleet.at, state.survivors)


def lift_empty_blockades(play: Stern) -> None:
    """Of neutral fleets that are gone, or have lost all their ships."""
    state = play.state
    for label, system in state.systems.items():
        if system.blockade == NEUTRAL:
            fleets = state.neutral.pieces_at(label)
            if all(state.neutral.pieces[name].ships for name in fleets) and not neutral_ships(state, fleets):
                system.blockade = None
                play.say(f"The blockade of {label} is over.")


def on_cards(state: State) -> list[str]:
    """The ships that an event card can bring."""
    kind = "easy" if state.easy else "neutral"
    return [it.id for it in units().values() if it.kind == kind and bands_among([it.id]) not in ([], ["kosme"])]


def _of_one_band(at: At) -> list[str]:
    return [unit for unit in on_cards(at.state) if len(bands_among([unit, *at.items])) == 1]


@verbs.add(
    "fleet PIECE HEX with SHIPS",
    "places the neutral fleet that a card shows",
    example="neutral: fleet f1 3.3 with 2 pirate corvette",
    sent_by=Sender.TABLE,
    piece=PIECE.offering(lambda at: [at.state.neutral.free_name("f")]),
    hex=hex_among(lambda at: [label for label, it in at.state.charted() if it.kind != "unknown"]),
    ships=ListOf(unit_among(_of_one_band)),
)
def place(play: Stern, piece: str, hex: str, ships: list[str]) -> None:
    state, neutral, rule = play.state, play.state.neutral, "neutral-fleets"
    either_side(play)
    known = on_cards(state)
    own = "A player's fleet is only a marker: leave out `with` and the ships."
    play.insist({*ships} <= {*known}, rule, f"{own} A neutral fleet holds {joined(known, 'or')}.")
    free = f"Name it like a fleet that the neutrals don't have yet: {neutral.free_name('f')}."
    play.insist(piece[0] == "f" and piece not in neutral.pieces, rule, free)
    play.require(len(bands_among(ships)) == 1, rule, "Pirates, GAV and cult don't mix in one fleet.")
    require_neutral_site(play, hex)
    neutral.pieces[piece] = Piece(hex, band="pirate base" if {*ships} & {*PIRATE_BASES} else bands_among(ships)[0])
    crew(state, piece, ships)
    consequences(play).neutrals_placed(play, ships)
    play.instruct(f"Put the neutral fleet {piece} on {hex}, with {counted(ships)}.")
    play.say(f"The fewest points control it: {joined(stewards(state), 'or')}.")
    arrive(play, piece)
