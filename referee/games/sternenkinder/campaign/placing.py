"""What each side may place in a game's battle, and how it is fitted."""

from collections import Counter

from referee.engine.questions import Confirm
from referee.english import counted
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE, PLANETARY_SHIELD, Blueprint, blueprint
from referee.games.sternenkinder.battles.items import read_items
from referee.games.sternenkinder.battles.state import COLORS, Battle, Role, Side
from referee.games.sternenkinder.campaign.engagements import defenses, held_back, muster, usable_units
from referee.games.sternenkinder.data.tables import MILITIA_PER_LEVEL
from referee.games.sternenkinder.data.units import Unit, units
from referee.games.sternenkinder.effects.holdings import flagship, ship_class
from referee.games.sternenkinder.effects.icons import GUESSED
from referee.games.sternenkinder.effects.standing import has_trait, total
from referee.games.sternenkinder.effects.vocabulary import FITTINGS
from referee.games.sternenkinder.fleets.contents import as_rostered, unseal
from referee.games.sternenkinder.fleets.equipment import outfitted
from referee.games.sternenkinder.model.distances import influenced
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.language.names import slug

PLAINEST_HULLS = {"SS": "corvette", "SupS": "destroyer", "MS": "cruiser", "CS": "battleship"}


def _spare(state: State, label: str, battle: Battle, role: Role) -> Counter[str]:
    """What the side owns and has not placed."""
    side = battle.side(role)
    player = state.player(side.player)
    owned = usable_units(player, battle.enemy(role).player)
    if not state.easy and "missile base" in defenses(state, player, label):
        owned[MISSILE_BASE] += 1
    return owned - Counter(unit.type for unit in side.units if not unit.extra)


def reserves(at: At, label: str, battle: Battle, role: Role) -> Counter[str]:
    """At its own seat, a side is offered only what its rosters hold."""
    state, side = at.state, battle.side(role)
    spare = _spare(state, label, battle, role)
    if state.options.rosters and at.private and at.player == side.player and (mustered := muster(state, battle, side)):
        aboard = Counter(design.unit.id for design in _unplaced(mustered, side))
        return spare & (aboard + Counter([MISSILE_BASE]))
    return spare


def admit(play: Stern, label: str, battle: Battle, role: Role, designs: list[Blueprint]) -> list[Blueprint]:
    """A side places only what it owns. The defender may arm a missile base by placing it."""
    state, side = play.state, battle.side(role)
    player = state.player(side.player)
    spare = _spare(state, label, battle, role)
    lacking = Counter(design.unit.id for design in designs) - spare
    text = f"{player.name} lacks {counted(lacking.elements())}, and can still place {counted(spare.elements())}."
    play.require(not lacking, "engaging", text + held_back(player, battle.enemy(role).player))
    if state.options.rosters:
        designs = _by_the_rosters(play, battle, side, designs)
    designs = [_fitted(state, player, design) for design in designs]
    _hoist_flag(play, battle, role, designs, spare)
    return designs


def _by_the_rosters(play: Stern, battle: Battle, side: Side, designs: list[Blueprint]) -> list[Blueprint]:
    """The side's fleets must hold them. On a map, each ship gets the items that its roster has for it."""
    unseal(play, side.player)
    mustered = muster(play.state, battle, side)
    if not (mustered and designs):
        return designs
    owned = play.state.player(side.player).units  # an armed missile base is none of them
    placed = [*(unit.type for unit in side.units if not unit.extra), *(design.unit.id for design in designs)]
    lacking = Counter(kind for kind in placed if kind in owned) - Counter(design.unit.id for design in mustered)
    play.require(not lacking, "rosters", f"By the rosters, {side.player}'s fleets here don't hold that.")
    if battle.mode != "space":
        return designs
    waiting = _unplaced(mustered, side)
    return [as_rostered(ship, [it for it in waiting if it.unit.id == ship.unit.id]) for ship in designs]


def _unplaced(mustered: list[Blueprint], side: Side) -> list[Blueprint]:
    waiting = list(mustered)
    for unit in (unit for unit in side.units if not unit.extra):
        if alike := [design for design in waiting if design.unit.id == unit.type]:
            waiting.remove(unit.design if unit.design in alike else alike[0])
    return waiting


def _hoist_flag(play: Stern, battle: Battle, role: Role, designs: list[Blueprint], spare: Counter[str]) -> None:
    """The first of its kind to be placed is the flagship. Its owner is asked only if others of the kind stay behind."""
    side, engagement = battle.side(role), play.state.engagement
    lead, ids = flagship(play.state.player(side.player)), [design.unit.id for design in designs]
    if not engagement or lead not in ids or any(unit.id in engagement.flagships for unit in side.units):
        return
    text = f"Is the first {lead} of these your flagship?"
    if ids.count(lead) < spare[lead] and not play.ask(Confirm(side.player, text, "flagship", on_no="It stays behind.")):
        return
    index = ids.index(lead)
    name = f"{COLORS[role]}{len(side.units) + index + 1}"
    engagement.flagships.append(name)
    if battle.mode != "easy":
        designs[index] = _as_flagship(designs[index])
        play.say(f"{name} is the flagship: one more shot with its first weapon, and +1 hull, {GUESSED}.")


def _as_flagship(design: Blueprint) -> Blueprint:
    items = read_items(design.fitted) if design.fitted else []
    fitted = [str(item) for item in items if item.kind in ("weapon", "gun")]
    printed = [] if fitted else list(design.unit.weapons)  # named again, or the extra copy would replace them
    extra = [first.lstrip("0123456789 ") for first in (fitted or printed)[:1]]
    return design.refitted(" and ".join([f"hull {design.hull + 1}", *printed, *extra]))


def _fitted(state: State, player: Player, design: Blueprint) -> Blueprint:
    """The Sovereignty with the figures of its hull, and in easy combat a fleet with its owner's technologies."""
    if design.unit.id == "sovereignty" and design.arena == "space" and player.eyes.get("sovereignty", 0) > 1:
        hull = sovereign_hull(player)
        own = f"class {hull.size.lower()} and initiative {hull.initiative} and move {hull.move} and hull {hull.hull}"
        return blueprint("sovereignty", own, "space").refitted(design.fitted)
    if design.unit.id in ("fleet", "defense") or (design.arena == "easy" and design.unit.kind == "unique"):
        levels = {kind: total(state, player, kind) for kind in FITTINGS}
        return design.refitted(" and ".join(f"{kind} {level}" for kind, level in levels.items() if level > 0))
    return outfitted(state, player, design)


def sovereign_hull(player: Player) -> Unit:
    """The one last named for it, or else the plainest of its class."""
    size, named = ship_class(player, "sovereignty"), units().get(player.named_for.get("sovereignty", ""))
    return named if named and named.size == size else units()[PLAINEST_HULLS[size]]


def muster_militia(play: Stern, label: str, battle: Battle) -> list[str]:
    """Those that defend the planet. Any that go over to the attacker join that side now."""
    state = play.state
    attacker, defender = state.player(battle.attacker.player), state.player(battle.defender.player)
    count = MILITIA_PER_LEVEL * state.at(label).level
    swayed = label in influenced(state, attacker)
    kind = "infantry" if has_trait(state, defender, "drilled-militia") else "militia"
    if not swayed and not has_trait(state, defender, "defecting-militia"):
        return [kind] * count
    if not any(unit.extra for unit in battle.attacker.units):
        for _ in range(count):
            battle.enlist("attacker", blueprint(kind, "", "ground"), extra=True)
        play.say(f"The {count} militia fight for {attacker.name}, by {'influence' if swayed else 'slave labor'}.")
    return []


def extra_defenders(play: Stern, label: str, battle: Battle) -> list[Blueprint]:
    state = play.state
    defender = state.player(battle.defender.player)
    standing = defenses(state, defender, label)
    if battle.mode == "easy":
        return [_fitted(state, defender, blueprint("defense", "", "easy"))] * len(standing)
    if battle.mode != "ground":
        return []
    placed = [unit.type for unit in battle.defender.units]
    names = [] if state.easy else [name for name in map(slug, standing) if name not in (*placed, PLANETARY_SHIELD)]
    return [blueprint(name, "", "ground") for name in names + muster_militia(play, label, battle)]
