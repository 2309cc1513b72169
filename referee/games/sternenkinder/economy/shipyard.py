"""A player's blueprints: fitting equipment to them, and turning them to their advanced side."""

import re
from collections import Counter

from referee.engine.sealing import break_seal
from referee.engine.verbs import Verbs
from referee.engine.visibility import OWNER
from referee.english import counted
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.allowances import left
from referee.games.sternenkinder.bookkeeping.prices import Bill, pay, read_out, use_capacity
from referee.games.sternenkinder.data.tables import Amounts, printed_equipment
from referee.games.sternenkinder.data.units import UnitName, units
from referee.games.sternenkinder.economy.technology import require_technology
from referee.games.sternenkinder.economy.unlocks import (
    ADVANCED_CONSTRUCTION,
    FROM_THE_START,
    basic_hull,
    require_unlocked,
    unit_words,
    warn_of,
)
from referee.games.sternenkinder.effects.sources import technologies
from referee.games.sternenkinder.fleets.equipment import MOST_FITTED, equipment_on, fits, items_of, room_for, slots_of
from referee.games.sternenkinder.model.book import ADVANCED, entry, own_equipment, unlockers
from referee.games.sternenkinder.model.offers import At, among, not_yet_listed, up_to
from referee.games.sternenkinder.model.questions import is_news
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import CHARACTERS
from referee.games.sternenkinder.model.turns import action
from referee.games.sternenkinder.model.words import EQUIPMENT, PRICE, note_new_name, side_at
from referee.language.names import UnknownName
from referee.language.slots import ListOf, Misfit, Number

verbs = Verbs()


class _Hull(UnitName[State]):
    """Text that names none is likelier meant for another form of the verb, so it is only a misfit."""

    def read(self, text: str, state: State) -> str:
        try:
            return super().read(text, state)
        except UnknownName as error:
            raise Misfit(str(error)) from None


HULL = _Hull(lambda unit: unit.kind in ("hull", "standard"))


def _hulls(at: At) -> list[str]:
    """Those in service first."""
    basic = [unit.id for unit in units().values() if unit.kind == "hull" and not unit.id.startswith(ADVANCED)]
    return sorted(basic, key=lambda hull: hull not in map(basic_hull, side_at(at).units))


def _on_offer(at: At) -> list[str]:
    return [name for name in (*own_equipment(at.state), *printed_equipment()) if name not in CHARACTERS]


def _aboard(at: At) -> list[str]:
    """Only its owner is shown what a blueprint holds."""
    return not_yet_listed(at, equipment_on(side_at(at), at.given["hull"])) if at.private else _on_offer(at)


def _require_blueprint(play: Stern, player: Player, hull: str) -> None:
    """Its refusals don't name the hull, which a refit keeps secret."""
    state = play.state
    play.require(not state.easy, "easy-fleets", "Easy combat has no blueprints or equipment.")
    play.insist(units()[hull].kind == "hull", "blueprints", "A standardized blueprint can't be changed.")
    keys = [] if hull in FROM_THE_START else unlockers(state, unit_words(hull))
    researched = not keys or not {*keys}.isdisjoint(technologies(state, player))
    play.require(researched, "unlocks", f"{player.name} has not researched that blueprint.")


@verbs.add(
    "refit HULL [with NEW] [without OLD] [using N] [for PRICE]",
    "buys equipment for a blueprint",
    example="refit cruiser with 2 laser gun",
    seen_by=OWNER.only("HULL"),
    hull=among(HULL, _hulls),
    new=ListOf(EQUIPMENT.offering(lambda at: [*_on_offer(at), EQUIPMENT.new(at.state)])),
    old=ListOf(EQUIPMENT.offering(_aboard)),
    n=among(Number(), lambda at: up_to(left(at.state, side_at(at), "space").total)),
    price=PRICE,
)
def refit(
    play: Stern,
    hull: str,
    new: list[str] | None = None,
    old: list[str] | None = None,
    n: int = 0,
    price: Amounts | None = None,
) -> None:
    with action(play, "economy") as player:
        new, old = new or [], old or []
        if not (new or old):
            raise Invalid("Name the equipment, like `refit cruiser with laser gun`.")
        _require_blueprint(play, player, hull)
        for name in dict.fromkeys(new):
            _require_equipment(play, player, name)
        play.say(f"{player.name} buys {counted(new)} for a blueprint." if new else f"{player.name} strips a blueprint.")
        bill = _bill(play, player, new, price)
        use_capacity(play, [(bill, "space")], n)
        pay(play, player, f"Buying {counted(new)}", bill, "refitting")
        break_seal(play, player.name, of="the secret blueprints")
        _fit(play, player, basic_hull(hull), new, old)


def _require_equipment(play: Stern, player: Player, name: str) -> None:
    state = play.state
    play.insist(name not in CHARACTERS, "equip", f"A character goes on one ship: `equip r1 {name}`.")
    note_new_name(play, name, [*printed_equipment(), *_priced(state)], quietly=True)
    warn_of(play, require_unlocked(play, player, name, [name]))
    if not entry(state, name, "size") and is_news(state, f"size: {name}"):
        play.warn(f"{name} counts as small until `define {name} = size SIZE`.")
    if not items_of(state, name) and not entry(state, name, "gives") and is_news(state, f"gives: {name}"):
        play.warn(f"{name} does nothing in a refereed battle until `define {name} = gives ITEM`.")


def _priced(state: State) -> list[str]:
    return [line.removeprefix("equip ") for line in state.prices if line.startswith("equip ")]


def _bill(play: Stern, player: Player, names: list[str], price: Amounts | None) -> Bill:
    """The table's price is for all together. That of a single piece is remembered."""
    bill = Bill()
    if price is not None:
        return bill.replaced(read_out(play, f"equip {names[0]}", price) if len(names) == 1 else price)
    for name in names:
        each = Bill()
        for resource, amount in read_out(play, f"equip {name}", None).items():
            each.add(resource, name, amount, "refitting")
        bill.include(each.adjusted(play.state, player, ["equipment"]))
    return bill


def _fit(play: Stern, player: Player, hull: str, new: list[str], old: list[str]) -> None:
    state, had = play.state, Counter(equipment_on(player, hull))
    play.insist(not Counter(old) - had, "refitting", "That blueprint doesn't hold what is to come off.")
    fitted = sorted([*(had - Counter(old)).elements(), *new])
    play.insist(len(fitted) <= MOST_FITTED, "refitting", f"A blueprint holds at most {MOST_FITTED} pieces.")
    side = ADVANCED + hull if hull in player.advanced else hull
    if entry(state, side, "slots"):
        has_room = not new or fits([room_for(state, name) for name in fitted], slots_of(state, side))
        play.require(has_room, "equipment-slots", "That blueprint has no slot with room for it. `without` makes room.")
    elif is_news(state, f"slots: {side}"):
        play.warn("Its slots go unchecked until they are entered, like `define HULL = slots 2 small weapon`.")
    player.fitted[hull] = fitted
    if not fitted:
        del player.fitted[hull]


@verbs.add(
    "upgrade HULL",
    "turns a blueprint to its advanced side, for good and for nothing",
    example="upgrade cruiser",
    hull=among(HULL, lambda at: [hull for hull in _hulls(at) if ADVANCED + hull in units()]),
)
def advance(play: Stern, hull: str) -> None:
    with action(play, "economy") as player:
        _require_blueprint(play, player, hull)
        hull, rule = basic_hull(hull), "advanced-blueprints"
        better = ADVANCED + hull
        play.insist(better in units(), rule, f"The {hull} has no advanced side.")
        play.insist(hull not in player.advanced, rule, f"{player.name}'s {hull} is advanced already.")
        require_technology(play, player, ADVANCED_CONSTRUCTION, "An advanced blueprint", rule)
        player.advanced.append(hull)
        play.say(f"{player.name}'s {hull} is the {better} from now on, with its equipment. Its upkeep may be higher.")
        _convert(player, hull, better)


def _convert(player: Player, hull: str, better: str) -> None:
    """Every ship of that name, wherever it is listed. A mercenary is none of the player's making."""
    hired = sum(it.unit == hull for it in player.hired)
    own = player.units.count(hull) - hired
    player.units = [*(unit for unit in player.units if unit != hull), *[hull] * hired, *[better] * own]
    if own and player.named_for.get("flagship") == hull:
        player.named_for["flagship"] = better
    for piece in player.pieces.values():
        for index, text in enumerate(piece.roster):
            if own and text.split()[0] == hull:
                piece.roster[index], own = re.sub(r"^\S+", better, text), own - 1
