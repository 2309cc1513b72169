"""Institutional actions: who may take one where, and its price. Their effects are in `operations`."""

import re
from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.sternenkinder.economy.allowances import spend_action
from referee.games.sternenkinder.economy.prices import pay
from referee.games.sternenkinder.economy.technology import require_technology
from referee.games.sternenkinder.effects.standing import GUESSED, total
from referee.games.sternenkinder.galaxy.control import controls
from referee.games.sternenkinder.galaxy.geometry import HEX
from referee.games.sternenkinder.galaxy.pieces import piece_of, production_partners
from referee.games.sternenkinder.galaxy.routes import steps
from referee.games.sternenkinder.politics.operations import OPERATIONS, Operation, police, victim_of
from referee.games.sternenkinder.politics.war import give_casus, is_clan
from referee.games.sternenkinder.rounds.turns import active, on_turn, outside_battle
from referee.games.sternenkinder.state import Piece, Player, State, Stern
from referee.games.sternenkinder.tables import MILITIA_PER_LEVEL, Amounts, Institution, institutions
from referee.games.sternenkinder.words import AMOUNTS, PIECE
from referee.language.slots import Misfit, Name, Text
from referee.views import joined, plural

verbs = Verbs()
NAME = Name("institutional action", lambda _: institutions())
NAME.most_words = 1


class _Detail(Text):
    """What each action reads for itself."""

    def read(self, text: str, state: object) -> str:
        if re.search(r"^\d+\.\d|\bfor [-+]?\d", text, re.IGNORECASE):
            raise Misfit("")
        return text


def network_level(state: State, player: Player, label: str) -> int:
    """The player's own, or an intelligence partner's."""
    return max(state.at(label).networks.get(it.name, 0) for it in (player, *state.partners(player, "intelligence")))


def watchers(state: State, player: Player, label: str) -> int:
    """The rivals' guard levels and police in a hex, each of which makes an illegal action there 1 dearer."""
    system, count = state.at(label), 0
    for rival in state.others(player.name):
        watched = max(0, total(state, rival, "police")) if system.owner == rival.name else 0
        count += system.guards.get(rival.name, 0) + (police(rival, label) or watched)
    return count


def _actions(state: State) -> Iterator[str]:
    player = active(state)
    for piece in player.named() if state.phase == "politics" else ():
        for name, row in institutions().items():
            if player.pieces[piece].character in row.characters and not row.reaction:
                yield f"ia {piece} {name}"


@verbs.add(
    "ia PIECE NAME [HEX] [DETAIL] [for PRICE]",
    "an institutional action of an agent, diplomat or police ship",
    example="ia r1 theft 3.1 2 awe",
    candidates=_actions,
    piece=PIECE,
    name=NAME,
    hex=HEX,
    detail=_Detail(),
    price=AMOUNTS,
)
def ia(play: Stern, piece: str, name: str, hex: str = "", detail: str = "", price: Amounts | None = None) -> None:
    state, row = play.state, institutions()[name]
    player = outside_battle(play) if row.reaction else on_turn(play, "politics")
    ship = piece_of(play, player, piece)
    label = hex or ship.at
    text = f"That is for {joined(row.characters, 'or')} ships, and {piece} carries {ship.character or 'nobody'}."
    play.require(ship.character in row.characters, "institutions", text)
    if row.technology:
        require_technology(play, player, row.technology, name.capitalize(), f"ia-{name}")
    _require_range(play, player, ship, name, label)
    _require_target(play, player, name, label)
    if row.illegal:
        _require_cover(play, player, name, label)
    play.say(f"{player.name}'s {piece}: {name} in {label}.")
    _spend(play, player, piece, name)
    operation = OPERATIONS.get(name, Operation)(play, player, name, label, detail)
    bill = operation.bill(_price(operation, row, known=price is not None))
    bill.add("culture", "rival guards and police", watchers(state, player, label) * row.illegal, "ia-price")
    bill = bill.adjusted(state, player, ["institution"]).replaced(price)
    pay(play, player, name.capitalize(), bill, f"ia-{name}", production_partners(state, player))
    if row.guess and price is None:
        play.say(f"This action rests on {GUESSED} (rule icons).")
    if row.casus and (victim := victim_of(state, player, label)):
        give_casus(play, victim, player)
    operation.carry_out()


def _require_range(play: Stern, player: Player, ship: Piece, name: str, label: str) -> None:
    state, needed = play.state, institutions()[name].network
    play.insist(state.has_tile(label), "map", f"There is no tile at {label}.")
    play.require(label == ship.at or state.at(label).kind != "unknown", "institutions", f"{label} is still face down.")
    level, away = network_level(state, player, ship.at), steps(state, ship.at, label)
    play.insist(away is not None, "ia-range", f"No chain of tiles leads from {ship.at} to {label}.")
    there, network = level - (away or 0), f"{player.name}'s network in {ship.at} is level {level}"
    play.require(there >= 0, "ia-range", f"{label} is {plural(away or 0, 'step')} away, and {network}.")
    text = f"{name.capitalize()} needs network level {needed} at the target. {network}, which is {there} in {label}."
    play.require(there >= needed or not needed, "ia-range", text)


def _require_target(play: Stern, player: Player, name: str, label: str) -> None:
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


def _spend(play: Stern, player: Player, piece: str, name: str) -> None:
    """A character's first action is free, and the guard's repeats share one."""
    if name == "support":
        return
    acts, repeatable = player.pieces[piece].acts, name == "guard" or institutions()[name].reaction
    play.require(repeatable or name not in acts, "ia-repeat", f"{piece} has already done that this round.")
    if acts and not (name == "guard" and acts.count(name) > 1):
        spend_action(play, player, "institution", name)
    acts.append(name)


def _price(operation: Operation, row: Institution, *, known: bool) -> int:
    """In culture, before the surcharge. Where the table has typed the price, it is `known`."""
    state, system = operation.play.state, operation.system
    printed = re.search(r"(?:^| )(\d{1,4})$", operation.detail)
    if operation.name == "espionage" and is_clan(operation.player):
        return 0
    if row.price is None or (row.per == "half" and not printed):
        if known:
            return 0
        raise Invalid(f"{row.text} Work that price out, and end the line in it, like `for 3 culture`.")
    if row.per == "half" and printed:
        return int(printed[1]) // 2
    if row.per == "weariness":
        tracks = (war.weariness_of(system.owner or "") for war in state.wars)
        return max(0, row.price - sum(it.eyes + it.cubes for it in tracks if it))
    if row.per == "militia":
        each = row.price + sum(police(it, operation.label) for it in state.others(operation.player.name))
        return each * MILITIA_PER_LEVEL * system.level
    return row.price * (system.level if row.per == "planet level" else operation.times)
