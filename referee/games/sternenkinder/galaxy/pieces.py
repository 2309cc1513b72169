"""Civilian ships and fleet markers: placing, equipping and removing them."""

from collections.abc import Iterator

from referee.engine.remembering import remembered
from referee.engine.verbs import Verbs
from referee.english import counted, joined
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.prices import charge, read_out
from referee.games.sternenkinder.bookkeeping.wars import suffer
from referee.games.sternenkinder.data.tables import Amounts
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.sources import technologies
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.fleets.contents import fleet_hexes, unseal
from referee.games.sternenkinder.fleets.holds import built_starbases, may_hide_a_starbase, starbases
from referee.games.sternenkinder.galaxy.control import leave
from referee.games.sternenkinder.model.book import unlockers
from referee.games.sternenkinder.model.offers import At, hex_among, own_piece
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import CHARACTERS, NEUTRAL, PIECE_NAMES, Piece
from referee.games.sternenkinder.model.turns import active, either_side, outside_battle
from referee.games.sternenkinder.model.words import PIECE, PRICE, side_at
from referee.language.slots import Name, Offer, Words

verbs = Verbs()
CHARACTER = Name("character", CHARACTERS)


def piece_of(play: Stern, player: Player, name: str) -> Piece:
    others = f", only {joined(player.named())}" if player.pieces else ""
    play.insist(name in player.pieces, "movement", f"{player.name} has no {PIECE_NAMES[name[0]]} {name}{others}.")
    return player.pieces[name]


def remove(play: Stern, player: Player, name: str, *, to: Player | None = None) -> None:
    """`to` is who destroyed it."""
    piece = player.pieces.pop(name)
    play.say(f"{player.name}'s {PIECE_NAMES[name[0]]} {name} leaves {piece.at}.")
    if "mother seed" in piece.cargo:
        play.state.chart(piece.at).marks.append("mother seed")
        play.instruct(f"The Mother Seed stays in {piece.at}, for any ship with a character to load.")
    if name[0] == "f":
        leave(play, player, piece.at)
        if to and player.name == NEUTRAL:
            fire(play, to, "neutral-fleet")
    elif to:
        suffer(play, player, to)
        fire(play, to, "civilian-kill", Occasion(player))


def surveys(state: State, player: Player, name: str) -> bool:
    """Whether the piece is a research ship, or may stand in for one."""
    pilot = player.pieces[name].surveyor and "regenpfeifer" in player.units
    return name[0] == "r" or (name[0] == "f" and (pilot or has_trait(state, player, "surveying-fleets")))


def surveyors(state: State, player: Player, label: str) -> list[str]:
    return [name for name in player.pieces_at(label, "rf") if surveys(state, player, name)]


def network_level(state: State, player: Player, label: str) -> int:
    """The player's own, an intelligence partner's, or the cult's, which is everyone's."""
    system = state.at(label)
    return max(
        system.cult, *(system.networks.get(it.name, 0) for it in (player, *state.partners(player, "intelligence")))
    )


def hidden_ways(state: State, player: Player) -> list[str]:
    """The networks that serve the Faceless as routes and shipyards."""
    own = [label for label, system in state.charted() if system.cult or system.networks.get(player.name)]
    return own if own and has_trait(state, player, "hidden-ways") else []


def lay_marker(play: Stern, player: Player, label: str, *, apart: bool = False) -> str:
    """A fleet for ships that appear there: one that is there already, unless they keep `apart`."""
    if not apart and (there := player.fleets_at(label)):
        return there[0]
    name = player.free_name("f")
    player.pieces[name] = Piece(label)
    play.instruct(f"Put {player.name}'s fleet {name} on {label}.")
    return name


def hull_of(piece: str, given: int) -> int:
    """A civilian ship has 1. A fleet's is secret, so it must be given."""
    if piece[0] == "f" and not given:
        raise Invalid(f"Only its owner knows the hull of {piece}: put that number at the end.")
    return given if piece[0] == "f" else 1


def require_revealed(play: Stern, label: str, rule: str) -> None:
    play.insist(play.state.has_tile(label), "map", f"There is no tile at {label}.")
    play.require(play.state.at(label).kind != "unknown", rule, f"{label} is still face down.")


def require_neutral_site(play: Stern, label: str) -> None:
    state = play.state
    play.insist(state.has_tile(label), "map", f"There is no tile at {label}.")
    homes = [at for at in (label, *state.neighbors(label)) if state.at(at).kind == "homeworld"]
    text = f"No neutral fleet appears at or next to a homeworld, such as {joined(homes)}: draw another card."
    play.require(not homes or state.neutral.pieces_at(label), "neutral-fleets", text)


@remembered
def production_partners(state: State, player: Player) -> list[Player]:
    """Those whose shipyards and capacity the player may use."""
    kinds = ["defense", "federation"] if has_trait(state, player, "united-fleets") else ["defense"]
    return [it for it in state.others(player.name) if {*kinds} & {*state.contract_kinds(player, it)}]


def shipyards(state: State, player: Player, *, by_rosters: bool = False) -> list[str]:
    """Blockaded ones too. A starbase that only a roster tells of is a secret."""
    owners = (player, *production_partners(state, player))
    sited = ((it, starbases(state, it) if by_rosters else built_starbases(it)) for it in owners)
    bases = [at for it, labels in sited for at in labels if f"starbase in {at}" not in it.this_round.used]
    planets = [
        label
        for owner in owners
        for label, planet in state.planets(owner).items()
        if planet.kind == "homeworld" or (planet.levels("capacity") and "new shipyard" not in planet.this_round)
    ]
    return list(dict.fromkeys([*planets, *bases, *hidden_ways(state, player)]))


def possible_shipyards(state: State, player: Player) -> list[str]:
    """For offers: with the hexes where a roster may hold a starbase."""
    hidden = (label for it in (player, *production_partners(state, player)) for label in may_hide_a_starbase(it))
    return list(dict.fromkeys([*shipyards(state, player), *hidden]))


def is_shipyard(play: Stern, player: Player, label: str) -> bool:
    state = play.state
    if label in shipyards(state, player) or label not in possible_shipyards(state, player):
        return label in shipyards(state, player)
    unseal(play, *(it.name for it in (player, *production_partners(state, player))))
    return label in shipyards(state, player, by_rosters=True)


def _new_fleets(state: State) -> Iterator[str]:
    player = active(state)
    if player.units and len(player.named("f")) < len(player.units):
        yield from (f"fleet {player.free_name('f')} {label}" for label in shipyards(state, player))


def _free_markers(at: At) -> list[Offer]:
    first = side_at(at).free_name("f")
    return [first, Words("a marker that is not in use", first, most_words=1)]


def _mustering_places(at: At) -> list[str]:
    side = side_at(at)
    if side.name == NEUTRAL:
        return at.state.tiles
    return [*possible_shipyards(at.state, side), *fleet_hexes(side), *at.state.planets(side)]


@verbs.add(
    "fleet PIECE HEX [army]",
    "lays a new marker, at your shipyard or with another of your fleets; an `army` on any planet of yours",
    example="fleet f1 5.1",
    candidates=_new_fleets,
    needs="map",
    piece=PIECE.offering(_free_markers),
    hex=hex_among(_mustering_places),
)
def fleet(play: Stern, piece: str, hex: str, army: bool = False) -> None:
    player = either_side(play)
    play.insist(piece[0] == "f", "fleets", f"A fleet marker is named like f1, and {piece} is a civilian ship.")
    play.insist(piece not in player.pieces, "fleets", f"{piece} is in use; {player.free_name('f')} is free.")
    play.insist(play.state.has_tile(hex), "map", f"There is no tile at {hex}.")
    parents, at_yard = player.pieces_at(hex, "f"), player.name == NEUTRAL or hex in shipyards(play.state, player)
    if player.name == NEUTRAL:
        play.insist(not army, "armies", "The neutrals have no armies.")
        require_neutral_site(play, hex)
    garrison = army and play.state.at(hex).owner == player.name
    text = f"{player.name} has neither a {'planet' if army else 'shipyard'} nor a fleet in {hex}."
    play.require(parents or at_yard or garrison, "fleets", text)
    moved = bool(parents) and not at_yard and all(player.pieces[name].moved for name in parents)
    retreated = 0 if at_yard else min((player.pieces[name].retreated for name in parents), default=0)
    player.pieces[piece] = Piece(hex, moved=moved, army=army, retreated=retreated)
    play.say(f"{player.name}'s {'army' if army else 'fleet'} {piece} is in {hex}.")
    play.instruct(f"Note its {'units' if army else 'ships'} on your fleet sheet.")
    if player.units and player.name != NEUTRAL:
        play.say(f"{player.name} has {counted(player.units)}.")


@verbs.add("drop PIECE", "takes a fleet marker off the map", piece=own_piece("f"))
def drop(play: Stern, piece: str) -> None:
    player = either_side(play)
    piece_of(play, player, piece)
    play.require(piece[0] == "f", "fleets", f"Only fleet markers are dropped. `lose {piece}` removes a ship.")
    remove(play, player, piece)


@verbs.add(
    "equip PIECE CHARACTER [for PRICE]",
    "puts an agent, diplomat or police on a research ship; the price is remembered",
    example="equip r1 agent for 2 awe",
    piece=own_piece("r"),
    character=CHARACTER,
    price=PRICE,
)
def equip(play: Stern, piece: str, character: str, price: Amounts | None = None) -> None:
    player = outside_battle(play)
    ship = piece_of(play, player, piece)
    play.require(piece[0] == "r", "equip", "Only research ships carry a character.")
    play.require(play.state.options.mode != "war", "war-mode", "War mode has no characters.")
    play.insist(ship.character != character, "equip", f"{piece} already carries one.")
    keys = unlockers(play.state, [character])
    researched = not keys or not {*keys}.isdisjoint(technologies(play.state, player))
    play.require(researched, "unlocks", f"That needs the technology {joined(keys, 'or')}, which {player.name} lacks.")
    price = read_out(play, f"equip {character}", price)
    charge(play, player, f"The {character}", "equip", instead=price)
    ship.character = character
    play.say(f"{player.name}'s {piece} is now {'an' if character == 'agent' else 'a'} {character} ship.")
