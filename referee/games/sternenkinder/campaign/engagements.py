"""Opening a battle in a game, and the forces that each side has for it."""

from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.english import joined
from referee.errors import Invalid
from referee.games.sternenkinder.battles.state import Mode
from referee.games.sternenkinder.campaign.conquest import (
    compulsory_battles,
    may_attack,
    meeting_places,
    neutral_battle,
    point_out_order,
    require_hostility,
)
from referee.games.sternenkinder.campaign.opening import open_engagement
from referee.games.sternenkinder.campaign.parties import (
    defenses,
    fit_for,
    usable_units,
)
from referee.games.sternenkinder.fleets.contents import fleet_hexes
from referee.games.sternenkinder.fleets.holds import built_starbases
from referee.games.sternenkinder.galaxy.neutrals import is_ambush
from referee.games.sternenkinder.galaxy.strength import hostile_neutrals
from referee.games.sternenkinder.model.offers import At, hex_among
from referee.games.sternenkinder.model.records import Engagement
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.games.sternenkinder.model.turns import active, either_side, on_turn
from referee.games.sternenkinder.model.words import SIDE, side_at
from referee.language.slots import Name

verbs = Verbs(needs="battles")
MODE = Name("kind of battle", ("space", "ground", "fast", "easy"))
MODE.most_words = 1


def is_defended(state: State, defender: Player, label: str) -> bool:
    """In space."""
    return bool(
        defender.fleets_at(label)
        or label in built_starbases(defender)
        or (state.easy and defenses(state, defender, label))
    )


def sky_guards(state: State, owner: Player, attacker: Player, label: str) -> list[Player]:
    """Who keeps the attacker from the owner's planet: the owner, and those at war on the owner's side."""
    enemies = (state.player(name) for name in state.enemies(attacker) if name not in state.enemies(owner))
    return [it for it in (owner, *(it for it in enemies if it is not owner)) if is_defended(state, it, label)]


def require_fleet_and_turn(play: Stern, player: Player, label: str, what: str) -> None:
    """An attacker has one space battle, one bombardment and one ground battle per hex and round."""
    play.insist(play.state.has_tile(label), "map", f"There is no tile at {label}.")
    play.require(player.pieces_at(label, "f"), "engaging", f"{player.name} has no fleet in {label}.")
    done = f"{what} in {label}" in player.this_round.used
    play.require(not done, "engaging", f"{player.name} has had this round's {what} in {label}.")


def require_clear_sky(play: Stern, player: Player, owner: Player, label: str, rule: str) -> None:
    for guard in sky_guards(play.state, owner, player, label)[:1]:
        text = f"{guard.name} still defends {label} in space: `engage {guard.name} {label}` comes first."
        play.require(False, rule, text)


def _require_battle(play: Stern, player: Player, defender: Player, mode: str, label: str) -> None:
    state = play.state
    if NEUTRAL in (player.name, defender.name):
        _require_neutral_battle(play, player, defender, mode, label)
        return
    if mode != "ground":
        require_fleet_and_turn(play, player, label, _kind(mode))
        play.require(is_defended(state, player, label), "armies", f"{player.name} has only an army in {label}.")
        play.require(is_defended(state, defender, label), "engaging", f"{defender.name} has no defense in {label}.")
        return
    if not landed(player, label):
        require_fleet_and_turn(play, player, label, _kind(mode))
    play.insist(state.at(label).owner == defender.name, "invasion", f"{label} is not {defender.name}'s planet.")
    if not landed(player, label):
        require_clear_sky(play, player, defender, label, "invasion")
        shielded = "planetary shield" in state.at(label).buildings and not state.easy
        play.require(not shielded, "invasion", f"A planetary shield covers {label}: `bombard` it first.")


def landed(player: Player, label: str) -> bool:
    """Whether troops that went down during the space battle are waiting to invade."""
    used = player.this_round.used
    return f"landing in {label}" in used and f"ground battle in {label}" not in used


def _require_neutral_battle(play: Stern, attacker: Player, defender: Player, mode: str, label: str) -> None:
    state, rule = play.state, "neutral-fleets"
    player = defender if attacker.name == NEUTRAL else attacker
    play.insist(state.has_tile(label), "map", f"There is no tile at {label}.")
    play.insist(mode != "ground", rule, "Neutral fleets fight only in space.")
    play.insist(state.neutral.pieces_at(label), rule, f"There is no neutral fleet in {label}.")
    there = player.fleets_at(label) if player is attacker else is_defended(state, player, label)
    play.require(there, "engaging", f"{player.name} has no fleet in {label}.")
    spared = player is defender and not hostile_neutrals(state, player, label)
    play.require(not spared, rule, f"That fleet leaves a {player.government} alone.")
    text = f"That belongs to the battle phase, unless the fleets have just met, and this is the {state.phase} phase."
    play.require(state.phase == "battle" or is_ambush(state, label), "phases", text)
    again = neutral_battle(label) in player.this_round.used
    play.require(not again, "engaging", f"{player.name} has fought the neutrals in {label} this round.")


def _kind(mode: str) -> str:
    return "ground battle" if mode == "ground" else "space battle"


def _forces(player: Player, mode: str, enemy: Player) -> list[str]:
    return fit_for(mode, usable_units(player, enemy.name))


def _where(play: Stern, player: Player, defender: Player, mode: str) -> str:
    """The one hex that fits, or else the one whose refusal says most."""
    met = meeting_places(play.state, player, defender)
    met += [at for at in _reach(player) if landed(player, at) and at not in met and mode == "ground"]
    play.insist(met, "engaging", f"No fleet of {player.name}'s is at a fleet or planet of {defender.name}'s.")
    fitting = [label for label in met if play.allows(_require_battle, play, player, defender, mode, label)]
    if len(fitting) > 1:
        raise Invalid(f"That could be in {joined(fitting, 'or')}. Name the hex.")
    return (fitting or met)[0]


def _engagements(state: State) -> Iterator[str]:
    """A battle that must be fought is offered to its attacker, whoever is the first player."""
    player, due = active(state), compulsory_battles(state) if state.phase == "battle" else []
    for attacker, enemy, label in due:
        if attacker is not player:
            yield from (f"{attacker.name}: engage {enemy.name}{mode} {label}" for mode in ("", " fast"))
    defending = [label for _, enemy, label in due if enemy is player]
    for other in state.others(player.name) if state.phase == "battle" else ():
        if may_attack(state, player, other):
            modes = [mode for mode in ("", " fast", " ground") if _forces(player, mode.strip(), other)]
            labels = [label for label in _reach(player) if label not in defending]
            yield from (f"engage {other.name}{mode} {label}" for label in labels for mode in modes)
    for label in meeting_places(state, player, state.neutral):
        yield from (f"engage neutral{mode} {label}" for mode in ("", " fast"))


def _defenders(at: At) -> list[str]:
    """Players attack each other only in the battle phase."""
    players = at.state.names if at.state.phase == "battle" or at.player == NEUTRAL else []
    return [name for name in (*players, NEUTRAL) if name != at.player]


def _reach(player: Player) -> list[str]:
    """The hexes of its markers, and of troops that have landed."""
    landings = (it.rpartition(" ")[2] for it in player.this_round.used if it.startswith("landing in "))
    return list(dict.fromkeys([*fleet_hexes(player), *landings]))


@verbs.add(
    "engage DEFENDER [MODE] [HEX]",
    "opens a space battle, a `fast` one, or a `ground` invasion",
    example="engage bob ground 3.7",
    candidates=_engagements,
    defender=SIDE.offering(_defenders),
    mode=MODE,
    hex=hex_among(lambda at: _reach(side_at(at))),
)
def engage(play: Stern, defender: Player, mode: Mode = "space", hex: str = "") -> None:
    player = either_side(play)
    play.insist(defender is not player, "engaging", f"{player.name} can't attack {player.name}.")
    if NEUTRAL not in (player.name, defender.name):
        on_turn(play, "battle")
        require_hostility(play, player, defender)
    mode = game_mode(play, mode)
    label = hex or _where(play, player, defender, mode)
    _require_battle(play, player, defender, mode, label)
    if mode != "ground":
        point_out_order(play, player, label)
    if NEUTRAL in (player.name, defender.name):
        (defender if player.name == NEUTRAL else player).this_round.used.append(neutral_battle(label))
    else:
        player.this_round.used.append(f"{_kind(mode)} in {label}")
    open_engagement(play, player, defender, mode, Engagement(label))


def game_mode(play: Stern, mode: Mode) -> Mode:
    """The kind of battle that is meant, with this game's combat."""
    state = play.state
    mode = "easy" if mode == "space" and state.easy else mode
    text = f"This game's combat is {state.options.combat}, which has no {mode} battles."
    play.require(mode == "ground" or (mode == "easy") == state.easy, "easy-fleets", text)
    return mode
