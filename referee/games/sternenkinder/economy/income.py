"""Income, upkeep and state size, each as a sum of what a player owns."""

from collections import Counter
from collections.abc import Collection, Iterator

from referee.engine.sums import Sum
from referee.games.sternenkinder.effects.counts import STARBASES, contracts_held, is_warship
from referee.games.sternenkinder.effects.standing import GUESSED, has_trait, lines, rule_of, technologies, term, terms
from referee.games.sternenkinder.galaxy.routes import connected
from referee.games.sternenkinder.state import Player, State
from referee.games.sternenkinder.tables import DEFENSES, RESOURCES, buildings, policies, split_building
from referee.games.sternenkinder.units import Unit, units
from referee.reply import Term

YIELD_PER_LEVEL = 2
COUNSELOR_UPKEEP = 3
CIVILIANS = {"r": "research-ship", "c": "colony-ship"}


def income(state: State, player: Player, resource: str) -> Sum:
    """Before upkeep."""
    found = []
    for label, planet in state.planets(player).items():
        own = [Term(f"{planet.kind} {label}", planet.yields.count(resource), "income")]
        for level in planet.levels(resource):
            own.append(Term(f"{resource} {level} on {label}", YIELD_PER_LEVEL * level, "resource-buildings"))
            own += [Term(f"the center on {label}", level, "center")] * ("center" in planet.buildings)
        found += own
        if planet.blockade:
            found.append(Term(f"{planet.blockade}'s blockade of {label}", -Sum(own).total, "blockade"))
    if resource == "awe":
        colonies = state.colonies(player)
        found += [Term(f"{at} is connected", colonies[at].level, "routes") for at in connected(state, player, colonies)]
    if resource == "culture":
        each = contracts_held(state, player) + sum(law.proposer == player.name for law in state.laws)
        found += [
            Term(f"embassy on {at}", each, "embassies") for at, it in state.charted() if it.embassy == player.name
        ]
    found.append(Term("development aid", player.aid, "aid"))
    return Sum([line for line in found if line.amount] + terms(state, player, "income", resource))


def upkeep(state: State, player: Player, resource: str) -> Sum:
    found = [*_of_buildings(state, player, resource), *_of_units(state, player, resource)]
    if resource == "awe":
        guards = ((label, system.guards.get(player.name, 0)) for label, system in state.charted())
        found += [Term(f"guard {level} in {label}, {GUESSED}", level // 2, "guards") for label, level in guards]
    if resource == "culture":
        found += [Term(name, policies()[name].upkeep, rule_of(name)) for name in player.policies]
        found += [Term(counselor.name, COUNSELOR_UPKEEP, "counselors") for counselor in player.counselors]
        found += _of_wars(state, player)
    return Sum([line for line in found if line.amount] + terms(state, player, "upkeep", resource))


def building_things(kind: str) -> list[str]:
    """What an effect may call a building of that kind."""
    return ["building", kind, f"{kind} building", *["resource building"] * (kind in RESOURCES)]


def _of_buildings(state: State, player: Player, resource: str) -> Iterator[Term]:
    planets = state.planets(player).items()
    standing = [(label, building) for label, planet in planets if not planet.blockade for building in planet.buildings]
    standing += [(label, "embassy") for label, system in state.charted() if system.embassy == player.name]
    for label, building in standing:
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
    things += ["warship", *["grouped warship"] * (unit.upkeep_per > 1)] * is_warship(unit.id)
    return things + ["starbase"] * (unit.id in STARBASES)


def _of_units(state: State, player: Player, resource: str) -> Iterator[Term]:
    for name, count in Counter([*player.units, *(CIVILIANS[piece[0]] for piece in player.named("rc"))]).items():
        if paid_in(unit := units()[name]) != resource:
            continue
        due = unit.upkeep_of(count)
        if unit.upkeep_per > 1 and due and state.options.group_upkeep != "groups":
            due = unit.upkeep * (1 if state.options.group_upkeep == "once" else count - unit.upkeep_per + 1)
        yield Term(f"{count} {name}", due, "group-upkeep" if unit.upkeep_per > 1 else "upkeep")
        yield from _reliefs(state, player, unit_things(unit), resource, due, count)
        if name == "fleet" and "advanced construction" in technologies(state, player):
            yield Term("advanced construction, 1 per fleet", count, "easy-fleets")


def _reliefs(
    state: State, player: Player, things: Collection[str], resource: str, due: int, count: int = 1
) -> Iterator[Term]:
    for source, effect, amount in (*lines(state, player, "exempt"), *lines(state, player, "relief", resource)):
        if effect.thing in things:
            saved = due if effect.kind == "exempt" else min(amount * count, max(0, due - effect.least * count))
            due -= saved
            yield term(source, effect, -saved)


def weariness_upkeep(eyes: int, cubes: int, *, attacker: bool) -> int:
    return (eyes + cubes) // (1 if attacker else 2)


def _of_wars(state: State, player: Player) -> Iterator[Term]:
    for war in state.wars:
        if weariness := war.weariness_of(player.name):
            eyes, cubes, attacker = weariness.eyes, weariness.cubes, war.attacker == player.name
            due = weariness_upkeep(eyes, cubes, attacker=attacker)
            label = f"war with {war.enemies_of(player.name)[0]}: eyes {eyes}, cubes {cubes}"
            yield Term(label + ("" if attacker else ", halved for the defender"), due, "war-weariness")
            if has_trait(state, player, "indoctrinated"):
                lower = weariness_upkeep(max(0, eyes - 2) // 2, cubes, attacker=attacker)
                yield Term("indoctrination", lower - due, rule_of("indoctrination"))


def size(state: State, player: Player) -> Sum:
    return Sum(terms(state, player, "size"))


def skips_income(state: State, player: Player) -> bool:
    """Whether the next income is skipped, as things stand."""
    over = len(state.planets(player)) > size(state, player).total
    return over and not player.skipped_income and state.options.mode != "war"


def net(state: State, player: Player, resource: str) -> int:
    """What the next income phase does to an account, as things stand."""

    def own(it: Player) -> int:
        earned = 0 if skips_income(state, it) else income(state, it, resource).total
        return earned - upkeep(state, it, resource).total

    if not has_trait(state, player, "pooled-income"):
        return own(player)
    members = state.federation(player)
    share, rest = divmod(sum(own(state.player(name)) for name in members), len(members))
    return share + rest * (player.name == members[0])


def explain_net(state: State, player: Player, resource: str) -> list[Term]:
    earned = income(state, player, resource)
    found = [*earned.terms, *[Term("over the state size", -earned.total, "state-size")] * skips_income(state, player)]
    found += [Term(it.label, -it.amount, it.rule) for it in upkeep(state, player, resource).terms]
    shared = net(state, player, resource) - Sum(found).total
    return found + [Term("shared with the federation", shared, rule_of("economic fusion"))] * bool(shared)
