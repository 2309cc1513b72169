"""The lobbyocracy, its successors and its enterprises."""

from referee.games.sternenkinder.bookkeeping.eyes import add_eyes
from referee.games.sternenkinder.bookkeeping.income import seele_mercenaries
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.bookkeeping.prices import Bill
from referee.games.sternenkinder.bookkeeping.wars import end_war
from referee.games.sternenkinder.crises import omega
from referee.games.sternenkinder.data.tables import (
    CLANS,
    ENTERPRISES,
    RESOURCES,
    SEELE_COUNSELORS,
    Amounts,
    abilities_of_kind,
    governments,
)
from referee.games.sternenkinder.economy.colonies import own_planet
from referee.games.sternenkinder.economy.forces import add_units
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire_for_all, grant
from referee.games.sternenkinder.effects.holdings import factions
from referee.games.sternenkinder.galaxy.pieces import lay_marker, piece_of
from referee.games.sternenkinder.model.offers import OWN_PLANET, At, adding_up_to, among, hex_among
from referee.games.sternenkinder.model.records import Grant
from referee.games.sternenkinder.model.state import PHASES, Player, State, Stern
from referee.games.sternenkinder.model.words import AMOUNTS, PIECE, SIDE, CardName, side_at
from referee.games.sternenkinder.politics.war import open_war, require_may_attack
from referee.games.sternenkinder.powers.hiring import posts
from referee.games.sternenkinder.powers.usable import patrons_of
from referee.games.sternenkinder.procedures.declaring import Procedures, of_player
from referee.games.sternenkinder.procedures.use import ANY_NUMBER, Use
from referee.language.names import slug
from referee.language.slots import Name, Offer

procedures = Procedures()

BOSA_PRICE, BOSA_EYES = 10, 3
SEELE = CardName("mercenary of Seele", lambda _: abilities_of_kind("mercenary"))


def _activating(use: Use) -> None:
    if use.name not in factions(use.player):
        patrons = patrons_of(use.name)
        use.faction = next((it for it in patrons if it in factions(use.player)), patrons[0])
        use.phases, use.bill, use.favor, use.limit = PHASES, Bill(), 1, ANY_NUMBER
        use.needs_turn = use.triggers_effects = False


def court(use: Use) -> None:
    """Buys favor of an active faction, or activates one for the favor of the first."""
    player, name = use.player, use.name
    if name in factions(player):
        use.needs(use.phases, f"{use.title} is active, and its favor is not for sale.")
        use.begin(f"{player.name} buys the favor of {name}.")
        return
    kind = "clan" if name in CLANS else "enterprise"
    use.needs(governments()[player.government].special == kind, f"The {player.government} has no {kind}s.")
    use.needs(name not in patrons_of(name), "A lobbyocracy has either Welle or Tor, from its adoption on.")
    use.begin(f"{player.name} activates {name}.")
    with scoring(use.play):
        player.factions.append(name)


for _name in (*ENTERPRISES, *CLANS):
    procedures.used(_name, terms=_activating)(court)


@procedures.special("government of the himmel")
def strengthen_kosmocracy(play: Stern, player: Player, _: Occasion) -> None:
    add_eyes(play, player, "kosmocracy", 1)


@procedures.used(
    "gate manipulation",
    "SIDE PIECE WAY",
    side=SIDE,
    piece=PIECE.offering(lambda at: at.given["side"].named("f")),
    way=Name("change", ("faster", "slower")),
)
def manipulate_gates(use: Use, side: Player, piece: str, way: str) -> None:
    fleet = piece_of(use.play, side, piece)
    use.expects(piece[0] == "f", "That works on fleets.")
    use.expects(use.name not in fleet.pace, f"{side.name}'s {piece} has already been manipulated this phase.")
    use.begin(f"{side.name}'s {piece} is 1 {way} this phase.")
    fleet.pace[use.name] = 1 if way == "faster" else -1


@procedures.special("phase aria")
def begin_phase_bosa(play: Stern, player: Player, _: Occasion) -> None:
    if "phase bosa" not in player.policies:
        player.policies.append("phase bosa")
    play.instruct("Phase Bosa takes its place.")


@procedures.special("anarchy", "adoption")
def declare_anarchy(play: Stern, player: Player, _: Occasion) -> None:
    state = play.state
    state.wars, state.proposal = [], None
    play.warn("Everyone outside a common federation is an enemy now. Laws and other contracts do nothing.")
    fire_for_all(play, "war")


def _largest_share(state: State, player: Player, resource: str) -> int:
    """That the account covers, after the player's discounts and surcharges."""

    def due(share: int) -> int:
        return Bill().add(resource, "a share", share, "paying").adjusted(state, player, ["use"]).due(resource)

    return next((share for share in range(BOSA_PRICE, 0, -1) if due(share) <= player.accounts[resource]), 0)


def _shares(at: At) -> list[Offer]:
    return [adding_up_to(BOSA_PRICE, {it: _largest_share(at.state, side_at(at), it) for it in RESOURCES})]


@procedures.used(
    "phase bosa",
    "AMOUNTS",
    lambda *_: [f"{BOSA_PRICE} awe"],
    amounts=among(AMOUNTS, _shares),
)
@procedures.used("phase bosa", "", lambda *_: ())
def hasten_bosa(use: Use, amounts: Amounts | None = None) -> None:
    given = sum((amounts or {}).values())
    use.expects(given == BOSA_PRICE or use.price is not None, f"An eye costs any {BOSA_PRICE} resources, not {given}.")
    for resource, amount in (amounts or {}).items():
        use.bill.add(resource, use.name, amount, use.rule)
    use.begin()


@procedures.special("phase bosa", "use", "end")
def launch_hegemony(play: Stern, player: Player, _: Occasion) -> None:
    if player.eyes.get("phase bosa", 0) >= BOSA_EYES and "hegemony" not in (*player.once, *player.units):
        player.once.append("hegemony")
        play.say(f"The Hegemony rises over {player.name}'s homeworld.")
        add_units(play, player, ["hegemony"])
        lay_marker(play, player, player.home)
        omega.start(play)


def _alpha(use: Use, text: str) -> None:
    use.begin(f"The Alpha Collective {text}.")


@procedures.used("alpha collective", "center HEX", hex=OWN_PLANET)
def lend_center(use: Use, hex: str) -> None:
    planet = own_planet(use.play, use.player, hex, use.rule)
    use.needs(not planet.centered, f"{hex} has a center.")
    _alpha(use, f"is a center on {hex} for this round")
    planet.this_round.append("center")


@procedures.used("alpha collective", "KIND", kind=Name("choice", ("tech", "ship")))
def give(use: Use, kind: str) -> None:
    _alpha(use, "provides")
    grant(use.play, use.player, Grant(kind, use.name))


@procedures.used("alpha collective", "war OTHER")
def make_war(use: Use, other: Player) -> None:
    require_may_attack(use.play, use.player, other)
    _alpha(use, "declares war, which can't be prevented")
    open_war(use.play, use.player, other)


@procedures.used("alpha collective", "peace OTHER")
def make_peace(use: Use, other: Player) -> None:
    war = use.state.war_between(use.player, other)
    use.needs(war and not use.state.anarchy, f"There is no war with {other.name} that a truce could end.")
    _alpha(use, "makes peace, which can't be prevented")
    if war:
        end_war(use.play, war, truce=True)


def _destroyed(at: At) -> list[str]:
    return [name for name in abilities_of_kind("mercenary") if slug(name) in at.state.gone]


@procedures.used("seele plus program", "[NAME]", lambda state, _: ["", *state.gone], name=SEELE.offering(_destroyed))
def plus_program(use: Use, name: str = "") -> None:
    if name:
        use.needs(slug(name) in use.state.gone, f"{name.capitalize()} has not been destroyed.")
        use.begin(f"{name.capitalize()} may be hired again.")
        use.state.gone.remove(slug(name))
    else:
        use.needs(use.name not in use.player.named_for, "The next upkeep is waived already.")
        use.begin("Seele's mercenaries cost no upkeep at the next income.")
        use.player.named_for[use.name] = "the next income"


@procedures.used(
    "veterans council",
    "NAME HEX",
    name=SEELE.offering(lambda at: seele_mercenaries(side_at(at))),
    hex=hex_among(of_player(posts)),
)
def redeploy(use: Use, name: str, hex: str) -> None:
    player, use.key, use.limit = use.player, f"{use.name} on {name}", 1
    use.needs(name in seele_mercenaries(player) and name not in SEELE_COUNSELORS, f"{player.name} has no ship {name}.")
    use.needs(hex in posts(use.state, player), f"{player.name} has no fleet or colony in {hex}.")
    use.begin(f"{name.capitalize()} goes to {hex}, in place of its move.")
    if not player.pieces_at(hex, "f"):
        player.pieces[lay_marker(use.play, player, hex)].moved = True
