"""Tactical objectives in a game's battle: who may choose which, and those that reach into the accounts."""

from referee.engine.state import PLAYER
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.battles import board, objectives, rounds
from referee.games.sternenkinder.battles.abilities import claim
from referee.games.sternenkinder.battles.asking import TableUmpire
from referee.games.sternenkinder.battles.blueprints import MOST_UNITS
from referee.games.sternenkinder.battles.board import HEX
from referee.games.sternenkinder.battles.setup import lay_objective
from referee.games.sternenkinder.battles.setup_steps import objective_hexes
from referee.games.sternenkinder.battles.specials import summon
from referee.games.sternenkinder.battles.state import Battle, Role, battle_of, ongoing
from referee.games.sternenkinder.bookkeeping.prices import Bill, charge, credit, pay, transfer
from referee.games.sternenkinder.campaign.opening import has_forces_at
from referee.games.sternenkinder.campaign.parties import available, engagement_of
from referee.games.sternenkinder.data.tables import Amounts
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.bankruptcy import coverable
from referee.games.sternenkinder.effects.holdings import factions, is_kosme
from referee.games.sternenkinder.effects.icons import guessed
from referee.games.sternenkinder.fleets.neutrals import bands_among
from referee.games.sternenkinder.model.offers import At, among, unit_among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.games.sternenkinder.model.words import AMOUNTS
from referee.games.sternenkinder.politics.kosme import kosme_price
from referee.language.slots import Number

verbs = Verbs(needs="battles")
RULE = "special-objectives"
MOST_PAID = 3
GENERAL_IN_A_BATTLE = 2
PLAYERS_FOR_TWO_SPECIALS = 5
# The governments, and the active enterprise, that give access to each.
PATRONS = {
    **dict.fromkeys(("attack-platform", "defense-matrix"), ("autocracy", "empire", "kleptocracy", "tor")),
    **dict.fromkeys(("tear-of-the-himmel", "envoy"), ("democracy", "federation", "kosmocracy")),
    **dict.fromkeys(("mobile-dock", "neighborhood"), ("sociocracy", "utopia", "kleptocracy", "form")),
    **dict.fromkeys(("gravitron", "shield-accumulator"), ("technocracy", "logocracy", "welle")),
    **dict.fromkeys(("signal", "lawyers"), ("plutocracy", "corporatocracy", "kleptocracy", "seele")),
}
BY_CONTRACT = ("signal", "lawyers")  # not for sale, but open to anyone who has a contract with a patron
RECRUITING = ("signal", "tear-of-the-himmel")
OF_NEUTRALS = {"pirate-hideout": "pirates", "chain-chunk": "pirates", "gas-extraction-station": "gav", "schemes": "gav"}


def qualifies(player: Player, name: str) -> bool:
    return not {player.government, *factions(player)}.isdisjoint(PATRONS.get(name, ()))


def admit_objective(play: Stern, battle: Battle, name: str, role: Role | None) -> None:
    _require_room(play, battle, role)
    if role is None:
        return
    state, side = play.state, battle.side(role)
    if name in OF_NEUTRALS:
        bands = bands_among(available(state, battle, state.neutral)) if side.player == NEUTRAL else []
        play.require(
            OF_NEUTRALS[name] in bands, "neutral-objectives", f"{name} is only for neutral {OF_NEUTRALS[name]}."
        )
    elif name not in PATRONS:
        play.require(engagement_of(state).distant, "distant-wars", f"{name} is only for a distant war.")
    elif side.player == NEUTRAL:
        play.require(engagement_of(state).distant, "neutral-objectives", "Neutral fleets have objectives of their own.")
    else:
        _require_access(play, [state.player(party) for party in side.parties], name)


def _require_room(play: Stern, battle: Battle, role: Role | None) -> None:
    """It counts the one just laid."""
    state, rule = play.state, "tactical-objectives"
    distant = engagement_of(state).distant
    play.require(not distant or distant.objectives, "distant-wars", "This distant war's card has no objectives.")
    for side in (battle.attacker, battle.defender) if not distant else ():
        armed = any(has_forces_at(state.side(name), "space", engagement_of(state).at) for name in side.parties)
        play.require(armed, "undefended-civilians", "A battle against civilian ships alone has no objectives.")
    count = sum(objective.owner == role for objective in battle.objectives)
    if role is None:
        play.require(count <= GENERAL_IN_A_BATTLE, rule, f"A battle has {GENERAL_IN_A_BATTLE} general objectives.")
    else:
        most = 2 if len(state.players) >= PLAYERS_FOR_TWO_SPECIALS else 1
        most += bool(distant and role == "defender")  # an independent one
        play.require(count <= most, rule, f"With {len(state.players)} players, a side has {most} of the special ones.")


def _require_access(play: Stern, players: list[Player], name: str) -> None:
    state = play.state
    patrons = [it for it in state.survivors if qualifies(it, name)]
    bound = name in BY_CONTRACT and any(state.contract_kinds(it, patron) for it in players for patron in patrons)
    text = f"{name} needs {joined(PATRONS[name], 'or')}"
    if name in BY_CONTRACT:
        text += ", or a contract with a player who has that."
    else:
        text += f", or up to {MOST_PAID} paid to a player who has that: `objective {name} HEX from PLAYER for 3 awe`."
    play.require(bound or any(qualifies(it, name) for it in players), RULE, text)


def _on_a_map(state: State) -> bool:
    battle = ongoing(state)
    return bool(battle and battle.mode == "space" and state.engagement)


def _patrons(at: At, name: str) -> list[str]:
    return [it.name for it in at.state.survivors if qualifies(it, name) and it.name != at.speaker]


def _for_sale(at: At) -> list[str]:
    return [name for name in PATRONS if name not in BY_CONTRACT and _patrons(at, name)]


@verbs.add(
    "objective NAME HEX from PATRON for PRICE",
    "lays a special objective that you buy from a player who may have it",
    example="objective envoy b1 from cy for 3 culture",
    when=_on_a_map,
    name=objectives.OBJECTIVE.offering(_for_sale),
    hex=HEX.offering(objective_hexes),
    patron=PLAYER.offering(lambda at: _patrons(at, at.given["name"])),
    price=among(AMOUNTS, lambda _: ["0", AMOUNTS.listed(Number(1, MOST_PAID))]),
)
def buy_objective(play: Stern, name: str, hex: str, patron: Player, price: Amounts) -> None:
    state, battle = play.state, battle_of(play.state)
    play.insist(name in PATRONS and name not in BY_CONTRACT, RULE, f"{name} is not for sale.")
    role = lay_objective(play, name, hex).owner or "attacker"
    _require_room(play, battle, role)
    buyer = battle.side(role).party(play.speaker)
    play.insist(buyer not in (NEUTRAL, patron.name), RULE, f"{buyer} can't buy that from {patron.name}.")
    play.require(qualifies(patron, name), RULE, f"{patron.name} has no {joined(PATRONS[name], 'or')}.")
    met = patron.name in state.discovered(state.player(buyer))
    play.require(met, "discovering", f"{buyer} hasn't discovered {patron.name}.")
    play.require(
        sum(price.values()) <= MOST_PAID, RULE, f"It costs {MOST_PAID} at most, which {patron.name} must accept."
    )
    credit(play, patron, charge(play, state.player(buyer), name, RULE, instead=price))


def _recruits(at: At) -> list[str]:
    if at.given["name"] == "signal":
        return [
            it.id for it in units().values() if it.kind == "standard" and it.size != "MC" and not it.has("building")
        ]
    return [it.id for it in units().values() if is_kosme(it.id) and it.kind == "neutral"]


@verbs.add(
    "apply NAME for SHIP",
    "buys a mercenary at the signal, or a Kosme ship at the tear, for this battle",
    example="apply signal for k1",
    when=_on_a_map,
    name=objectives.OBJECTIVE.offering(
        lambda at: [it.name for it in battle_of(at.state).objectives if it.name in RECRUITING]
    ),
    ship=unit_among(_recruits),
)
def recruit(play: Stern, name: str, ship: str) -> None:
    play.insist(name in RECRUITING, RULE, f"Only {joined(RECRUITING)} bring ships.")
    state, (battle, objective), unit = play.state, claim(play, name, once=False), units()[ship]
    role = objective.owner or "attacker"
    buyer = battle.side(role).party(play.speaker)
    play.insist(buyer != NEUTRAL, RULE, "The neutrals have no accounts to buy with.")
    if name == "signal":
        fits = unit.kind == "standard" and unit.size != "MC" and not unit.has("building")
        play.insist(fits, "mercenaries", "Mercenaries are standardized ships, other than a megastructure.")
        bill = Bill().add("awe", f"{ship}, at half price", -(-(unit.cost or 0) // 2), "mercenaries")
    else:
        play.insist(
            is_kosme(ship) and unit.kind == "neutral", RULE, "The tear brings Kosme ships, like `kosme corvette`."
        )
        bill = kosme_price(state, state.player(buyer), ship)
    berths = [at for at in board.around(battle, objective.at) if at != board.black_hole(battle)]
    free = [at for at in berths if not board.occupants(battle, at)]
    play.insist(free and len(battle.side(role).units) < MOST_UNITS, RULE, f"There is no room beside the {name}.")
    pay(play, state.player(buyer), f"The {ship}", bill, RULE)
    hired = summon(battle, role, ship, free[0], name)
    hired.acted = battle.begun
    if not battle.begun:
        battle.queue = []  # the turns are ordered anew
    play.instruct(f"Put {hired} on {hired.at}. It fights in this battle only.")


def send_bills(play: Stern, battle: Battle) -> None:
    """The lawyers', each round. Whoever can't pay has lost."""
    state, lawyers = play.state, objectives.find(battle, "lawyers")
    if not (lawyers and lawyers.owner) or battle.side(lawyers.owner).player == NEUTRAL:
        return
    client, victim = (state.side(it.player) for it in (battle.side(lawyers.owner), battle.enemy(lawyers.owner)))
    resource = guessed(play, "lawyers", "awe")
    if victim.name == NEUTRAL:
        credit(play, client, {resource: 1}, "lawyers")
    elif victim.accounts[resource] > 0 or coverable(victim):
        transfer(play, victim, client, {resource: 1}, "lawyers")
    else:
        play.say(f"{victim.name} can't pay the lawyers, and is bankrupt.")
        rounds.finish(TableUmpire(play), battle, lawyers.owner)
