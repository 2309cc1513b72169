"""Autocracy and empire."""

from functools import partial

from referee.games.sternenkinder.bookkeeping.eyes import add_eyes
from referee.games.sternenkinder.bookkeeping.points import award, points
from referee.games.sternenkinder.bookkeeping.prices import at_hand, credit, transfer
from referee.games.sternenkinder.bookkeeping.wars import give_casus
from referee.games.sternenkinder.data.tables import policies
from referee.games.sternenkinder.data.units import SIZES, units
from referee.games.sternenkinder.economy.forces import add_units, note_classes
from referee.games.sternenkinder.effects.consequences import consequences
from referee.games.sternenkinder.effects.counts import Occasion, Source
from referee.games.sternenkinder.effects.holdings import flagship, is_warship, ship_class, sovereign_hull
from referee.games.sternenkinder.effects.icons import guessed
from referee.games.sternenkinder.effects.sources import is_size_technology, rule_of, technologies
from referee.games.sternenkinder.model.offers import OWN_PLANET, unit_among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.procedures.declaring import Procedures, of_player
from referee.games.sternenkinder.procedures.use import Use
from referee.language.slots import Number

procedures = Procedures()

NEW_RIVAL, NEW_FLAGSHIP = 10, 10
DEFEAT_LOOT = 7
MOST_INFANTRY = 2
FLAGSHIP_CLASSES = ("MS", "CS", "MC")


@procedures.used("rival", "OTHER")
def name_rival(use: Use, other: Player) -> None:
    state, player = use.state, use.player
    use.another(other)
    use.needs(other.name != player.rival, f"{other.name} is the rival already.")
    has_points = points(state, other).total >= points(state, player).total
    has_planets = len(state.planets(other)) >= len(state.planets(player))
    text = f"A rival has at least your points or your planets, and {other.name} has fewer of both."
    use.expects(has_points or has_planets, text)
    if player.rival:
        use.bill.guess(state, "rival", "culture", NEW_RIVAL, use.rule)
    use.begin(f"{other.name} is {player.name}'s rival.")
    player.rival = other.name
    add_eyes(use.play, player, "rival", -player.eyes.get("rival", 0))


def _hit_rival(event: str, play: Stern, player: Player, occasion: Occasion) -> None:
    """Spoils of War applies, held or not. A loss or a harm is also an eye, and a theft."""
    if not occasion.victim or occasion.victim.name != player.rival:
        return
    name = "spoils of war"
    spoils = Source(name, rule_of(name), printed=policies()[name].effects, occasion=occasion)
    consequences(play).carry_out(play, player, spoils, event)
    if event != "conquest":
        add_eyes(play, player, "rival", 1)
        _plunder(play, player, occasion.victim, guessed(play, "rival", "culture"), 1 + player.eyes["rival"], "rival")


for _event in ("kill", "civilian-kill", "harm", "conquest"):
    procedures.special("rival", _event)(partial(_hit_rival, _event))


def _plunder(play: Stern, player: Player, victim: Player, resource: str, amount: int, why: str) -> None:
    """What that account lacks is left for `collect_plunder`, as a battle's books can't wait for an answer."""
    taken = at_hand(victim, resource, amount)
    transfer(play, victim, player, {resource: taken}, why)
    if taken < amount:
        player.plunder[victim.name] = player.plunder.get(victim.name, 0) + amount - taken


@procedures.special("defeat your rival")
def defeat_rival(play: Stern, player: Player, _: Occasion) -> None:
    play.insist(player.rival, "defeat-your-rival", f"{player.name} has no rival.")
    name, rival = "defeat your rival", play.state.player(player.rival or "")
    resource = guessed(play, name, "culture")
    if sum(max(0, amount) for amount in rival.accounts.values()) < DEFEAT_LOOT:
        award(play, player, 1, f"{rival.name} holds less than {DEFEAT_LOOT}", "defeat-your-rival")
    _plunder(play, player, rival, resource, max(DEFEAT_LOOT, rival.accounts[resource]), name)


@procedures.special("sovereignty", "adoption")
def launch_sovereignty(play: Stern, player: Player, _: Occasion) -> None:
    if "sovereignty" not in (*player.once, *player.units):
        player.once.append("sovereignty")
        player.eyes["sovereignty"] = 1
        play.instruct(f"{player.name} gains the Sovereignty, a corvette without upkeep. Its die shows 1.")
        add_units(play, player, ["sovereignty"])


def _next_hulls(state: State, player: Player) -> list[str]:
    size = SIZES[SIZES.index(ship_class(player, "sovereignty")) + 1]
    advanced = "advanced construction" in technologies(state, player)
    hulls = (it for it in units().values() if it.kind == "hull" and is_warship(it.id) and not it.has("building"))
    return [it.id for it in hulls if it.size == size != "MC" and it.id.startswith("adv-") == advanced]


@procedures.used("sovereignty", "UNIT [researched]", unit=unit_among(of_player(_next_hulls)))
def upgrade_sovereignty(use: Use, unit: str, researched: bool = False) -> None:
    state, player = use.state, use.player
    use.check()
    use.needs("sovereignty" in player.units, f"{player.name} has no Sovereignty.")
    use.expects(not state.easy, "In easy combat the Sovereignty is never upgraded.")
    hulls, old = _next_hulls(state, player), sovereign_hull(player)
    unit = f"adv-{unit}" if f"adv-{unit}" in hulls else unit
    use.needs(hulls, "The Sovereignty goes no further than class CS.")
    use.needs(unit in hulls, f"Its next hull is one of {', '.join(hulls)}.")
    if unit.startswith("adv-"):
        old = units().get(f"adv-{old.id}", old)
    use.bill.add("awe", unit, units()[unit].cost or 0, use.rule)
    if researched:
        use.bill.add("awe", f"researched, so less the {old.id}", -(old.cost or 0), use.rule)
    use.begin(f"The Sovereignty becomes a {unit}. It must be at a shipyard.")
    player.named_for["sovereignty"] = unit
    add_eyes(use.play, player, "sovereignty", SIZES.index(units()[unit].size) + 1 - player.eyes.get("sovereignty", 0))
    note_classes(use.play, player)
    use.play.instruct("Its equipment carries over. `gain` the price of any that no longer fits.")


@procedures.special("invincible armada", "adoption")
def count_classes(play: Stern, player: Player, _: Occasion) -> None:
    note_classes(play, player)


@procedures.used("just war", "OTHER")
def just_war(use: Use, other: Player) -> None:
    use.another(other)
    use.begin()
    give_casus(use.play, use.player, other)


@procedures.used(
    "total surveillance", "HEX N", hex=OWN_PLANET, n=Number(1).offering(lambda _: [Number(1, MOST_INFANTRY)])
)
def deputize(use: Use, hex: str, n: int) -> None:
    player, use.key = use.player, f"{use.name} on {hex}"
    free = player.units.count("infantry") - sum(mark.startswith("police on ") for mark in player.this_round.used)
    use.needs(use.state.at(hex).owner == player.name, f"{hex} is not {player.name}'s planet.")
    use.needs(n <= MOST_INFANTRY, f"At most {MOST_INFANTRY} infantry on a planet count as police.")
    use.expects(n <= free, f"{player.name} has {max(0, free)} infantry to declare.")
    use.begin(f"{n} infantry on {hex} count as police until the round ends.")
    player.this_round.used += [f"police on {hex}"] * n


@procedures.special("endless expansion", "adoption")
def refund_size_technologies(play: Stern, player: Player, _: Occasion) -> None:
    for name in player.techs:
        if is_size_technology(play.state, name):
            credit(play, player, player.receipts.pop(f"tech {name}", {}), f"endless expansion, for {name}")


def _large_ships(state: State, player: Player) -> list[str]:
    return [unit for unit in dict.fromkeys(player.units) if ship_class(player, unit) in FLAGSHIP_CLASSES]


def _replacing_flagship(use: Use) -> None:
    if "flagship" in use.player.once:
        use.phases, use.needs_turn, use.key = ("economy",), True, "a new flagship"
        use.bill.guess(use.state, "flagship", "awe", NEW_FLAGSHIP, use.rule)


@procedures.used(
    "flagship",
    "[UNIT]",
    lambda state, it: [""] if state.easy else _large_ships(state, it),
    terms=_replacing_flagship,
    unit=unit_among(of_player(_large_ships)),
)
def name_flagship(use: Use, unit: str = "") -> None:
    state, player = use.state, use.player
    if state.easy:
        use.needs(unit in ("", "fleet") and not flagship(player), "In easy combat the flagship is one extra fleet.")
    else:
        use.needs(unit in player.units, f"Name a ship that {player.name} owns: `use flagship cruiser`.")
        use.needs(unit != flagship(player), f"A {unit} is the flagship already.")
        use.expects(ship_class(player, unit) in FLAGSHIP_CLASSES, "A flagship is of class MS, CS or MC.")
    use.begin(f"{player.name}'s flagship is {'an extra fleet' if state.easy else f'a {unit}'}, free of upkeep.")
    if "flagship" not in player.once:
        player.once.append("flagship")
    player.named_for["flagship"] = "fleet" if state.easy else unit
    if state.easy:
        add_units(use.play, player, ["fleet"])
