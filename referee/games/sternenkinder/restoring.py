"""Checking a game in a save that a person may have edited."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from referee.engine.restoring import all_known, insist_saved, known
from referee.errors import Invalid
from referee.games.sternenkinder.battles.state import ongoing
from referee.games.sternenkinder.data.geometry import HEX, order
from referee.games.sternenkinder.data.tables import (
    CLANS,
    CRISES,
    ENTERPRISES,
    GRANTS,
    RESOURCES,
    STARTING_GRANTS,
    abilities_of_kind,
    governments,
    policies,
    split_building,
)
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.sites import TOP_LEVEL
from referee.games.sternenkinder.fleets.designs import read_design
from referee.games.sternenkinder.fleets.equipment import MOST_FITTED
from referee.games.sternenkinder.galaxy.setup import check_seating
from referee.games.sternenkinder.model.book import ADVANCED
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import CHARACTERS, KINDS, NEUTRAL, PLANETS, System
from referee.games.sternenkinder.model.turns import in_game
from referee.games.sternenkinder.model.words import NEW_BUILDING, PIECE
from referee.games.sternenkinder.politics import contracts
from referee.language.slots import Slot

T = TypeVar("T")
FACTIONS = (*ENTERPRISES, *CLANS)


def _read(slot: Slot[T], text: str, key: str) -> T:
    try:
        return slot.read(text, None)
    except Invalid as error:
        raise Invalid(f"state.{key}: {error}") from None


def _tile(state: State, label: str, key: str) -> None:
    proper = _read(HEX, label, key) == label and order(label)[0] <= state.rings + 1
    insist_saved(proper and state.has_tile(label), key, f"there is no tile at {label}")


def _names(state: State, names: Iterable[str], key: str) -> list[str]:
    return all_known(names, state.names, "player", key)


def _name(state: State, name: str | None, key: str) -> str | None:
    return known(name, state.names, "player", key) if name else None


def _by_name(state: State, numbers: dict[str, int], key: str) -> dict[str, int]:
    return dict(zip(_names(state, numbers, key), numbers.values(), strict=True))


def restore(state: State) -> None:
    _restore_rosters(state)
    if in_game(state) and state.has_map:
        try:
            check_seating(len(state.players), state.options.map, state.options.teams)
        except Invalid as error:
            raise Invalid(f"state.options: {error}") from None
        insist_saved(
            state.engagement or not ongoing(state), "engagement", "a battle is being fought, so it needs its hex"
        )
    state.first = _name(state, state.first, "first") or state.names[0]
    state.turn.player = _name(state, state.turn.player, "turn.player") or state.first
    state.turn.passed = list(dict.fromkeys(_names(state, state.turn.passed, "turn.passed")))
    state.winners, state.crisis = (
        _names(state, state.winners, "winners"),
        all_known(state.crisis, CRISES, "crisis", "crisis"),
    )
    state.center_cube = _name(state, state.center_cube, "center_cube")
    for label, system in state.systems.items():
        _restore_system(state, label, system)
    for seat, player in enumerate(state.players):
        _restore_player(state, player, f"players[{seat}]")
    _restore_politics(state)
    _restore_powers(state)
    _restore_cards(state)
    if state.engagement:
        _tile(state, state.engagement.at, "engagement.at")
        insist_saved(state.battle, "engagement", "there is no battle")
        for text in state.engagement.distant.foes if state.engagement.distant else ():
            try:
                read_design(text, state)
            except Invalid as error:
                raise Invalid(f"state.engagement.distant.foes: {error}") from None
    for side in (state.battle.attacker, state.battle.defender) if state.battle else ():
        insist_saved(not side.pilot or side.player == NEUTRAL, "battle", f"only {NEUTRAL} has a pilot")


def _restore_rosters(state: State) -> None:
    for seat, player in enumerate(state.players):
        for name, piece in player.pieces.items():
            key = f"players[{seat}].pieces.{name}.roster"
            insist_saved(not piece.roster or name.startswith("f"), key, "only a fleet has one")
            try:
                piece.roster = [str(read_design(text, state)) for text in piece.roster]
            except Invalid:
                raise Invalid(f"state.{key}: each entry is a unit, like `cruiser with torpedo`") from None


def _restore_system(state: State, label: str, system: System) -> None:
    key = f'systems."{label}"'
    _tile(state, label, key)
    system.kind = known(system.kind, KINDS, "kind of system", f"{key}.kind")
    system.yields = all_known(system.yields, RESOURCES, "resource", f"{key}.yields")
    for role in ("owner", "founder", "embassy", "gatekeeper", "builder", "keeper", "branch"):
        setattr(system, role, _name(state, getattr(system, role), f"{key}.{role}"))
    if system.blockade != NEUTRAL:
        system.blockade = _name(state, system.blockade, f"{key}.blockade")
    insist_saved(bool(system.owner) == bool(system.level), f"{key}.level", "a colony has both an owner and a level")
    insist_saved(not system.owner or system.kind in PLANETS, f"{key}.kind", "only a planet has an owner")
    system.buildings = [_read(NEW_BUILDING, building, f"{key}.buildings") for building in system.buildings]
    too_high = any(split_building(building)[1] > TOP_LEVEL for building in system.buildings)
    insist_saved(not too_high, f"{key}.buildings", f"buildings go up to level {TOP_LEVEL}")
    system.networks = _by_name(state, system.networks, f"{key}.networks")
    if system.wonder is not None:
        system.wonder = known(system.wonder, abilities_of_kind("wonder"), "wonder", f"{key}.wonder")
    system.mines, system.studied_by = _names(state, system.mines, f"{key}.mines"), _names(state, system.studied_by, key)
    for lease in system.leases:
        lease.holder = known(lease.holder, state.names, "player", f"{key}.leases")
        insist_saved(lease.building in system.buildings, f"{key}.leases", f"there is no {lease.building}")
    system.guards = _by_name(state, system.guards, f"{key}.guards")


def _restore_player(state: State, player: Player, key: str) -> None:
    if in_game(state):
        _tile(state, player.home, f"{key}.home")
    insist_saved(player.accounts.keys() == {*RESOURCES}, f"{key}.accounts", f"the accounts are {', '.join(RESOURCES)}")
    player.government = known(player.government, governments(), "government", f"{key}.government")
    player.factions = all_known(player.factions, FACTIONS, "faction", f"{key}.factions")
    player.policies = [known(name, policies(), "policy", f"{key}.policies") for name in player.policies]
    player.invested = all_known(player.invested, RESOURCES, "resource", f"{key}.invested")
    player.planets_aside = [all_known(it, RESOURCES, "resource", f"{key}.planets_aside") for it in player.planets_aside]
    player.casus = _by_name(state, player.casus, f"{key}.casus")
    _restore_forces(state, player, key)
    _restore_commitments(state, player, key)


def _restore_forces(state: State, player: Player, key: str) -> None:
    player.units = [known(name, units(), "unit", f"{key}.units") for name in player.units]
    for name, piece in player.pieces.items():
        insist_saved(_read(PIECE, name, f"{key}.pieces") == name, f"{key}.pieces", f"{name} is written in lower case")
        _tile(state, piece.at, f"{key}.pieces.{name}.at")
        piece.character = piece.character and known(piece.character, CHARACTERS, "character", f"{key}.pieces.{name}")
        piece.ships = all_known(piece.ships, units(), "unit", f"{key}.pieces.{name}.ships")
    for label in player.starbases:
        _tile(state, label, f"{key}.starbases")


def _restore_commitments(state: State, player: Player, key: str) -> None:
    player.favor = dict(
        zip(all_known(player.favor, FACTIONS, "faction", f"{key}.favor"), player.favor.values(), strict=True)
    )
    if player.achieved:
        player.achieved = all_known(player.achieved, abilities_of_kind("objective"), "objective", f"{key}.achieved")
    player.rival = _name(state, player.rival, f"{key}.rival")
    player.loans, player.plunder = _by_name(state, player.loans, f"{key}.loans"), _by_name(state, player.plunder, key)
    insist_saved(
        player.name not in (player.rival, *player.loans, *player.plunder), key, "a rival or lender is another player"
    )
    for grant in player.grants:
        grant.kind, grant.victim = (
            known(grant.kind, (*GRANTS, *STARTING_GRANTS), "grant", f"{key}.grants"),
            _name(state, grant.victim, key),
        )
    for hire in player.hired:
        hire.lender = _name(state, hire.lender, f"{key}.hired")
    insist_saved(
        not Counter(it.unit for it in player.hired) - Counter(player.units), f"{key}.hired", "each is among the units"
    )
    for counselor in player.counselors:
        counselor.bribed_by = _name(state, counselor.bribed_by, f"{key}.counselors")
    for name, price in player.receipts.items():
        insist_saved(price.keys() <= {*RESOURCES}, f"{key}.receipts.{name}", f"a price is in {', '.join(RESOURCES)}")
    if wonder := player.named_for.get("grand symposium"):
        player.named_for["grand symposium"] = known(wonder, abilities_of_kind("wonder"), "wonder", f"{key}.named_for")


def _restore_powers(state: State) -> None:
    neutral = state.neutral
    insist_saved(neutral.name == NEUTRAL, "neutral.name", f'it is "{NEUTRAL}"')
    insist_saved(
        neutral == Player(NEUTRAL, units=neutral.units, pieces=neutral.pieces, classes=neutral.classes),
        "neutral",
        "it has only units and pieces",
    )
    _restore_forces(state, neutral, "neutral")
    insist_saved(not neutral.named("rc"), "neutral.pieces", "they are all fleets")
    insist_saved(state.winners or state.survivors, "players", "somebody is not out")
    state.waiting = [known(name, units(), "unit", "waiting") for name in state.waiting]
    state.kosme_target = _name(state, state.kosme_target, "kosme_target")
    if line := state.last_line:
        line.actor = known(
            line.actor, state.names if line.action else [*state.names, NEUTRAL], "player", "last_line.actor"
        )
        line.victim = _name(state, line.victim, "last_line.victim")
        insist_saved(line.hexes, "last_line.hexes", "it needs a hex")
        for label in line.hexes:
            _tile(state, label, "last_line.hexes")


def _restore_politics(state: State) -> None:
    for key in ("circles", "federations"):
        groups = [_names(state, group, key) for group in getattr(state, key)]
        members = [name for group in groups for name in group]
        insist_saved(len({*members}) == len(members), key, "a player is in one group at most")
        setattr(state, key, groups)
    for contract in state.contracts:
        contract.kind = known(contract.kind, [*contracts.PRICES, "intelligence"], "contract", "contracts")
        contract.parties = _names(state, contract.parties, "contracts")
    for war in state.wars:
        war.attacker, war.defender, *war.allies = sides = _names(
            state, [war.attacker, war.defender, *war.allies], "wars"
        )
        insist_saved(len({*sides}) == len(sides), "wars", "a player is in a war only once")
        war.shares = _by_name(state, war.shares, "wars.shares")
        for aim in (aim for aim in war.aims if aim.kind != "win"):
            _tile(state, aim.at or aim.target, "wars.aims")
    for law in filter(None, [*state.laws, state.proposal]):
        law.proposer = _name(state, law.proposer, "laws")
    for name, claim in state.claims.items():
        claim.players = _names(state, claim.players, f"claims.{name}")


def _restore_cards(state: State) -> None:
    cards, pace = state.cards, state.pace
    for law in cards.announced:
        law.proposer = _name(state, law.proposer, "cards.announced")
    for mission in cards.missions:
        mission.cubes = _names(state, mission.cubes, "cards.missions")
    if cards.drawing:
        cards.drawing.player = known(cards.drawing.player, state.names, "player", "cards.drawing")
    pace.excused, pace.latest = _names(state, pace.excused, "pace.excused"), _name(state, pace.latest, "pace.latest")
    for name, claim in state.met.items():
        claim.players = _names(state, claim.players, f"met.{name}")
    for seat, player in enumerate(state.players):
        key = f"players[{seat}]"
        turnable = (
            [name.removeprefix(ADVANCED) for name in units() if name.startswith(ADVANCED)] if player.advanced else []
        )
        player.advanced = all_known(player.advanced, turnable, "blueprint with an advanced side", f"{key}.advanced")
        player.fitted = {known(hull, units(), "unit", f"{key}.fitted"): it for hull, it in player.fitted.items()}
        too_many = any(len(it) > MOST_FITTED for it in player.fitted.values())
        insist_saved(not too_many, f"{key}.fitted", f"a blueprint holds at most {MOST_FITTED} pieces")
