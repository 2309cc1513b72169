"""The course of an institutional action: who may take it where, its price, its effect, and what that sets off."""

from referee.english import joined, plural
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.allowances import spend_action
from referee.games.sternenkinder.bookkeeping.prices import Bill, pay
from referee.games.sternenkinder.bookkeeping.wars import give_casus
from referee.games.sternenkinder.data.tables import Amounts, institutions
from referee.games.sternenkinder.economy.accounts import collect_plunder
from referee.games.sternenkinder.economy.technology import require_technology
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.icons import doubt, icon
from referee.games.sternenkinder.effects.sources import holds
from referee.games.sternenkinder.galaxy.control import controls
from referee.games.sternenkinder.galaxy.pieces import network_level, piece_of, production_partners
from referee.games.sternenkinder.galaxy.police import GUARD, strength
from referee.games.sternenkinder.institutions import agents, diplomats, outposts, reactions
from referee.games.sternenkinder.institutions.operations import (
    Operation,
    guard_posts,
    require_character,
    spend_act,
    victim_of,
)
from referee.games.sternenkinder.model.distances import steps
from referee.games.sternenkinder.model.records import LastLine
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import Piece
from referee.games.sternenkinder.model.turns import end_reaction_time, on_turn
from referee.games.sternenkinder.politics.war import require_unprotected
from referee.storage.patches import difference, document

OPERATIONS = outposts.OPERATIONS | diplomats.OPERATIONS | agents.OPERATIONS
GUARDS_ACTIONS = ("arrest", "uncover")


def proceed(play: Stern, piece: str, name: str, hex: str, detail: str, price: Amounts | None) -> None:
    state, row = play.state, institutions()[name]
    play.insist(piece != GUARD or name in GUARDS_ACTIONS, "guards", "By itself a guard only arrests or uncovers.")
    if row.reaction:
        reactions.react(play, piece, name, hex, detail, price)
        return
    end_reaction_time(state)
    player = on_turn(play, "politics")
    ship = _guard_post(play, player, hex) if piece == GUARD else piece_of(play, player, piece)
    label = hex or ship.at
    require_able(play, player, piece, ship, name)
    _require_range(play, player, ship, name, label)
    require_target(play, player, name, label)
    if row.illegal:
        _require_cover(play, player, name, label)
    play.say(f"{player.name}'s {piece}: {name} in {label}.")
    if piece == GUARD:
        spend_action(play, player, "institution", name)
    else:
        spend_act(play, player, piece, name)
    operation = OPERATIONS[name](play, player, piece, ship, name, label, detail)
    if operation.victim:
        require_unprotected(play, player, operation.victim)
    bill = _bill(operation).replaced(price)
    pay(play, player, name.capitalize(), bill, operation.rule, production_partners(state, player))
    operation.stake()
    if row.illegal:
        _commit_crime(play, operation)
    else:
        operation.carry_out()


def require_able(play: Stern, player: Player, piece: str, ship: Piece, name: str) -> None:
    row = institutions()[name]
    require_character(play, piece, ship, name)
    if row.technology and not (ship.posing == "witness" and "agent" in row.characters):
        require_technology(play, player, row.technology, name.capitalize(), f"ia-{name}")


def _guard_post(play: Stern, player: Player, label: str) -> Piece:
    """A guard acts as a police ship would in its hex, once a round. The hex may be left out if there is only one."""
    posts = [at for at in guard_posts(play.state, player) if label in ("", at)]
    play.insist(posts, "guards", f"{player.name} has no guard{f' in {label}' if label else ''}.")
    if len(posts) > 1:
        raise Invalid(f"That could be the guard in {joined(posts, 'or')}. Name the hex.")
    acted = f"the guard in {posts[0]}"
    play.require(acted not in player.this_round.used, "ia-repeat", "That guard has already done that this round.")
    player.this_round.used.append(acted)
    return Piece(posts[0], "police")


def _bill(operation: Operation) -> Bill:
    state, player, name, row = operation.state, operation.player, operation.name, operation.row
    bill = operation.bill()
    if row.illegal:
        label = "rival guards and police" + (doubt(state, name, "culture") if row.guess else "")
        bill.add(icon(state, name, "culture"), label, operation.surcharge(), "ia-price")
    bill.adjusted(state, player, ["institution"])
    hits_rival = operation.is_personal and operation.against(player.rival) and holds(state, player, "rival")
    if row.illegal and hits_rival:
        for resource, due in bill.amounts.items():
            bill.add(resource, "half against the rival", -(due // 2), "rival")
    return bill


def _commit_crime(play: Stern, operation: Operation) -> None:
    """Carries it out, and notes what an arrest or forged evidence would have to change."""
    state, player, victim, label = play.state, operation.player, operation.victim, operation.label
    watched = any(strength(state, it, label) for it in state.players)
    before, sanctions = document(state) if watched else {}, player.sanctions
    earlier_casus = None
    if victim and operation.gives_casus:
        earlier_casus = victim.casus.get(player.name, 0)
        give_casus(play, victim, player)
        victim.wronged_by = [*dict.fromkeys([*victim.wronged_by, player.name])]
    elif operation.row.casus:
        play.say(f"The network cloaks {operation.piece}, so there is no casus belli.")
    operation.carry_out()
    if operation.row.harm and operation.harmed:
        fire(play, player, "harm", Occasion(victim))
    if operation.is_personal:
        fire(play, player, "crime", Occasion(victim))
    collect_plunder(play)
    if watched:
        state.last_line = LastLine(
            player.name,
            operation.piece,
            [label],
            action=operation.name,
            victim=victim.name if victim and victim.name in state.names else None,
            casus=earlier_casus,
            sanctions=max(0, player.sanctions - sanctions),
            cargo=list(operation.ship.cargo),
            takeback=difference(document(state), before),
        )


def reach(name: str, level: int) -> int:
    """In steps, from a network of that level. A diplomat also recruits next door."""
    return level + 1 if name == "recruit" else level


def _require_range(play: Stern, player: Player, ship: Piece, name: str, label: str) -> None:
    state, needed = play.state, institutions()[name].network
    play.insist(state.has_tile(label), "map", f"There is no tile at {label}.")
    play.require(label == ship.at or state.at(label).kind != "unknown", "institutions", f"{label} is still face down.")
    level, away = network_level(state, player, ship.at), steps(state, ship.at, label)
    play.insist(away is not None, "ia-range", f"No chain of tiles leads from {ship.at} to {label}.")
    there, network = level - (away or 0), f"{player.name}'s network in {ship.at} is level {level}"
    in_reach = (away or 0) <= reach(name, level)
    play.require(in_reach, "ia-range", f"{label} is {plural(away or 0, 'step')} away, and {network}.")
    text = f"{name.capitalize()} needs network level {needed} at the target. {network}, which is {there} in {label}."
    play.require(there >= needed or not needed, "ia-range", text)


def require_target(play: Stern, player: Player, name: str, label: str) -> None:
    system, target = play.state.at(label), institutions()[name].target
    rivals = system.owner not in (None, player.name)
    fits, wording = {
        "any": (True, ""),
        "planet": (system.owner, "a settled planet"),
        "own planet": (system.owner == player.name, "a planet of your own"),
        "rival planet": (rivals, "another player's planet"),
        "rival homeworld": (rivals and system.kind == "homeworld", "another player's homeworld"),
        "rival holding": (victim_of(play.state, player, label), "another player's planet or route"),
        "asteroids or route": (system.kind == "asteroids" or system.route, "asteroids or a route"),
    }[target]
    play.insist(fits, f"ia-{name}", f"{name.capitalize()} is aimed at {wording}, and {label} is none.")


def _require_cover(play: Stern, player: Player, name: str, label: str) -> None:
    """Where the player has no control, a network can't share its round with another illegal action."""
    used, built, other = player.this_round.used, f"network in {label}", f"illegal in {label}"
    clash = built in used or (name == "network" and other in used)
    text = f"{player.name} doesn't control {label}, so a network must be this round's only illegal action there."
    play.require(not clash or controls(play.state, player, label), "networks", text)
    used.append(built if name == "network" else other)
