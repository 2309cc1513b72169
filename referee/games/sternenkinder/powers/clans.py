"""The kleptocracy, the kakistocracy and their clans."""

from referee.english import counted
from referee.games.sternenkinder.bookkeeping.eyes import add_favor
from referee.games.sternenkinder.bookkeeping.prices import at_hand, credit, transfer
from referee.games.sternenkinder.data.tables import Amounts
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.forces import add_units, for_sale
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import grant
from referee.games.sternenkinder.effects.holdings import holder_of, is_pirate
from referee.games.sternenkinder.effects.icons import guessed, icon
from referee.games.sternenkinder.fleets.neutrals import band_of
from referee.games.sternenkinder.galaxy.movement import relocate
from referee.games.sternenkinder.galaxy.pieces import lay_marker, network_level, piece_of, require_revealed
from referee.games.sternenkinder.institutions.details import networks
from referee.games.sternenkinder.institutions.operations import ROBBED
from referee.games.sternenkinder.institutions.outposts import raise_network
from referee.games.sternenkinder.model.offers import At, among, hex_among, unit_among
from referee.games.sternenkinder.model.records import Grant
from referee.games.sternenkinder.model.state import PHASES, Player, State, Stern
from referee.games.sternenkinder.model.systems import Piece
from referee.games.sternenkinder.model.words import AMOUNTS, PIECE
from referee.games.sternenkinder.politics.contracts import withdraw
from referee.games.sternenkinder.procedures.declaring import REVEALED, Procedures, of_player
from referee.games.sternenkinder.procedures.use import Use
from referee.language.slots import Number, Offer

procedures = Procedures()

MOST_MARKUP = 2
HATRED_FAVOR = 3


@procedures.special("mask", "adoption")
def go_rogue(play: Stern, player: Player, _: Occasion) -> None:
    state, neutral = play.state, play.state.neutral
    state.contracts = [it for it in state.contracts if player.name not in it.parties]
    if not state.options.teams:
        withdraw(state, player)
    play.say(f"{player.name}'s contracts are dissolved, and the Broken Mask is active.")
    if pirates := list(filter(is_pirate, neutral.units)):
        for name in [name for name in neutral.named() if band_of(state, neutral.pieces[name]).startswith("pirate")]:
            player.pieces[own := player.free_name("f")] = Piece(neutral.pieces.pop(name).at)
            play.instruct(f"The neutral fleet {name} is now {player.name}'s {own}.")
        neutral.units = [unit for unit in neutral.units if not is_pirate(unit)]
        play.say(f"{player.name} takes over {counted(pirates)}.")
        add_units(play, player, pirates, placed=False)


def _protection_money(at: At) -> list[Offer]:
    clan = holder_of(at.state, "clan")
    return [AMOUNTS.listed()] if clan and clan.name != at.player else []


@procedures.used("protection", "AMOUNTS", lambda *_: ["1 awe"], amounts=among(AMOUNTS, _protection_money))
def pay_protection(use: Use, amounts: Amounts) -> None:
    clan = holder_of(use.state, "clan") or use.player
    use.needs(clan is not use.player, "Protection money goes to another player's clan government.")
    use.expects(amounts, "Protection has a price.")
    use.things = ["institution"]  # an agreed sum, which no surcharge raises
    for resource, amount in amounts.items():
        use.bill.add(resource, "protection money", amount, use.rule)
    credit(use.play, clan, use.begin(f"This round {use.player.name} is safe from {clan.name}'s raids and agents."))
    use.player.this_round.used.append(f"protected from {clan.name}")


@procedures.used(
    "underground prices",
    "N",
    lambda *_: (str(-MOST_MARKUP), "0", str(MOST_MARKUP)),
    n=Number(-999, 999).offering(lambda _: [Number(-MOST_MARKUP, MOST_MARKUP)]),
)
def set_markup(use: Use, n: int) -> None:
    use.needs(abs(n) <= MOST_MARKUP, f"The markup runs from -{MOST_MARKUP} to {MOST_MARKUP}.")
    use.begin(f"All underground prices are at {n:+}.")
    use.state.markup = n


@procedures.special("kakistocracy", "politics")
def rob_everyone(play: Stern, player: Player, _: Occasion) -> None:
    if amount := player.eyes.get("kakistocracy", 0):
        resource = guessed(play, "kakistocracy", "awe")
        for victim in (it for it in play.state.survivors if it is not player):
            transfer(play, victim, player, {resource: at_hand(victim, resource, amount)}, "kakistocracy")


@procedures.used("call of the queen in red", "HEX", hex=REVEALED)
def call_pirate(use: Use, hex: str) -> None:
    use.check()
    require_revealed(use.play, hex, use.rule)
    unit = "pirates" if use.state.easy else "pirate-corvette"
    use.begin(f"{use.player.name} gains a {unit} in {hex}.")
    lay_marker(use.play, use.player, hex)
    add_units(use.play, use.player, [unit])


@procedures.used("call of the last grace", "HEX", hex=REVEALED)
def call_network(use: Use, hex: str) -> None:
    use.begin()
    require_revealed(use.play, hex, use.rule)
    raise_network(use.play, use.player, hex)


def _in_networks(state: State, player: Player) -> list[str]:
    return [name for name in player.named() if network_level(state, player, player.pieces[name].at)]


@procedures.used(
    "faceless", "PIECE HEX", piece=PIECE.offering(of_player(_in_networks)), hex=hex_among(of_player(networks))
)
def slip_through(use: Use, piece: str, hex: str) -> None:
    start = piece_of(use.play, use.player, piece).at
    use.needs(hex != start, f"{piece} is already in {hex}.")
    for label in (start, hex):
        use.needs(network_level(use.state, use.player, label), f"{use.player.name} has no network in {label}.")
    use.begin()
    relocate(use.play, use.player, piece, hex)


@procedures.special("syndicate", "theft")
def share_the_loot(play: Stern, player: Player, occasion: Occasion) -> None:
    mark = f"stole from {occasion.victim.name if occasion.victim else ''}"
    if icon(play.state, "syndicate", "awe") in occasion.amounts and mark not in player.this_round.used:
        player.this_round.used.append(mark)
        guessed(play, "syndicate", "awe")
        add_favor(play, player, "syndicate", 1)


@procedures.used("hatred", "PIECE")
def enlist_agent(use: Use, piece: str) -> None:
    ship = piece_of(use.play, use.player, piece)
    use.needs("agent" not in ship.roles, f"{piece} is an agent already.")
    use.begin(f"{piece} is an agent this round.")
    ship.posing = "hatred"


def _for_favor(use: Use) -> None:
    use.phases, use.needs_turn, use.favor, use.key = PHASES, False, HATRED_FAVOR, "the hatred's unit"


def _gangs(state: State, player: Player) -> list[str]:
    return [it.id for it in units().values() if it.kind == "ground"] if ROBBED in player.this_round.used else []


@procedures.used("hatred", "UNIT", lambda *_: ["infantry"], terms=_for_favor, unit=unit_among(of_player(_gangs)))
def raise_gang(use: Use, unit: str) -> None:
    player, found = use.player, units()[unit]
    use.needs(found.kind == "ground" and for_sale(found), "That takes a ground unit.")
    use.expects(ROBBED in player.this_round.used, f"{player.name} hasn't stolen resources from a planet this round.")
    use.bill.guess(use.state, use.name, "awe", 2 * (found.cost or 0), use.rule)
    use.begin(f"{player.name} gains a {unit} on the planet that was robbed.")
    add_units(use.play, player, [unit])


@procedures.special("hatred", "battle")
def strike(play: Stern, player: Player, _: Occasion) -> None:
    for name in player.named():
        owner = play.state.at(player.pieces[name].at).owner
        if "agent" in player.pieces[name].roles and owner not in (None, player.name):
            grant(play, player, Grant("kill", "hatred", victim=owner))
