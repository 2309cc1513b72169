"""Buying and losing units."""

from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext

from referee.engine.play import change
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import counted
from referee.games.sternenkinder.bookkeeping.income import CIVILIANS, paid_in, unit_things
from referee.games.sternenkinder.bookkeeping.points import award, scoring
from referee.games.sternenkinder.bookkeeping.prices import Bill, pay, use_capacity
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.data.tables import DEFENSES, SEELE_SHIPS, Amounts
from referee.games.sternenkinder.data.units import SIZES, Unit, units
from referee.games.sternenkinder.economy.buildings import BUILT
from referee.games.sternenkinder.effects.consequences import consequences
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire, fire_for_all
from referee.games.sternenkinder.effects.holdings import STARBASES, flagship, is_pirate, is_warship, ship_class
from referee.games.sternenkinder.effects.sources import effects_of, open_objectives, technologies
from referee.games.sternenkinder.effects.standing import card_terms, has_trait, total
from referee.games.sternenkinder.effects.vocabulary import FITTINGS
from referee.games.sternenkinder.galaxy.pieces import piece_of, production_partners, remove, shipyards
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL, Piece
from referee.games.sternenkinder.model.turns import action, active, either_side
from referee.games.sternenkinder.model.words import PIECE, PRICE, SIDE, UNITS
from referee.language.names import slug
from referee.language.slots import Number
from referee.reply import Term

verbs = Verbs()
TITANS = ("titan", "invictus")
MOST_FLEETS = 9
ARMADA = "invincible armada"
BATTLESUITS = "flut-battlesuits"
SMALL = "small unit"  # in `this_round.used`, once for each bought
_PIECE_LETTERS = {unit: letter for letter, unit in CIVILIANS.items()}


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


def _bill(state: State, player: Player, unit: Unit) -> tuple[Bill, str]:
    """One unit's price, and which capacity it needs. Notes a small one as bought."""
    pool, hull = "ground" if unit.kind == "ground" else "space", unit.hull
    bill = Bill().add(paid_in(unit), unit.id, unit.cost or 0, "buying-units")
    if unit.id == BATTLESUITS:
        bill = Bill().guess(state, "flut battlesuits", "food", unit.cost or 0, "flut-policy")
    if unit.id == "fleet":
        hull += total(state, player, "protection")
        for name in technologies(state, player):
            military = any(it.kind in ("fleets", *FITTINGS) for it in effects_of(state, name))
            bill.add("awe", name, int(military or name == "advanced construction"), "easy-fleets")
    if pool == "ground" and unit.has("small"):
        player.this_round.used.append(SMALL)
        if player.this_round.used.count(SMALL) % 2 == 0:  # it shares the last one's point of capacity
            hull = 0
    return bill.add(pool, unit.id, hull, "capacity").adjusted(state, player, unit_things(unit)), pool


def _purchases(state: State) -> Iterator[str]:
    if state.phase == "economy":
        accounts = active(state).accounts
        offered = (unit for unit in units().values() if for_sale(unit) and (unit.cost or 0) <= accounts[paid_in(unit)])
        yield from (f"buy {unit.id}" for unit in offered)


@verbs.add(
    "buy UNITS [HEX] [using N] [with culture] [for PRICE]",
    "buys units; civilian ships appear at HEX, or at home",
    example="buy 2 corvette, tank",
    candidates=_purchases,
    units=UNITS,
    hex=HEX,
    n=Number(),
    price=PRICE,
)
def buy(
    play: Stern, units: list[str], hex: str = "", n: int = 0, price: Amounts | None = None, with_culture: bool = False
) -> None:
    with action(play, "economy") as player:
        state, has_built = play.state, BUILT in player.this_round.used
        play.require(not has_built, "buildings", f"{player.name} has built, and units come first.")
        require_available(play, player, units)
        require_shipyard(play, player, units, hex)
        bill = _whole_bill(play, player, units, n, price)
        if with_culture:
            allowed = has_trait(state, player, "culture-for-arms")
            play.require(allowed, "just-war", "Only Just War, at war, lets culture pay for units.")
            bill.setdefault("culture", []).extend(bill.pop("awe", []))
        play.say(f"{player.name} buys {counted(units)}.")
        pay(play, player, f"Buying {counted(units)}", bill, "paying", production_partners(state, player))
        deliver(play, player, units, hex or player.home)
        if has_trait(state, player, "united-fleets"):
            for member in state.partners(player, "federation"):
                play.say(f"United Fleets gives {member.name} the same.")
                deliver(play, member, units, member.home)


def _whole_bill(play: Stern, player: Player, names: list[str], using: int, price: Amounts | None) -> Bill:
    """The table's `price` is for all the units together, so it goes on the first."""
    bills = [_bill(play.state, player, _unit(name)) for name in names]
    if price is not None:
        bills = [(bill.replaced({} if index else price), pool) for index, (bill, pool) in enumerate(bills)]
    use_capacity(play, bills, using)
    whole = Bill()
    for bill, _ in bills:
        whole.include(bill)
    return whole


def _unit(name: str) -> Unit:
    return units()[name]


def require_available(play: Stern, player: Player, names: list[str]) -> None:
    state = play.state
    for name in dict.fromkeys(names):
        play.insist(name not in map(slug, DEFENSES), "defenses", f"That is a building: `build HEX {name}`.")
        if name == BATTLESUITS:
            allowed = has_trait(state, player, "battlesuits")
            play.require(allowed, "flut-policy", "That needs its policy, which is Welle's.")
            continue
        play.require(for_sale(_unit(name)), "buying-units", f"{_unit(name).name} is not for sale.")
        if is_warship(name):
            text = "In easy combat the only warship is the `fleet`." if state.easy else "That is for easy combat only."
            play.require(state.easy == (_unit(name).kind == "easy"), "easy-fleets", text)
    if state.easy and "fleet" in names:
        limit, owned = fleet_limit(state, player).total, player.units.count("fleet") - (flagship(player) == "fleet")
        text = f"{player.name} may own {limit} fleets, and has {owned}. Each ship size (`fleets 1`) allows one more."
        play.require(owned + names.count("fleet") <= limit, "easy-fleets", text)


def require_shipyard(play: Stern, player: Player, names: list[str], label: str) -> None:
    state = play.state
    play.insist(not label or state.has_tile(label), "map", f"There is no tile at {label}.")
    yards = [yard for yard in shipyards(state, player) if not state.at(yard).blockade]
    mobile_yard = "sovereignty" in player.units and "defense forces" in technologies(state, player)
    if mobile_yard and all(name in STARBASES for name in names) and player.pieces_at(label, "f"):
        return
    known = f"{player.name} can launch at {', '.join(yards)}." if yards else f"{player.name} has none."
    if any(name in _PIECE_LETTERS for name in names) or (label and any(map(is_warship, names))):
        label = label or player.home
        play.require(label in yards, "shipyards", f"{label} is no open shipyard. {known}")
    elif any(map(is_warship, names)):
        play.require(yards, "shipyards", f"Warships need a shipyard that isn't blockaded. {known}")


def deliver(play: Stern, player: Player, names: list[str], label: str) -> None:
    for name in names:
        if name in _PIECE_LETTERS:
            piece = player.free_name(_PIECE_LETTERS[name])
            player.pieces[piece] = Piece(label)
            if play.state.has_map:
                play.instruct(f"Put {player.name}'s {piece} on {label}.")
    add_units(play, player, [name for name in names if name not in _PIECE_LETTERS])
    if play.state.has_map and any(map(is_warship, names)) and not player.named("f"):
        play.instruct(f"Warships fly under a marker: `fleet f1 {label}` lays one.")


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
    unit = _unit(unit_id)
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
    if special := [name for name in names if _unit(name).kind in ("unique", "neutral", "easy") and name != "fleet"]:
        consequences(play).units_lost(play, player, special, by)


def _loser(play: Stern, enemy: Player | None) -> Player:
    player = either_side(play)
    play.insist(enemy is not player, "war-weariness", "`to` names another player.")
    return player


@verbs.add("lose flagship [to ENEMY]", "your flagship is destroyed", enemy=SIDE)
def lose_flagship(play: Stern, enemy: Player | None = None) -> None:
    player = _loser(play, enemy)
    play.insist(flagship(player), "flagship", f"{player.name} has no flagship.")
    destroy_units(play, player, [flagship(player)], enemy, flag=True)


@verbs.add("lose PIECE [to ENEMY]", "removes a civilian ship or a fleet marker", piece=PIECE, enemy=SIDE)
def lose_piece(play: Stern, piece: str, enemy: Player | None = None) -> None:
    player = _loser(play, enemy)
    piece_of(play, player, piece)
    remove(play, player, piece, to=enemy)


@verbs.add("lose UNITS [to ENEMY]", "losses outside a refereed battle", units=UNITS, enemy=SIDE)
def lose_units(play: Stern, units: list[str], enemy: Player | None = None) -> None:
    player = _loser(play, enemy)
    play.insist(_PIECE_LETTERS.keys().isdisjoint(units), "buying-units", "Name a civilian ship as a piece: `lose r1`.")
    destroy_units(play, player, units, enemy)
