"""Civilian ships and fleet markers: placing, equipping and removing them."""

from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.games.sternenkinder.economy.prices import charge, read_out
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.galaxy.control import leave
from referee.games.sternenkinder.galaxy.geometry import HEX
from referee.games.sternenkinder.politics.war import suffer
from referee.games.sternenkinder.rounds.turns import active, outside_battle
from referee.games.sternenkinder.state import CHARACTERS, PIECE_NAMES, Piece, Player, State, Stern
from referee.games.sternenkinder.tables import Amounts
from referee.games.sternenkinder.words import AMOUNTS, PIECE
from referee.language.slots import Name
from referee.views import joined

verbs = Verbs()
CHARACTER = Name("character", CHARACTERS)


def piece_of(play: Stern, player: Player, name: str) -> Piece:
    others = f", only {joined(player.named())}" if player.pieces else ""
    play.insist(name in player.pieces, "movement", f"{player.name} has no {PIECE_NAMES[name[0]]} {name}{others}.")
    return player.pieces[name]


def remove(play: Stern, player: Player, name: str, *, to: Player | None = None) -> None:
    """`to` is who destroyed it."""
    label = player.pieces.pop(name).at
    play.say(f"{player.name}'s {PIECE_NAMES[name[0]]} {name} leaves {label}.")
    if name[0] == "f":
        leave(play, player, label)
    elif to:
        suffer(play, player, to)


def production_partners(state: State, player: Player) -> list[Player]:
    """Those whose shipyards and capacity the player may use."""
    kinds = ["defense", *["federation"] * has_trait(state, player, "united-fleets")]
    return [it for it in state.others(player.name) if {*kinds} & {*state.contract_kinds(player, it)}]


def shipyards(state: State, player: Player) -> list[str]:
    """Blockaded ones too."""
    return [
        label
        for owner in (player, *production_partners(state, player))
        for label, planet in state.planets(owner).items()
        if planet.kind == "homeworld" or (planet.levels("capacity") and "new shipyard" not in planet.this_round)
    ]


def _new_fleets(state: State) -> Iterator[str]:
    player = active(state)
    if player.units and len(player.named("f")) < len(player.units):
        yield from (f"fleet {player.free_name('f')} {label}" for label in shipyards(state, player))


@verbs.add(
    "fleet PIECE HEX",
    "lays a new fleet marker, at your shipyard or with another of your fleets",
    example="fleet f1 5.1",
    candidates=_new_fleets,
    piece=PIECE,
    hex=HEX,
)
def fleet(play: Stern, piece: str, hex: str) -> None:
    player = outside_battle(play)
    play.insist(piece[0] == "f", "fleets", f"A fleet marker is named like f1, and {piece} is a civilian ship.")
    play.insist(piece not in player.pieces, "fleets", f"{piece} is in use; {player.free_name('f')} is free.")
    play.insist(play.state.has_tile(hex), "map", f"There is no tile at {hex}.")
    parents, at_yard = player.pieces_at(hex, "f"), hex in shipyards(play.state, player)
    play.require(parents or at_yard, "fleets", f"{player.name} has neither a shipyard nor a fleet in {hex}.")
    moved = bool(parents) and not at_yard and all(player.pieces[name].moved for name in parents)
    player.pieces[piece] = Piece(hex, moved=moved)
    play.say(f"{player.name}'s fleet {piece} is in {hex}.")
    play.instruct("Note its ships on your fleet sheet.")


@verbs.add("drop PIECE", "takes a fleet marker off the map", piece=PIECE)
def drop(play: Stern, piece: str) -> None:
    player = outside_battle(play)
    piece_of(play, player, piece)
    play.require(piece[0] == "f", "fleets", f"Only fleet markers are dropped. `lose {piece}` removes a ship.")
    remove(play, player, piece)


@verbs.add(
    "equip PIECE CHARACTER [for PRICE]",
    "puts an agent, diplomat or police on a research ship; the price is remembered",
    example="equip r1 agent for 2 awe",
    piece=PIECE,
    character=CHARACTER,
    price=AMOUNTS,
)
def equip(play: Stern, piece: str, character: str, price: Amounts | None = None) -> None:
    player = outside_battle(play)
    ship = piece_of(play, player, piece)
    play.require(piece[0] == "r", "equip", "Only research ships carry a character.")
    play.require(play.state.options.mode != "war", "war-mode", "War mode has no characters.")
    play.insist(ship.character != character, "equip", f"{piece} already carries one.")
    price = read_out(play, f"equip {character}", price, f"equip {piece} {character} for 2 awe")
    charge(play, player, f"The {character}", "equip", instead=price)
    ship.character = character
    play.say(f"{player.name}'s {piece} is now {'an' if character == 'agent' else 'a'} {character} ship.")
