"""A player's units: gaining and losing them."""

from collections import Counter
from contextlib import AbstractContextManager, nullcontext

from referee.engine.play import change
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import counted
from referee.games.sternenkinder.bookkeeping.income import CIVILIANS
from referee.games.sternenkinder.bookkeeping.points import award, scoring
from referee.games.sternenkinder.data.tables import DEFENSES, SEELE_SHIPS
from referee.games.sternenkinder.data.units import SIZES, Unit, units
from referee.games.sternenkinder.effects.consequences import consequences
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire, fire_for_all
from referee.games.sternenkinder.effects.holdings import flagship, is_pirate, is_warship, ship_class
from referee.games.sternenkinder.effects.sources import open_objectives, technologies
from referee.games.sternenkinder.effects.standing import card_terms
from referee.games.sternenkinder.galaxy.pieces import piece_of, remove
from referee.games.sternenkinder.model.offers import OTHER_SIDE, OWN_UNITS, own_piece
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL, Piece
from referee.games.sternenkinder.model.turns import either_side
from referee.language.names import slug
from referee.reply import Term

verbs = Verbs()
TITANS = ("titan", "invictus")
MOST_FLEETS = 9
ARMADA = "invincible armada"
BATTLESUITS = "flut-battlesuits"
PIECE_LETTERS = {unit: letter for letter, unit in CIVILIANS.items()}


def fleet_limit(state: State, player: Player) -> Sum:
    """In easy combat."""
    found = card_terms(state, player, "fleets")
    if "advanced construction" in technologies(state, player):
        found.append(Term("advanced construction doubles it", Sum(found).total, "easy-fleets"))
    if (excess := Sum(found).total - MOST_FLEETS) > 0:
        found.append(Term(f"{MOST_FLEETS} at most", -excess, "easy-fleets"))
    return Sum(found)


def for_sale(unit: Unit) -> bool:
    built = unit.id in map(slug, DEFENSES)
    return bool(unit.cost) and not built and (unit.kind in ("hull", "standard", "ground") or unit.id == "fleet")


def unit_by_id(name: str) -> Unit:
    return units()[name]


def deliver(play: Stern, player: Player, names: list[str], label: str) -> None:
    for name in names:
        if name in PIECE_LETTERS:
            piece = player.free_name(PIECE_LETTERS[name])
            player.pieces[piece] = Piece(label)
            if play.state.has_map:
                play.instruct(f"Put {player.name}'s {piece} on {label}.")
    add_units(play, player, [name for name in names if name not in PIECE_LETTERS])
    if play.state.has_map and any(map(is_warship, names)) and not player.named("f"):
        play.instruct(f"Warships fly under a marker: `{player.name}: fleet f1 {label}` lays one.")


def add_units(play: Stern, player: Player, names: list[str], *, placed: bool = True) -> None:
    """Every military unit that is gained in play comes through here. One that only changes sides is not `placed`."""
    with _scoring_pirates(play, names):
        player.units += names
    note_classes(play, player)
    if placed:
        for _ in filter(is_pirate, names):
            fire_for_all(play, "pirate")


def _scoring_pirates(play: Stern, names: list[str]) -> AbstractContextManager[None]:
    """Of all units, only pirates are worth points while they live."""
    return scoring(play) if any(map(is_pirate, names)) else nullcontext()


def note_classes(play: Stern, player: Player) -> None:
    """The Invincible Armada has an eye for each class that the player has ever owned."""
    owned = {ship_class(player, unit) for unit in player.units if is_warship(unit)}
    new = [size for size in SIZES if size in owned and size not in player.classes]
    player.classes += new
    if player.name != NEUTRAL and ARMADA in open_objectives(play.state, player):
        had = player.eyes.get(ARMADA, 0)
        if (has := max(min(len(SIZES), had + len(new)), len(player.classes))) > had:
            player.eyes[ARMADA] = has
            play.report(f"{player.name} ({ARMADA})", change("eyes", had, has))


def list_price(unit_id: str) -> int:
    """What a unit costs, or else the basic hull that it is built on."""
    unit = unit_by_id(unit_id)
    hull = units().get("fleet" if unit.kind == "easy" else unit_id.rpartition("-")[2], unit)
    return unit.cost or hull.cost or 0


def own_units(player: Player) -> list[str]:
    """Without mercenaries."""
    own = Counter(player.units) - Counter(it.unit for it in player.hired)
    return [unit for unit in own.elements() if unit not in (*SEELE_SHIPS, "mercenary")]


def take_units(play: Stern, player: Player, names: list[str], *, own: bool = False) -> None:
    """Of several alike, a mercenary goes first, unless they are to be the player's `own`."""
    lacking = counted((Counter(names) - Counter(player.units)).elements(), "")
    play.insist(not lacking, "buying-units", f"{player.name} lacks {lacking}, and has {counted(player.units)}.")
    for name in names:
        player.units.remove(name)
        if not own and (hire := next((it for it in player.hired if it.unit == name), None)):
            player.hired.remove(hire)
    forget_lost_units(player)


def forget_lost_units(player: Player) -> None:
    """Forgets mercenaries and a flagship that are no longer among the units."""
    left, hired, player.hired = list(player.units), player.hired, []
    for hire in (it for it in hired if it.unit in left):
        left.remove(hire.unit)
        player.hired.append(hire)
    if player.named_for.get("flagship") not in player.units:
        player.named_for.pop("flagship", None)


def destroy_units(play: Stern, player: Player, names: list[str], by: Player | None, *, flag: bool = False) -> None:
    """Every loss of a military unit comes through here. With `flag`, the flagship is among them."""
    lead = flagship(player)
    with _scoring_pirates(play, names):
        take_units(play, player, names)
        if names:
            play.say(f"{player.name} loses {counted(names)}.")
    victor = by if by and by.name != NEUTRAL else None
    if lead and (flag or lead not in player.units):
        player.named_for.pop("flagship", None)
        if victor and (flag or not play.state.easy):  # nothing else tells one fleet from another
            award(play, victor, 1, f"destroyed {player.name}'s flagship", "flagship")
    if victor:
        for name in names:
            if name in TITANS:
                award(play, victor, 1, f"destroyed {player.name}'s {name}", "victory-points")
            fire(play, victor, "kill", Occasion(player))
    if special := [
        name for name in names if unit_by_id(name).kind in ("unique", "neutral", "easy") and name != "fleet"
    ]:
        consequences(play).units_lost(play, player, special, by)


def _loser(play: Stern, enemy: Player | None) -> Player:
    player = either_side(play)
    play.insist(enemy is not player, "war-weariness", "`to` names another player.")
    return player


@verbs.add("lose flagship [to ENEMY]", "your flagship is destroyed", enemy=OTHER_SIDE)
def lose_flagship(play: Stern, enemy: Player | None = None) -> None:
    player = _loser(play, enemy)
    play.insist(flagship(player), "flagship", f"{player.name} has no flagship.")
    destroy_units(play, player, [flagship(player)], enemy, flag=True)


@verbs.add("lose PIECE [to ENEMY]", "removes a civilian ship or a fleet marker", piece=own_piece(), enemy=OTHER_SIDE)
def lose_piece(play: Stern, piece: str, enemy: Player | None = None) -> None:
    player = _loser(play, enemy)
    piece_of(play, player, piece)
    remove(play, player, piece, to=enemy)


@verbs.add("lose UNITS [to ENEMY]", "losses outside a refereed battle", units=OWN_UNITS, enemy=OTHER_SIDE)
def lose_units(play: Stern, units: list[str], enemy: Player | None = None) -> None:
    player = _loser(play, enemy)
    play.insist(PIECE_LETTERS.keys().isdisjoint(units), "buying-units", "Name a civilian ship as a piece: `lose r1`.")
    destroy_units(play, player, units, enemy)
