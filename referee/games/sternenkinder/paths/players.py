"""The paths of each player."""

from collections.abc import Callable
from functools import partial

from referee.engine.paths import Paths, insist_possible
from referee.engine.state import PLAYER
from referee.games.sternenkinder.bookkeeping.allowances import book, capacity, left
from referee.games.sternenkinder.bookkeeping.income import explain_net, income, net, size, upkeep
from referee.games.sternenkinder.bookkeeping.points import points
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.data.tables import ACTIONS, CAPACITIES, RESOURCES, spelt
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.forces import fleet_limit, forget_lost_units
from referee.games.sternenkinder.effects.holdings import factions
from referee.games.sternenkinder.galaxy.control import leave
from referee.games.sternenkinder.galaxy.discovery import introduce
from referee.games.sternenkinder.galaxy.pieces import piece_of
from referee.games.sternenkinder.model.records import Counselor
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import CHARACTERS, Piece
from referee.games.sternenkinder.model.words import (
    ACTION,
    CARD,
    FACTION,
    GOVERNMENT,
    PIECE,
    POLICY,
    RESOURCE,
    TECHNOLOGY,
    UNIT,
    note_new_name,
)
from referee.games.sternenkinder.paths.hexes import NOBODY, require_tile, set_owner
from referee.games.sternenkinder.politics import contracts
from referee.games.sternenkinder.politics.war import start_war
from referee.language.slots import LARGEST_NUMBER, ListOf, Name, Number, Slot
from referee.reply import Term

paths = Paths(res=RESOURCE, kind=ACTION, rival=PLAYER, piece=PIECE)
SIGNED = Number(-LARGEST_NUMBER)
PLAYERS = ListOf(PLAYER, may_be_empty=True, counts=False)


def list_of(slot: Slot[str], *, counts: bool = False) -> ListOf[str]:
    return ListOf(slot, may_be_empty=True, counts=counts)


def once_each(names: list[str]) -> list[str]:
    return list(dict.fromkeys(names))


def _of_player(name: str, meaning: str, rule: str, get: Callable[[State, Player], object], needs: str = "") -> None:
    paths.value(f"PLAYER.{name}", meaning, rule, get, needs=needs)


def _account(resource: str) -> None:
    _of_player(resource, f"the {spelt(resource)} account", "resources", lambda _, player: player.accounts[resource])
    paths.setter(f"PLAYER.{resource}", SIGNED)(lambda _, value, player: player.accounts.update({resource: value}))


def _set_left(play: Stern, value: int, player: Player, pool: str) -> None:
    book(play.state, player, pool, value - left(play.state, player, pool).total, "corrected", "corrections")


def _pool(pool: str, meaning: str, rule: str) -> None:
    _of_player(pool, f"{meaning} left this round", rule, lambda state, player: left(state, player, pool))
    paths.setter(f"PLAYER.{pool}", Number())(lambda play, value, player: _set_left(play, value, player, pool))


def _capacity(pool: str) -> None:
    _of_player(f"capacity.{pool}", f"{pool} capacity in a full round", "capacity", partial(capacity, pool=pool))
    _pool(pool, f"{pool} capacity", "capacity")


def _weariness(part: str) -> None:
    def get(state: State, player: Player, rival: Player) -> int:
        war = state.war_between(player, rival)
        return getattr(war and war.weariness_of(player.name), part, 0)

    def put(play: Stern, value: int, player: Player, rival: Player) -> None:
        war = play.state.war_between(player, rival)
        weariness = war and war.weariness_of(player.name)
        insist_possible(play, weariness, f"{player.name} is neither attacker nor defender in a war with {rival.name}.")
        setattr(weariness, part, value)

    paths.value(f"PLAYER.war.RIVAL.{part}", f"{part} of weariness in that war", "war-weariness", get)
    paths.setter(f"PLAYER.war.RIVAL.{part}", Number())(put)


for _name in RESOURCES:
    _account(_name)
paths.value("PLAYER.income.RES", "income before upkeep", "income", income)
paths.value("PLAYER.upkeep.RES", "upkeep", "upkeep", upkeep)
paths.value("PLAYER.net.RES", "what the next income would change", "income", net, explain=explain_net)
for _name in CAPACITIES:
    _capacity(_name)
_pool("votes", "votes", "council")
paths.value("PLAYER.actions.KIND", f"political actions left: {', '.join(ACTIONS)}", "political-actions", left)
paths.setter("PLAYER.actions.KIND", Number())(_set_left)
_of_player("size", "the most planets without a penalty", "state-limit", size)
_of_player("fleets", "easy combat's fleet limit", "easy-fleets", fleet_limit)
_of_player("vp", "victory points", "victory-points", points)
paths.field("PLAYER.goals", "government objectives met", "government-objectives", Number())
paths.field("PLAYER.owed", "resources of their choice still to `take`", "owed", Number())
paths.field("PLAYER.sanctions", "the sanction level", "raids", Number())
paths.field("PLAYER.aid", "times that development aid was granted", "aid", Number())
_weariness("eyes")
_weariness("cubes")
paths.field("PLAYER.government", "the government", "governments", GOVERNMENT)
_of_player("factions", "active enterprises or clans", "special-governments", lambda _, it: factions(it))
_of_player("planets", "the planets held", "colonies", lambda state, it: list(state.planets(it)))
_of_player("pieces", "civilian ships and fleet markers", "movement", lambda _, it: it.named())
_of_player("units", "military units", "buying-units", lambda _, it: it.units)
_of_player("techs", "technologies", "technologies", lambda _, it: it.techs)
_of_player("policies", "policies", "policies", lambda _, it: it.policies)
_of_player("counselors", "counselors", "counselors", lambda _, it: [counselor.name for counselor in it.counselors])
paths.field("PLAYER.cards", "event and black market cards in play", "defining", list_of(CARD, counts=True))
_of_player("discovered", "the players discovered", "discovering", State.discovered, needs="map")
_of_player("enemies", "the players at war with them", "war", State.enemies)
_of_player("casus", "against whom they have a casus belli", "casus-belli", State.casus)
paths.value("PLAYER.contracts.RIVAL", "the contracts between the two", "contracts", State.contract_kinds)
paths.value(
    "PLAYER.PIECE.at",
    "a piece's hex",
    "movement",
    lambda _, it, name: it.pieces.get(name, Piece("")).at or None,
    needs="map",
)
paths.value(
    "PLAYER.PIECE.character", "who is aboard", "equip", lambda _, it, name: it.pieces.get(name, Piece("")).character
)

for _name, _slot in (
    ("policies", POLICY),
    ("factions", FACTION),
):
    paths.setter(f"PLAYER.{_name}", list_of(_slot))(
        lambda _, names, player, name=_name: setattr(player, name, once_each(names))
    )


@paths.setter("PLAYER.techs", list_of(TECHNOLOGY))
def set_techs(play: Stern, names: list[str], player: Player) -> None:
    for name in names:
        note_new_name(play, name, quietly=True)
    player.techs = once_each(names)


@paths.setter("PLAYER.vp", SIGNED)
def set_points(play: Stern, value: int, player: Player) -> None:
    if difference := value - points(play.state, player).total:
        player.awards.append(Term(f"round {play.state.round}: corrected", difference, "corrections"))


@paths.setter("PLAYER.planets", list_of(HEX))
def set_planets(play: Stern, labels: list[str], player: Player) -> None:
    for label in play.state.planets(player).keys() - labels:
        set_owner(play, NOBODY, label)
    for label in labels:
        set_owner(play, player.name, label)


@paths.setter("PLAYER.pieces", list_of(PIECE))
def set_pieces(play: Stern, names: list[str], player: Player) -> None:
    """New ones start at home."""
    before, player.pieces = player.pieces, {name: player.pieces.get(name, Piece(player.home)) for name in names}
    for name in before.keys() - names:
        if name[0] == "f":
            leave(play, player, before[name].at)


@paths.setter("PLAYER.units", list_of(UNIT, counts=True))
def set_units(play: Stern, names: list[str], player: Player) -> None:
    civilian = any(units()[name].has("civil") for name in names)
    insist_possible(
        play, not civilian, f"A civilian ship is a piece: `set {player.name}.r2.at {player.home}` adds one."
    )
    player.units = names
    forget_lost_units(player)


@paths.setter("PLAYER.counselors", list_of(CARD))
def set_counselors(play: Stern, names: list[str], player: Player) -> None:
    """`NAME final` is one that is fully upgraded."""
    known = {it.name: it for it in player.counselors}
    finals = {name: Counselor(name.removesuffix(" final"), 1, True) for name in names if name.endswith(" final")}
    player.counselors = [finals.get(name) or known.get(name, Counselor(name)) for name in once_each(names)]


@paths.setter("PLAYER.discovered", PLAYERS)
def set_discovered(play: Stern, others: list[Player], player: Player) -> None:
    for other in others:
        introduce(play, player, other)


@paths.setter("PLAYER.casus", PLAYERS)
def set_casus(play: Stern, others: list[Player], player: Player) -> None:
    insist_possible(play, all(it is not player for it in others), "A casus belli is against another player.")
    player.casus = {it.name: play.state.round for it in others}


@paths.setter("PLAYER.enemies", PLAYERS)
def set_enemies(play: Stern, others: list[Player], player: Player) -> None:
    """In a new war this player is the attacker."""
    state, names = play.state, {it.name for it in others}
    insist_possible(
        play, state.options.mode != "war" and not state.anarchy, "In war mode or Anarchy, everyone is at war."
    )
    insist_possible(play, names.isdisjoint(state.federation(player)), "An enemy is outside one's own federation.")
    for war in state.wars:
        if war.attacker == player.name:
            war.allies = [name for name in war.allies if name in names]
        elif war.attacker not in names:
            war.allies = [name for name in war.allies if name != player.name]
    state.wars = [it for it in state.wars if not it.weariness_of(player.name) or it.enemies_of(player.name)[0] in names]
    for other in others:
        if not state.war_between(player, other):
            start_war(state, player, other)


@paths.setter("PLAYER.contracts.RIVAL", list_of(contracts.KIND, counts=True))
def set_contracts(play: Stern, kinds: list[str], player: Player, rival: Player) -> None:
    state = play.state
    insist_possible(play, rival is not player, "A contract takes two players.")
    insist_possible(play, not kinds or rival.name not in state.enemies(player), "Enemies have no contracts.")
    state.contracts = [it for it in state.contracts if it not in state.contracts_between(player, rival)]
    if rival.name in state.federation(player) and "federation" not in kinds and not state.options.teams:
        contracts.withdraw(state, player if state.federation(player)[0] == rival.name else rival)
    for kind in kinds:
        if kind == "trade" or kind not in state.contract_kinds(player, rival):
            contracts.sign(state, kind, player, rival)


@paths.setter("PLAYER.PIECE.at", HEX)
def set_place(play: Stern, label: str, player: Player, name: str) -> None:
    require_tile(play, label)
    piece = player.pieces.setdefault(name, Piece(label))
    start, piece.at = piece.at, label
    if name[0] == "f":
        leave(play, player, start)


@paths.setter("PLAYER.PIECE.character", Name("character", (*CHARACTERS, NOBODY), aliases={"-": NOBODY}))
def set_character(play: Stern, character: str, player: Player, name: str) -> None:
    piece_of(play, player, name).character = None if character == NOBODY else character
