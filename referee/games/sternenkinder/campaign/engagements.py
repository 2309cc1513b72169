"""Opening a battle in a game, and what each side may bring to it."""

from collections import Counter
from collections.abc import Iterator
from itertools import permutations

from msgspec.structs import replace

from referee.engine.questions import Confirm
from referee.engine.verbs import Verb, Verbs
from referee.english import counted, joined
from referee.errors import Invalid
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE, PLANETARY_SHIELD, Blueprint, blueprint
from referee.games.sternenkinder.battles.items import read_items
from referee.games.sternenkinder.battles.setup import open_battle, setup_guide
from referee.games.sternenkinder.battles.state import COLORS, Battle, Mode, Role, battle_of
from referee.games.sternenkinder.campaign.conquest import (
    BY_HAND,
    fleet_hexes,
    may_attack,
    meeting_places,
    require_hostility,
)
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.data.tables import DEFENSES, MILITIA_PER_LEVEL
from referee.games.sternenkinder.data.units import Unit, units
from referee.games.sternenkinder.effects.holdings import flagship, is_warship, ship_class
from referee.games.sternenkinder.effects.routes import influenced
from referee.games.sternenkinder.effects.standing import GUESSED, has_trait, total
from referee.games.sternenkinder.effects.vocabulary import FITTINGS
from referee.games.sternenkinder.model.state import Engagement, Player, State, Stern
from referee.games.sternenkinder.model.turns import active, on_turn
from referee.games.sternenkinder.model.words import SIDE
from referee.language.names import slug
from referee.language.slots import Name

verbs = Verbs()
MODE = Name("kind of battle", ("space", "ground", "fast", "easy"))
MODE.most_words = 1
PLAINEST_HULLS = {"SS": "corvette", "SupS": "destroyer", "MS": "cruiser", "CS": "battleship"}


def defenses(state: State, owner: Player, label: str) -> list[str]:
    """The defensive buildings, in the order in which they fight."""
    planet = state.at(label)
    return [building for building in DEFENSES if building in planet.buildings and planet.owner == owner.name]


def is_defended(state: State, defender: Player, label: str) -> bool:
    """In space."""
    return bool(defender.pieces_at(label, "f") or (state.easy and defenses(state, defender, label)))


def require_fleet_and_turn(play: Stern, player: Player, label: str, what: str) -> None:
    """An attacker has one space battle, one bombardment and one ground battle per hex and round."""
    play.insist(play.state.has_tile(label), "map", f"There is no tile at {label}.")
    play.require(player.pieces_at(label, "f"), "engaging", f"{player.name} has no fleet in {label}.")
    done = f"{what} in {label}" in player.this_round.used
    play.require(not done, "engaging", f"{player.name} has had this round's {what} in {label}.")


def require_clear_sky(play: Stern, defender: Player, label: str, rule: str) -> None:
    text = f"{defender.name} still defends {label} in space: `engage {defender.name} {label}` comes first."
    play.require(not is_defended(play.state, defender, label), rule, text)


def _require_battle(play: Stern, player: Player, defender: Player, mode: str, label: str) -> None:
    state = play.state
    require_fleet_and_turn(play, player, label, _kind(mode))
    if mode != "ground":
        play.require(is_defended(state, defender, label), "engaging", f"{defender.name} has no defense in {label}.")
        return
    play.insist(state.at(label).owner == defender.name, "invasion", f"{label} is not {defender.name}'s planet.")
    require_clear_sky(play, defender, label, "invasion")
    shielded = "planetary shield" in state.at(label).buildings and not state.easy
    play.require(not shielded, "invasion", f"A planetary shield covers {label}: `bombard` it first.")


def _kind(mode: str) -> str:
    return "ground battle" if mode == "ground" else "space battle"


def _forces(player: Player, mode: str, enemy: Player) -> list[str]:
    """The units that can fight in such a battle."""
    return [unit for unit in usable_units(player, enemy.name).elements() if is_warship(unit) != (mode == "ground")]


def _where(play: Stern, player: Player, defender: Player, mode: str) -> str:
    """The one hex that fits, or else the one whose refusal says most."""
    met = meeting_places(play.state, player, defender)
    play.insist(met, "engaging", f"No fleet of {player.name}'s is at a fleet or planet of {defender.name}'s.")
    fitting = [label for label in met if play.allows(_require_battle, play, player, defender, mode, label)]
    if len(fitting) > 1:
        raise Invalid(f"That could be in {joined(fitting, 'or')}. Name the hex.")
    return (fitting or met)[0]


def _engagements(state: State) -> Iterator[str]:
    if state.phase != "battle":
        return
    player = active(state)
    for other in state.others(player.name):
        if may_attack(state, player, other):
            modes = [mode for mode in ("", " fast", " ground") if _forces(player, mode.strip(), other)]
            yield from (f"engage {other.name}{mode} {label}" for label in fleet_hexes(player) for mode in modes)


@verbs.add(
    "engage DEFENDER [MODE] [HEX]",
    "opens a space battle, a `fast` one, or a `ground` invasion",
    example="engage bob ground 3.7",
    candidates=_engagements,
    defender=SIDE,
    mode=MODE,
    hex=HEX,
)
def engage(play: Stern, defender: Player, mode: Mode = "space", hex: str = "") -> None:
    state = play.state
    play.insist(defender is not state.neutral, "neutral-fleets", f"A neutral fleet is not engaged. {BY_HAND}")
    player = on_turn(play, "battle")
    require_hostility(play, player, defender)
    mode = "easy" if mode == "space" and state.easy else mode
    text = f"This game's combat is {state.options.combat}, which has no {mode} battles."
    play.require(mode == "ground" or (mode == "easy") == state.easy, "easy-fleets", text)
    label = hex or _where(play, player, defender, mode)
    _require_battle(play, player, defender, mode, label)
    open_engagement(play, player, defender, mode, label)
    _warn_if_unarmed(play, player, mode, defender)
    if mode != "ground" and not (state.easy and defenses(state, defender, label)):
        _warn_if_unarmed(play, defender, mode, player)


def _warn_if_unarmed(play: Stern, player: Player, mode: Mode, enemy: Player) -> None:
    """The setup opens all the same, since it may be the referee's list of units that is wrong."""
    if not _forces(player, mode, enemy):
        name, lacking = player.name, "ground unit" if mode == "ground" else "warship"
        play.warn(
            f"{name} has no {lacking} to place, so this battle can't start. `undo` calls it off, "
            f"`{name}: surrender` loses it, and `set {slug(name)}.units` corrects the list."
        )


def open_engagement(play: Stern, player: Player, defender: Player, mode: Mode, label: str) -> Battle:
    state = play.state
    player.this_round.used.append(f"{_kind(mode)} in {label}")
    state.engagement = Engagement(label)
    battle = open_battle(state, mode, player.name, defender.name)
    play.say(f"{player.name} (red) attacks {defender.name} (blue) in {label}.")
    for side, enemy in ((player, defender), (defender, player)):
        play.say(f"{side.name} owns {counted(_forces(side, mode, enemy))}.{_held_back(side, enemy.name)}")
    play.instruct(setup_guide(battle))
    return battle


def _placings(state: State) -> Iterator[str]:
    """All the forces of a side that has placed none. Secret rosters would decide otherwise."""
    battle = battle_of(state)
    if not state.engagement or state.options.rosters:
        return
    for side, enemy in permutations((battle.attacker, battle.defender)):
        forces = _forces(state.player(side.player), battle.mode, state.player(enemy.player))
        if forces and not side.units:
            yield f"{side.player}: place {counted(forces)}"


def offering_forces(verb: Verb) -> Verb:
    """Unlike a skirmish, a game knows what there is to place, so `moves` can list it."""
    return replace(verb, candidates=_placings) if verb.usage == "place UNITS" else verb


def usable_units(player: Player, enemy: str) -> Counter[str]:
    """A hired army never fights its lender."""
    return Counter(player.units) - Counter(_hired_from(player, enemy))


def _hired_from(player: Player, lender: str) -> list[str]:
    return [it.unit for it in player.hired if it.lender == lender]


def _held_back(player: Player, enemy: str) -> str:
    hired = _hired_from(player, enemy)
    return f" That leaves out {counted(hired)}, hired from {enemy}." if hired else ""


def admit(play: Stern, label: str, battle: Battle, role: Role, designs: list[Blueprint]) -> list[Blueprint]:
    """A side places only what it owns. The defender may arm a missile base by placing it."""
    state, side = play.state, battle.side(role)
    player = state.player(side.player)
    owned = usable_units(player, battle.enemy(role).player)
    if not state.easy and "missile base" in defenses(state, player, label):
        owned[MISSILE_BASE] += 1
    spare = owned - Counter(unit.type for unit in side.units if not unit.extra)
    lacking = Counter(design.unit.id for design in designs) - spare
    text = f"{player.name} lacks {counted(lacking.elements())}, and can still place {counted(spare.elements())}."
    play.require(not lacking, "engaging", text + _held_back(player, battle.enemy(role).player))
    designs = [_fitted(state, player, design) for design in designs]
    _hoist_flag(play, battle, role, designs, spare)
    return designs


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
    return design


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
