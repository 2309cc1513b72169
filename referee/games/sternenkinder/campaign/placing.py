"""What each side may place in a game's battle, and how it is fitted."""

from collections import Counter

from referee.engine.questions import Confirm
from referee.english import counted, joined
from referee.games.sternenkinder.battles import board
from referee.games.sternenkinder.battles.blueprints import MISSILE_BASE, MOST_UNITS, Blueprint, blueprint
from referee.games.sternenkinder.battles.items import read_items
from referee.games.sternenkinder.battles.setup import guide_by_own_units
from referee.games.sternenkinder.battles.state import COLORS, Battle, Side
from referee.games.sternenkinder.campaign.parties import (
    available,
    engaged_markers,
    engagement_of,
    fit_for,
    held_back,
    is_garrison,
    is_unlisted,
    muster,
    sides_of,
    unplaced,
    waiting_civilians,
)
from referee.games.sternenkinder.campaign.troops import require_ride
from referee.games.sternenkinder.effects.holdings import flagship, sovereign_hull
from referee.games.sternenkinder.effects.icons import GUESSED
from referee.games.sternenkinder.effects.standing import total
from referee.games.sternenkinder.effects.vocabulary import FITTINGS
from referee.games.sternenkinder.fleets.contents import aboard, as_rostered, rostered, types, unseal
from referee.games.sternenkinder.fleets.equipment import outfitted
from referee.games.sternenkinder.fleets.holds import built_starbases, is_starbase
from referee.games.sternenkinder.galaxy.neutrals import on_cards
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL


def _spare(state: State, battle: Battle, party: Player) -> Counter[str]:
    """What the party may have here and has not placed."""
    placed = sides_of(battle, party.name)[0].units_of(party.name)
    if is_unlisted(state, battle, party):
        return Counter(dict.fromkeys(on_cards(state), MOST_UNITS))
    warships = available(state, battle, party) - Counter(unit.type for unit in placed if not unit.extra)
    return warships + Counter(waiting_civilians(state, battle, party).values())


def deployment_guide(state: State, battle: Battle) -> str:
    parties = (state.side(side.player) for side in (battle.attacker, battle.defender))
    spare = {party.name: _spare(state, battle, party) for party in parties}
    return guide_by_own_units(battle, {name: Counter(fit_for(battle.mode, units)) for name, units in spare.items()})


def reserves(at: At, battle: Battle, name: str) -> Counter[str]:
    """At its own seat, a party is offered only what its rosters hold."""
    state, party = at.state, at.state.side(name)
    spare = _spare(state, battle, party)
    if state.options.rosters and at.private and at.player == name and name != NEUTRAL:
        return spare & _allowed_by_the_rosters(state, battle, party, spare)
    return spare


def admit(play: Stern, battle: Battle, name: str, designs: list[Blueprint]) -> list[Blueprint]:
    """A party places only what it owns. A planet's owner may arm a missile base by placing it."""
    state, party = play.state, play.state.side(name)
    spare = _spare(state, battle, party)
    lacking = Counter(design.unit.id for design in designs) - spare
    text = f"{name} lacks {counted(lacking.elements())}, and can still place {counted(spare.elements())}."
    if is_unlisted(state, battle, party):
        text = f"A neutral fleet holds {joined(spare, 'or')}."
    play.require(not lacking, "engaging", text + held_back(party, sides_of(battle, name)[1].player))
    _require_one_starbase(play, battle, designs)
    if battle.mode == "space" and battle.stage == "setup":
        _require_alternation(play, battle, name)
    if name == NEUTRAL:
        return _as_mustered(state, battle, party, designs)
    if state.options.rosters:
        unseal(play, name)
        lacking = Counter(design.unit.id for design in designs) - _allowed_by_the_rosters(state, battle, party, spare)
        play.require(not lacking, "rosters", f"By the rosters, {name}'s fleets here don't hold that.")
        designs = _as_mustered(state, battle, party, designs) if battle.mode == "space" else designs
    if battle.mode == "ground":
        require_ride(play, battle, party, len(designs))
    designs = [fitted_by(state, party, design) for design in designs]
    _hoist_flag(play, battle, party, designs, spare)
    _name_civilians(play, battle, party, designs)
    return designs


def _allowed_by_the_rosters(state: State, battle: Battle, party: Player, spare: Counter[str]) -> Counter[str]:
    """What its markers here hold. A garrison, or a marker without a roster, may have anything that is not elsewhere."""
    here = engaged_markers(state, battle, party)
    if muster(state, battle, party) and not is_garrison(state, battle, party):
        fixed = Counter(unit for unit in spare.elements() if unit == MISSILE_BASE or _stands_here(state, party, unit))
        fixed += Counter(waiting_civilians(state, battle, party).values())
        return Counter(design.unit.id for design in unplaced(state, battle, party)) | fixed
    return spare - types(aboard(state, party, (name for name in party.named("f") if name not in here)))


def _stands_here(state: State, party: Player, unit: str) -> bool:
    return is_starbase(unit) and engagement_of(state).at in built_starbases(party)


def _as_mustered(state: State, battle: Battle, party: Player, designs: list[Blueprint]) -> list[Blueprint]:
    waiting = unplaced(state, battle, party)
    return [as_rostered(ship, [it for it in waiting if it.unit.id == ship.unit.id]) for ship in designs]


def _require_one_starbase(play: Stern, battle: Battle, designs: list[Blueprint]) -> None:
    if arriving := sum(is_starbase(design.unit.id) for design in designs):
        count = arriving + sum(is_starbase(unit.type) and not unit.extra for unit in battle.units)
        play.require(count <= 1, "starbases", "A system holds one starbase.")


def _require_alternation(play: Stern, battle: Battle, name: str) -> None:
    """The attacker begins. A side may place twice running once the other has nothing left."""
    state, (side, enemy) = play.state, sides_of(battle, name)
    own, theirs = (sum(not unit.extra for unit in it.units) for it in (side, enemy))
    if own < theirs + (side is battle.attacker):
        return
    others = [state.side(party) for party in enemy.parties]
    waiting = [it for it in others if fit_for("space", _spare(state, battle, it))]
    if any(it.name != NEUTRAL and rostered(it) for it in waiting):
        unseal(play, *(it.name for it in waiting if it.name != NEUTRAL))
    sure = any(_has_more(state, battle, it) for it in waiting)
    turn = f"The sides take turns, the attacker first, and it is {enemy.player}'s turn to place a ship"
    play.require(not sure, "deployment", f"{turn}.")
    if not sure and own == theirs + (side is battle.attacker) and not all(muster(state, battle, it) for it in waiting):
        play.warn(f"{turn}, if there is one left in this system.")


def _has_more(state: State, battle: Battle, party: Player) -> bool:
    """For certain: by its muster, or since each marker holds a ship. Ships that find no room wait."""
    side, role = sides_of(battle, party.name)[0], battle.role_of(party.name)
    zone = [at for at in board.names(battle.rules).values() if board.zone(battle, at) == role]
    if all(board.occupants(battle, at) for at in zone):
        return False
    placed = len(side.units_of(party.name))
    return bool(unplaced(state, battle, party)) or placed < len(engaged_markers(state, battle, party))


def _hoist_flag(play: Stern, battle: Battle, party: Player, designs: list[Blueprint], spare: Counter[str]) -> None:
    """The first of its kind to be placed is the flagship. Its owner is asked only if others of the kind stay behind."""
    side, engagement = sides_of(battle, party.name)[0], engagement_of(play.state)
    lead, ids = flagship(party), [design.unit.id for design in designs]
    if lead not in ids or any(unit.id in engagement.flagships for unit in side.units_of(party.name)):
        return
    text = f"Is the first {lead} of these your flagship?"
    if ids.count(lead) < spare[lead] and not play.ask(Confirm(party.name, text, "flagship", on_no="It stays behind.")):
        return
    index = ids.index(lead)
    name = _name_to_be(battle, side, index)
    engagement.flagships.append(name)
    if battle.mode != "easy":
        designs[index] = _as_flagship(designs[index])
        play.say(f"{name} is the flagship: one more shot with its first weapon, and +1 hull, {GUESSED}.")


def _name_to_be(battle: Battle, side: Side, index: int) -> str:
    """Of a unit among those that a line is placing."""
    return f"{COLORS['attacker' if side is battle.attacker else 'defender']}{len(side.units) + index + 1}"


def _name_civilians(play: Stern, battle: Battle, party: Player, designs: list[Blueprint]) -> None:
    waiting = waiting_civilians(play.state, battle, party)
    for index, design in enumerate(designs):
        if piece := next((name for name, hull in waiting.items() if hull == design.unit.id), None):
            del waiting[piece]
            unit = _name_to_be(battle, sides_of(battle, party.name)[0], index)
            engagement_of(play.state).civilians[unit] = piece
            play.say(f"{unit} is {party.name}'s {piece}.")


def _as_flagship(design: Blueprint) -> Blueprint:
    items = read_items(design.fitted) if design.fitted else []
    fitted = [str(item) for item in items if item.kind in ("weapon", "gun")]
    printed = [] if fitted else list(design.unit.weapons)  # named again, or the extra copy would replace them
    extra = [first.lstrip("0123456789 ") for first in (fitted or printed)[:1]]
    return design.refitted(" and ".join([f"hull {design.hull + 1}", *printed, *extra]))


def fitted_by(state: State, player: Player, design: Blueprint) -> Blueprint:
    """The Sovereignty with the figures of its hull, and in easy combat a fleet with its owner's technologies."""
    if design.unit.id == "sovereignty" and design.arena == "space" and player.eyes.get("sovereignty", 0) > 1:
        hull = sovereign_hull(player)
        own = f"class {hull.size.lower()} and initiative {hull.initiative} and move {hull.move} and hull {hull.hull}"
        return blueprint("sovereignty", own, "space").refitted(design.fitted)
    if design.unit.id in ("fleet", "defense") or (design.arena == "easy" and design.unit.kind == "unique"):
        levels = {kind: total(state, player, kind) for kind in FITTINGS}
        return design.refitted(" and ".join(f"{kind} {level}" for kind, level in levels.items() if level > 0))
    return outfitted(state, player, design)
