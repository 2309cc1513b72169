"""Opening a battle in a game, what each side may bring, and booking the result."""

from collections import Counter
from collections.abc import Iterator

from referee.engine.questions import Choice, Confirm
from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.sternenkinder.battles.blueprints import Blueprint, blueprint
from referee.games.sternenkinder.battles.items import read_items
from referee.games.sternenkinder.battles.setup import open_battle, setup_guide
from referee.games.sternenkinder.battles.state import COLORS, Battle, Mode, Role, Side
from referee.games.sternenkinder.campaign.conquest import may_attack, require_hostility, take_planet
from referee.games.sternenkinder.economy.buildings import demolish
from referee.games.sternenkinder.economy.forces import destroy_units
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.holdings import flagship, is_warship, ship_class
from referee.games.sternenkinder.effects.standing import GUESSED, has_trait, total
from referee.games.sternenkinder.effects.vocabulary import FITTINGS
from referee.games.sternenkinder.galaxy.control import leave
from referee.games.sternenkinder.galaxy.geometry import HEX, order
from referee.games.sternenkinder.galaxy.pieces import remove
from referee.games.sternenkinder.galaxy.routes import influenced
from referee.games.sternenkinder.politics.war import suffer
from referee.games.sternenkinder.rounds.endings import check_last_planet
from referee.games.sternenkinder.rounds.turns import active, on_turn
from referee.games.sternenkinder.state import Engagement, Player, State, Stern
from referee.games.sternenkinder.tables import DEFENSES, MILITIA_PER_LEVEL
from referee.games.sternenkinder.units import Unit, units
from referee.language.names import slug
from referee.language.slots import Name, Slot
from referee.views import counted, joined

verbs = Verbs()
MODE = Name("kind of battle", ("space", "ground", "fast", "easy"))
MODE.most_words = 1
MISSILE_BASE = "missile-base"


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
    require_fleet_and_turn(play, player, label, _kind(mode))
    if mode != "ground":
        play.require(
            is_defended(play.state, defender, label), "engaging", f"{defender.name} has no defense in {label}."
        )
        return
    play.insist(play.state.at(label).owner == defender.name, "invasion", f"{label} is not {defender.name}'s planet.")
    require_clear_sky(play, defender, label, "invasion")
    shielded = "planetary shield" in play.state.at(label).buildings and not play.state.easy
    play.require(not shielded, "invasion", f"A planetary shield covers {label}: `bombard` it first.")


def _kind(mode: str) -> str:
    return "ground battle" if mode == "ground" else "space battle"


def _fleet_hexes(player: Player) -> list[str]:
    return sorted({player.pieces[name].at for name in player.named("f")}, key=order)


def _where(play: Stern, player: Player, defender: Player, mode: str) -> str:
    """The one hex that fits, or else the one whose refusal says most."""
    hexes = _fleet_hexes(player)
    fitting = [label for label in hexes if play.allows(_require_battle, play, player, defender, mode, label)]
    if len(fitting) > 1:
        raise Invalid(f"That could be in {joined(fitting, 'or')}. Name the hex.")
    met = [it for it in hexes if play.state.at(it).owner == defender.name or defender.pieces_at(it, "f")]
    play.insist(
        fitting or met, "engaging", f"No fleet of {player.name}'s is at a fleet or planet of {defender.name}'s."
    )
    return (fitting or met)[0]


def _engagements(state: State) -> Iterator[str]:
    player = active(state)
    for other in state.others(player.name) if state.phase == "battle" else ():
        for label in _fleet_hexes(player) if may_attack(state, player, other) else ():
            yield from (f"engage {other.name}{mode} {label}" for mode in ("", " fast", " ground"))


@verbs.add(
    "engage DEFENDER [MODE] [HEX]",
    "opens a space battle, a `fast` one, or a `ground` invasion",
    example="engage bob ground 3.7",
    candidates=_engagements,
    defender=PLAYER,
    mode=MODE,
    hex=HEX,
)
def engage(play: Stern, defender: Player, mode: Mode = "space", hex: str = "") -> None:
    state, player = play.state, on_turn(play, "battle")
    require_hostility(play, player, defender)
    mode = "easy" if mode == "space" and state.easy else mode
    text = f"This game's combat is {state.options.combat}, which has no {mode} battles."
    play.require(mode == "ground" or (mode == "easy") == state.easy, "easy-fleets", text)
    label = hex or _where(play, player, defender, mode)
    _require_battle(play, player, defender, mode, label)
    open_engagement(play, player, defender, mode, label)


def open_engagement(play: Stern, player: Player, defender: Player, mode: Mode, label: str) -> Battle:
    state = play.state
    player.this_round.used.append(f"{_kind(mode)} in {label}")
    state.engagement = Engagement(label)
    battle = open_battle(state, mode, player.name, defender.name)
    play.say(f"{player.name} (red) attacks {defender.name} (blue) in {label}.")
    for side in (player, defender):
        play.say(f"{side.name} owns {counted(it for it in side.units if is_warship(it) != (mode == 'ground'))}.")
    play.instruct(setup_guide(battle))
    return battle


def admit(play: Stern, label: str, battle: Battle, role: Role, designs: list[Blueprint]) -> list[Blueprint]:
    """A side places only what it owns. The defender may arm a missile base by placing it."""
    state, side = play.state, battle.side(role)
    player = state.player(side.player)
    owned = Counter(
        player.units + [MISSILE_BASE] * (not state.easy and "missile base" in defenses(state, player, label))
    )
    owned -= Counter(it.unit for it in player.hired if it.lender == battle.enemy(role).player)
    spare = owned - Counter(unit.type for unit in side.units if not unit.extra)
    lacking = Counter(design.unit.id for design in designs) - spare
    text = f"{player.name} lacks {counted(lacking.elements())}, and can still place {counted(spare.elements())}."
    play.require(not lacking, "engaging", text)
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
    design = designs[index := ids.index(lead)]
    engagement.flagships.append(f"{COLORS[role]}{len(side.units) + index + 1}")
    if battle.mode == "easy":
        return
    fitted = [str(it) for it in (read_items(design.fitted) if design.fitted else ()) if it.kind in ("weapon", "gun")]
    arms = fitted or list(design.unit.weapons)
    again = [arms[0].lstrip("0123456789 ")] if arms else []
    designs[index] = design.refitted(" and ".join([f"hull {design.hull + 1}", *([] if fitted else arms), *again]))
    play.say(
        f"{engagement.flagships[-1]} is the flagship: one more shot with its first weapon, and +1 hull, {GUESSED}."
    )


def _fitted(state: State, player: Player, design: Blueprint) -> Blueprint:
    """With the owner's technologies, in easy combat, and the Sovereignty with the figures of its hull."""
    if design.unit.id == "sovereignty" and design.arena == "space" and player.eyes.get("sovereignty", 0) > 1:
        hull = sovereign_hull(player)
        own = f"class {hull.size.lower()} and initiative {hull.initiative} and move {hull.move} and hull {hull.hull}"
        return blueprint("sovereignty", " and ".join(filter(None, (own, design.fitted))), "space")
    as_fleet = design.unit.id in ("fleet", "defense") or (design.arena == "easy" and design.unit.kind == "unique")
    levels = {kind: total(state, player, kind) for kind in FITTINGS if as_fleet}
    return design.refitted(" and ".join(f"{kind} {level}" for kind, level in levels.items() if level > 0))


def sovereign_hull(player: Player) -> Unit:
    """The one last named for it, or else the plainest of its class."""
    size, named = ship_class(player, "sovereignty"), units().get(player.named_for.get("sovereignty", ""))
    plainest = {"SS": "corvette", "SupS": "destroyer", "MS": "cruiser", "CS": "battleship"}[size]
    return named if named and named.size == size else units()[plainest]


def muster_militia(play: Stern, label: str, battle: Battle) -> list[str]:
    """Those that defend the planet. Any that go over to the attacker join that side now."""
    state = play.state
    attacker, defender = state.player(battle.attacker.player), state.player(battle.defender.player)
    count = MILITIA_PER_LEVEL * state.at(label).level
    swayed = label in influenced(state, attacker)
    if not swayed and not has_trait(state, defender, "defecting-militia"):
        return ["infantry" if has_trait(state, defender, "drilled-militia") else "militia"] * count
    if not any(unit.extra for unit in battle.attacker.units):
        for _ in range(count):
            battle.enlist("attacker", blueprint("militia", "", "ground"), extra=True)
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
    names = [name for name in map(slug, standing) if name not in (*placed, "planetary-shield") and not state.easy]
    return [blueprint(name, "", "ground") for name in names + muster_militia(play, label, battle)]


def conclude(play: Stern, engagement: Engagement, battle: Battle) -> None:
    """Runs again after each question, so the books are done only once."""
    state, label = play.state, engagement.at
    won, lost = (
        (battle.attacker, battle.defender) if battle.winner == "attacker" else (battle.defender, battle.attacker)
    )
    winner, loser = state.player(won.player), state.player(lost.player)
    conquers = battle.mode == "ground" and battle.winner == "attacker"
    if not engagement.booked:
        engagement.booked = True
        _book_losses(play, engagement, won, loser)
        _book_losses(play, engagement, lost, winner)
        for side in (won, lost) if battle.mode != "ground" else ():
            fire(play, state.player(side.player), "damage", Occasion(counted=side.dealt))
        suffer(play, loser, winner)
        if conquers and state.at(label).owner == loser.name:
            take_planet(play, label, winner)
        for side in (won, lost) if battle.mode != "ground" else ():
            if not _ships_left(side):
                _remove_markers(play, state.player(side.player), label)
    if conquers and not state.winners:
        check_last_planet(play, loser)
    elif not state.winners and battle.mode != "ground" and loser.pieces_at(label, "f"):
        _retreat(play, loser, label, _ships_left(lost), winner, any(it.id in engagement.flagships for it in lost.units))
    state.engagement = None


def _book_losses(play: Stern, engagement: Engagement, side: Side, enemy: Player) -> None:
    player, label = play.state.player(side.player), engagement.at
    standing, lost = defenses(play.state, player, label), side.types("destroyed")
    guards = zip(standing, (unit for unit in side.units if unit.type == "defense"), strict=False)
    ruins = [it for it, unit in guards if unit.status == "destroyed"] + [it for it in standing if slug(it) in lost]
    for building in ruins:
        demolish(play.state.systems[label], building)
        play.instruct(f"Take the {building} off {label}.")
    fallen = [unit for unit in side.units if unit.status == "destroyed" and not unit.extra]
    _destroy(play, player, [unit.type for unit in fallen], enemy, any(it.id in engagement.flagships for it in fallen))


def _destroy(play: Stern, player: Player, names: list[str], enemy: Player, flag: bool) -> None:
    """As far as the player owns them: `force` can place more."""
    destroy_units(play, player, list((Counter(names) & Counter(player.units)).elements()), enemy, flag=flag)


def _ships_left(side: Side) -> list[str]:
    return [name for name in side.types("active", "withdrawn") if is_warship(name) and name != "defense"]


def _remove_markers(play: Stern, player: Player, label: str) -> None:
    for name in player.pieces_at(label, "f"):
        remove(play, player, name)


class _Refuge(Slot[str]):
    def read(self, text: str, state: State) -> str:
        return "none" if text.lower() == "none" else HEX.read(text, state)


def _retreat(play: Stern, loser: Player, label: str, ships: list[str], winner: Player, flag: bool) -> None:
    def refuges() -> list[str]:
        near = {at: play.state.at(at) for at in play.state.neighbors(label)}
        return [at for at, it in near.items() if it.kind != "unknown" and (it.kind != "supernova" or it.route)] + [
            "none"
        ]

    text = "Retreat to which face-up neighbor? Head for your nearest colony or fleet; `none` loses the ships."
    refuge = play.ask(Choice(loser.name, text, "retreat-to", _Refuge(), refuges))
    if refuge == "none":
        _destroy(play, loser, ships, winner, flag)
        _remove_markers(play, loser, label)
    elif refuge:
        for name in loser.pieces_at(label, "f"):
            loser.pieces[name].at = refuge
            play.instruct(f"Move {loser.name}'s {name} to {refuge}.")
        leave(play, loser, label)
