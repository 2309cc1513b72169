"""Buying, hiring and losing units."""

from collections import Counter
from collections.abc import Iterator

from referee.engine.state import PLAYER
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.games.sternenkinder.economy.allowances import spend_action
from referee.games.sternenkinder.economy.buildings import BUILT
from referee.games.sternenkinder.economy.income import CIVILIANS, paid_in, unit_things
from referee.games.sternenkinder.economy.prices import Bill, charge, pay, use_capacity
from referee.games.sternenkinder.effects.counts import is_warship
from referee.games.sternenkinder.effects.standing import effects_of, has_trait, technologies, terms, total
from referee.games.sternenkinder.effects.vocabulary import FITTINGS
from referee.games.sternenkinder.galaxy.geometry import HEX
from referee.games.sternenkinder.galaxy.pieces import piece_of, production_partners, remove, shipyards
from referee.games.sternenkinder.rounds.points import award
from referee.games.sternenkinder.rounds.turns import action, active, on_turn, outside_battle
from referee.games.sternenkinder.state import Piece, Player, State, Stern
from referee.games.sternenkinder.tables import DEFENSES, Amounts
from referee.games.sternenkinder.units import Unit, units
from referee.games.sternenkinder.words import AMOUNTS, PIECE, UNITS
from referee.language.names import slug
from referee.language.slots import Number
from referee.reply import Term
from referee.views import counted

verbs = Verbs()
TITANS = ("titan", "invictus")
MOST_FLEETS = 9
SMALL = "small unit"  # in `this_round.used`, once for each bought
_PIECE_LETTERS = {unit: letter for letter, unit in CIVILIANS.items()}


def fleet_limit(state: State, player: Player) -> Sum:
    """In easy combat."""
    found = terms(state, player, "fleets")
    if "advanced construction" in technologies(state, player):
        found.append(Term("advanced construction doubles it", Sum(found).total, "easy-fleets"))
    excess = Sum(found).total - MOST_FLEETS
    return Sum(found + [Term(f"{MOST_FLEETS} at most", -excess, "easy-fleets")] * (excess > 0))


def for_sale(unit: Unit) -> bool:
    built = unit.id in map(slug, DEFENSES)
    return bool(unit.cost) and not built and (unit.kind in ("hull", "standard", "ground") or unit.id == "fleet")


def _bill(state: State, player: Player, unit: Unit) -> tuple[Bill, str]:
    """One unit's price, and which capacity it needs. Notes a small one as bought."""
    pool, hull = "ground" if unit.kind == "ground" else "space", unit.hull
    bill = Bill().add(paid_in(unit), unit.id, unit.cost or 0, "buying-units")
    if unit.id == "fleet":
        hull += total(state, player, "protection")
        for name in technologies(state, player):
            military = any(it.kind in ("fleets", *FITTINGS) for it in effects_of(state, name))
            bill.add("awe", name, int(military or name == "advanced construction"), "easy-fleets")
    if pool == "ground" and unit.has("small"):
        player.this_round.used.append(SMALL)
        hull *= player.this_round.used.count(SMALL) % 2
    return bill.add(pool, unit.id, hull, "capacity").adjusted(state, player, unit_things(unit)), pool


def _purchases(state: State) -> Iterator[str]:
    if state.phase == "economy":
        accounts = active(state).accounts
        offered = (unit for unit in units().values() if for_sale(unit) and (unit.cost or 0) <= accounts[paid_in(unit)])
        yield from (f"buy {unit.id}" for unit in offered)


@verbs.add(
    "buy UNITS [HEX] [using N] [for PRICE]",
    "buys units; civilian ships appear at HEX, or at home",
    example="buy 2 corvette, tank",
    candidates=_purchases,
    units=UNITS,
    hex=HEX,
    n=Number(),
    price=AMOUNTS,
)
def buy(play: Stern, units: list[str], hex: str = "", n: int = 0, price: Amounts | None = None) -> None:
    with action(play, "economy") as player:
        state = play.state
        play.require(
            BUILT not in player.this_round.used, "buildings", f"{player.name} has built, and units come first."
        )
        _require_available(play, player, units)
        _require_shipyard(play, player, units, hex)
        bills = [_bill(state, player, _unit(name)) for name in units]
        if price is not None:
            bills = [(bill.replaced({} if index else price), pool) for index, (bill, pool) in enumerate(bills)]
        use_capacity(play, bills, n)
        whole = Bill()
        for bill, _ in bills:
            whole.include(bill)
        play.say(f"{player.name} buys {counted(units)}.")
        pay(play, player, f"Buying {counted(units)}", whole, "paying", production_partners(state, player))
        _deliver(play, player, units, hex or player.home)
        for member in state.partners(player, "federation") if has_trait(state, player, "united-fleets") else ():
            play.say(f"United Fleets gives {member.name} the same.")
            _deliver(play, member, units, member.home)


def _unit(name: str) -> Unit:
    return units()[name]


def _require_available(play: Stern, player: Player, names: list[str]) -> None:
    state = play.state
    for name in dict.fromkeys(names):
        play.insist(name not in map(slug, DEFENSES), "defenses", f"That is a building: `build HEX {name}`.")
        play.require(for_sale(_unit(name)), "buying-units", f"{_unit(name).name} is not for sale.")
        if is_warship(name):
            text = "In easy combat the only warship is the `fleet`." if state.easy else "That is for easy combat only."
            play.require(state.easy == (_unit(name).kind == "easy"), "easy-fleets", text)
    if state.easy and "fleet" in names:
        limit, owned = fleet_limit(state, player).total, player.units.count("fleet")
        text = f"{player.name} may own {limit} fleets, and has {owned}. Each ship size (`fleets 1`) allows one more."
        play.require(owned + names.count("fleet") <= limit, "easy-fleets", text)


def _require_shipyard(play: Stern, player: Player, names: list[str], label: str) -> None:
    state = play.state
    play.insist(not label or state.has_tile(label), "map", f"There is no tile at {label}.")
    yards = [yard for yard in shipyards(state, player) if not state.at(yard).blockade]
    known = f"{player.name} can launch at {', '.join(yards)}." if yards else f"{player.name} has none."
    if any(name in _PIECE_LETTERS for name in names) or (label and any(map(is_warship, names))):
        label = label or player.home
        play.require(label in yards, "shipyards", f"{label} is no open shipyard. {known}")
    elif any(map(is_warship, names)):
        play.require(yards, "shipyards", f"Warships need a shipyard that isn't blockaded. {known}")


def _deliver(play: Stern, player: Player, names: list[str], label: str) -> None:
    for name in names:
        if name in _PIECE_LETTERS:
            piece = player.free_name(_PIECE_LETTERS[name])
            player.pieces[piece] = Piece(label)
            play.instruct(f"Put {player.name}'s {piece} on {label}.")
        else:
            player.units.append(name)
    if any(map(is_warship, names)) and not player.named("f"):
        play.instruct(f"Warships fly under a marker: `fleet f1 {label}` lays one.")


@verbs.add(
    "hire UNITS [for PRICE]",
    "easy combat: hires the mercenary fleet, for a contract action",
    example="hire mercenary",
    candidates=lambda state: ["hire mercenary"] * (state.easy and state.phase == "politics"),
    units=UNITS,
    price=AMOUNTS,
)
def hire(play: Stern, units: list[str], price: Amounts | None = None) -> None:
    player = on_turn(play, "politics")
    text = "The referee hires only easy combat's `mercenary`. Enter others with `act contract`, `pay` and `set`."
    play.insist(play.state.easy and set(units) == {"mercenary"}, "mercenaries", text)
    play.require(len(units) + player.units.count("mercenary") == 1, "easy-mercenary", "A player has one at most.")
    play.say(f"{player.name} hires a mercenary fleet.")
    spend_action(play, player, "contract", "hiring")
    charge(play, player, "The mercenary", "easy-mercenary", {"awe": _unit("mercenary").cost or 0}, "mercenary", price)
    player.units += units


def take_units(play: Stern, player: Player, names: list[str]) -> None:
    lacking = counted((Counter(names) - Counter(player.units)).elements(), "")
    play.insist(not lacking, "buying-units", f"{player.name} lacks {lacking}, and has {counted(player.units)}.")
    for name in names:
        player.units.remove(name)


def destroy_units(play: Stern, player: Player, names: list[str], by: Player | None) -> None:
    """Every loss of a military unit comes through here."""
    take_units(play, player, names)
    if names:
        play.say(f"{player.name} loses {counted(names)}.")
    for name in names:
        if by and name in TITANS:
            award(play, by, 1, f"destroyed {player.name}'s {name}", "victory-points")


def _loser(play: Stern, enemy: Player | None) -> Player:
    player = outside_battle(play)
    play.insist(enemy is not player, "war-weariness", "`to` names another player.")
    return player


@verbs.add("lose PIECE [to ENEMY]", "removes a civilian ship or a fleet marker", piece=PIECE, enemy=PLAYER)
def lose_piece(play: Stern, piece: str, enemy: Player | None = None) -> None:
    player = _loser(play, enemy)
    piece_of(play, player, piece)
    remove(play, player, piece, to=enemy)


@verbs.add("lose UNITS [to ENEMY]", "losses outside a refereed battle", units=UNITS, enemy=PLAYER)
def lose_units(play: Stern, units: list[str], enemy: Player | None = None) -> None:
    player = _loser(play, enemy)
    play.insist(_PIECE_LETTERS.keys().isdisjoint(units), "buying-units", "Name a civilian ship as a piece: `lose r1`.")
    destroy_units(play, player, units, enemy)
