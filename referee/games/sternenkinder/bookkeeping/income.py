"""Income, upkeep and state size, each as a sum of what a player owns."""

from collections import Counter
from collections.abc import Collection, Iterator

from referee.engine.remembering import remembered
from referee.engine.sums import Sum
from referee.games.sternenkinder.data.tables import (
    DEFENSES,
    RESOURCES,
    SEELE_COUNSELORS,
    SEELE_SHIPS,
    abilities,
    buildings,
    policies,
    split_building,
)
from referee.games.sternenkinder.data.units import Unit, units
from referee.games.sternenkinder.effects.holdings import STARBASES, contracts_held, flagship, is_warship, own_laws
from referee.games.sternenkinder.effects.icons import doubt, icon
from referee.games.sternenkinder.effects.research import has_lifeline
from referee.games.sternenkinder.effects.routes import connected
from referee.games.sternenkinder.effects.sources import rule_of, technologies
from referee.games.sternenkinder.effects.standing import card_term, card_terms, has_trait, lines
from referee.games.sternenkinder.model.records import War
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import System
from referee.reply import Term

YIELD_PER_LEVEL = 2
COUNSELOR_UPKEEP = 3
HOST_SHARE = 2  # of a branch office
SEED_BONUS = 2
CIVILIANS = {"r": "research-ship", "c": "colony-ship"}


@remembered
def _earning(state: State, player: Player) -> list[tuple[str, System]]:
    """The systems that may add to the player's income."""
    return [(label, it) for label, it in state.charted() if player.name in (it.owner, it.branch) or it.leases]


def income(state: State, player: Player, resource: str) -> Sum:
    """Before upkeep."""
    found = []
    for label, planet in _earning(state, player):
        own = _of_planet(state, player, label, resource) if planet.owner == player.name or planet.leases else []
        if planet.branch and resource == "awe":
            offices = sum(bool(it.branch) for it in state.systems.values())
            if planet.branch == player.name:
                own.append(Term(f"branch office on {label}", offices, "branch-office"))
            if planet.owner == player.name:
                own.append(Term(f"host to an office on {label}", HOST_SHARE, "branch-office"))
        found += own
        if planet.blockade:
            found.append(Term(f"{planet.blockade}'s blockade of {label}", -Sum(own).total, "blockade"))
        elif planet.strained:
            found.append(Term(f"the forced development of {label}", -Sum(own).total, "forced-development"))
    if resource == "awe":
        colonies = state.colonies(player)
        for at in connected(state, player, colonies):
            found.append(Term(f"{at} is connected", colonies[at].level, "routes"))
            if has_lifeline(state, player):
                found.append(Term(f"the lifeline to {at}", colonies[at].level, "lifeline"))
    if resource == "culture":
        each = contracts_held(state, player) + own_laws(state, player)
        found += [
            Term(f"embassy on {at}", each, "embassies") for at, it in state.charted() if it.embassy == player.name
        ]
    found.append(Term("development aid", player.aid, "aid"))
    return Sum([line for line in found if line.amount] + card_terms(state, player, "income", resource))


def _of_planet(state: State, player: Player, label: str, resource: str) -> list[Term]:
    planet = state.systems[label]
    name = planet.wonder or planet.kind
    own_yield = planet.yields.count(resource) if planet.owner == player.name else 0
    found = [Term(f"{name} {label}", own_yield, "income")]
    levels = [level for kind, level in map(split_building, planet.held_by(player.name)) if kind == resource]
    sources = bool(found[0].amount) + len(levels)
    for level in levels:
        rule = "resource-buildings" if planet.owner == player.name else "real-estate-speculation"
        found.append(Term(f"{resource} {level} on {label}", YIELD_PER_LEVEL * level, rule))
        if planet.centered:
            found.append(Term(f"the center on {label}", level, "center"))
    if "seed" in planet.marks:
        seeded = SEED_BONUS * sources if resource == icon(state, "argean", "food") else -Sum(found).total
        found.append(Term(f"the seed on {label}{doubt(state, 'argean', 'food')}", seeded, "argean"))
    return found


def upkeep(state: State, player: Player, resource: str) -> Sum:
    found = [*_of_buildings(state, player, resource), *_of_units(state, player, resource)]
    found += mercenary_upkeep(state, player, resource)
    found += _of_seele(state, player, resource)
    if resource == icon(state, "guard", "awe"):
        guards = ((label, system.guards.get(player.name, 0)) for label, system in state.charted())
        found += [Term(f"guard {n} in {label}{doubt(state, 'guard', 'awe')}", n // 2, "guards") for label, n in guards]
    if resource == "culture":
        found += [Term(name, policies()[name].upkeep, rule_of(name)) for name in player.policies]
        found += [
            Term(it.name, COUNSELOR_UPKEEP, "counselors") for it in player.counselors if it.name not in SEELE_COUNSELORS
        ]
        found += () if state.anarchy else war_upkeep(state, player)
    return Sum([line for line in found if line.amount] + card_terms(state, player, "upkeep", resource))


def building_things(kind: str) -> list[str]:
    """What an effect may call a building of that kind."""
    things = ["building", kind, f"{kind} building"]
    return [*things, "resource building"] if kind in RESOURCES else things


@remembered
def _buildings_kept_up(state: State, player: Player) -> list[tuple[str, str]]:
    """Each with its hex."""
    standing = [
        (label, it) for label, planet in state.charted() if not planet.blockade for it in planet.held_by(player.name)
    ]
    return standing + [(label, "embassy") for label, system in state.charted() if system.embassy == player.name]


def _of_buildings(state: State, player: Player, resource: str) -> Iterator[Term]:
    for label, building in _buildings_kept_up(state, player):
        kind, level = split_building(building)
        if buildings()[kind].resource == resource and not (state.easy and kind in DEFENSES):
            due = buildings()[kind].upkeep[max(0, level - 1)]
            yield Term(f"{building} on {label}", due, "upkeep")
            yield from _reliefs(state, player, building_things(kind), resource, due)


def paid_in(unit: Unit) -> str:
    return "food" if unit.kind == "ground" or unit.has("civil") else "awe"


def unit_things(unit: Unit) -> list[str]:
    """What an effect may call a unit."""
    things = ["unit", unit.id, "ground unit" if unit.kind == "ground" else "ship"]
    if is_warship(unit.id):
        things += ["warship", "grouped warship"] if unit.upkeep_per > 1 else ["warship"]
    if unit.id in STARBASES:
        things.append("starbase")
    return things


def unit_upkeep(state: State, player: Player) -> int:
    """In AWE."""
    return Sum([*_of_units(state, player, "awe"), *mercenary_upkeep(state, player, "awe")]).total


def seele_mercenaries(player: Player) -> list[str]:
    """By the names of their cards."""
    ships = [unit.replace("-", " ") for unit in player.units if unit in SEELE_SHIPS]
    return [it.name for it in player.counselors if it.name in SEELE_COUNSELORS] + ships


def mercenaries_of(player: Player) -> list[str]:
    """Of every kind, by id."""
    born = [unit for unit in player.units if unit in (*SEELE_SHIPS, "mercenary")]
    hired = [it.unit for it in player.hired if it.unit not in born]
    return hired + born + [it.name for it in player.counselors if it.name in SEELE_COUNSELORS]


def mercenary_upkeep(state: State, player: Player, resource: str) -> Iterator[Term]:
    """Without Seele's, and without hired armies, whose pay is no upkeep."""
    if not player.hired:
        return
    hired = Counter(it.unit for it in player.hired if not it.lender and it.unit != "mercenary")
    for name, count in hired.items() if resource == icon(state, "mercenaries", "awe") else ():
        due = max(count, 2 * units()[name].upkeep_of(count))
        yield Term(f"{count} hired {name}{doubt(state, 'mercenaries', 'awe')}", due, "mercenaries")
        yield from _reliefs(state, player, [*unit_things(units()[name]), "mercenary"], "", due, count)


def _of_seele(state: State, player: Player, resource: str) -> Iterator[Term]:
    for name in seele_mercenaries(player):
        if resource == icon(state, name, "culture"):
            due = abilities()[name].upkeep
            yield Term(name + doubt(state, name, "culture"), due, rule_of(name))
            if player.named_for.get("seele plus program"):
                yield Term("seele plus program, for favor", -due, "seele-plus-program")
            else:
                yield from _reliefs(state, player, ["mercenary", "seele mercenary"], "", due)


@remembered
def _units_kept_up(state: State, player: Player) -> Counter[str]:
    own = Counter([*player.units, *(CIVILIANS[piece[0]] for piece in player.named("rc"))])
    return own - Counter(it.unit for it in player.hired if it.lender or it.unit != "mercenary")


def _of_units(state: State, player: Player, resource: str) -> Iterator[Term]:
    for name, count in _units_kept_up(state, player).items():
        unit = units()[name]
        if name in SEELE_SHIPS or paid_in(unit) != resource:
            continue
        due = unit.upkeep_of(count)
        if unit.upkeep_per > 1 and due and state.options.group_upkeep != "groups":
            due = unit.upkeep * (1 if state.options.group_upkeep == "once" else count - unit.upkeep_per + 1)
        yield Term(f"{count} {name}", due, "group-upkeep" if unit.upkeep_per > 1 else "upkeep")
        if name == flagship(player):
            count, saved = count - 1, min(due, due - unit.upkeep_of(count - 1))
            due -= saved
            yield Term("flagship", -saved, "flagship")
        yield from _reliefs(state, player, unit_things(unit), resource, due, count)
        if name == "fleet" and "advanced construction" in technologies(state, player):
            yield Term("advanced construction, 1 per fleet", count, "easy-fleets")


def _reliefs(
    state: State, player: Player, things: Collection[str], resource: str, due: int, count: int = 1
) -> Iterator[Term]:
    reliefs = sorted(lines(state, player, "relief", resource), key=lambda line: -line[1].least)
    for source, effect, amount in (*lines(state, player, "exempt"), *reliefs):
        if effect.thing in things:
            saved = due if effect.kind == "exempt" else min(amount * count, max(0, due - effect.least * count))
            due -= saved
            yield card_term(source, effect, -saved)


def weariness_upkeep(eyes: int, cubes: int, *, attacker: bool) -> int:
    return (eyes + cubes) // (1 if attacker else 2)


def war_upkeep(state: State, player: Player) -> Iterator[Term]:
    for war in state.wars:
        own = _weariness_terms(state, war, player)
        yield from own
        if player.name != war.attacker:
            left = Sum(_weariness_terms(state, war, state.player(war.defender))).total
            for ally in war.allies:
                left -= (share := min(left, war.shares.get(ally, 0)))
                if player.name == ally:
                    yield Term(f"share of {war.defender}'s war with {war.attacker}", share, "war-upkeep-shares")
                elif own:
                    yield Term(f"{ally}'s share of it", -share, "war-upkeep-shares")


def _weariness_terms(state: State, war: War, player: Player) -> list[Term]:
    if not (weariness := war.weariness_of(player.name)):
        return []
    eyes, cubes, attacker = weariness.eyes, weariness.cubes, war.attacker == player.name
    due = weariness_upkeep(eyes, cubes, attacker=attacker)
    label = f"war with {war.enemies_of(player.name)[0]}: eyes {eyes}, cubes {cubes}"
    found = [Term(label + ("" if attacker else ", halved for the defender"), due, "war-weariness")]
    if has_trait(state, player, "indoctrinated"):
        lower = weariness_upkeep(max(0, eyes - 2) // 2, cubes, attacker=attacker)
        found.append(Term("indoctrination", lower - due, rule_of("indoctrination")))
    return found


def size(state: State, player: Player) -> Sum:
    return floored(card_terms(state, player, "size"), "state-limit")


def floored(found: list[Term], rule: str) -> Sum:
    below = -Sum(found).total
    return Sum([*found, Term("never below 0", below, rule)] if below > 0 else found)


@remembered
def skips_income(state: State, player: Player) -> bool:
    """Whether the next income is skipped, as things stand."""
    limit = size(state, player).total
    if state.anarchy and not limit:
        return True
    return len(state.planets(player)) > limit and not player.skipped_income and state.options.mode != "war"


def net(state: State, player: Player, resource: str) -> int:
    """What the next income phase does to an account, as things stand."""

    def own(it: Player) -> int:
        earned = 0 if skips_income(state, it) else income(state, it, resource).total
        return earned - upkeep(state, it, resource).total

    if not has_trait(state, player, "pooled-income"):
        return own(player)
    members = [name for name in state.federation(player) if not state.player(name).out] or [player.name]
    shares = len(members) if state.options.fusion == "split" else 1
    share, rest = divmod(sum(own(state.player(name)) for name in members), shares)
    return share + rest if player.name == members[0] else share


def explain_net(state: State, player: Player, resource: str) -> list[Term]:
    earned = income(state, player, resource)
    found = list(earned.terms)
    if skips_income(state, player):
        found.append(Term("over the state size", -earned.total, "state-size"))
    found += [Term(it.label, -it.amount, it.rule) for it in upkeep(state, player, resource).terms]
    if shared := net(state, player, resource) - Sum(found).total:
        found.append(Term("shared with the federation", shared, rule_of("economic fusion")))
    return found
