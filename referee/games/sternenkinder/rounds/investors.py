"""Investor requests and milestones."""

from collections import Counter
from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.points import award, scoring
from referee.games.sternenkinder.bookkeeping.prices import Bill, pay
from referee.games.sternenkinder.data.geometry import CENTER
from referee.games.sternenkinder.data.tables import Amounts, investors, worded
from referee.games.sternenkinder.economy.forces import TITANS
from referee.games.sternenkinder.effects.events import fire, grant
from referee.games.sternenkinder.effects.holdings import awake
from referee.games.sternenkinder.effects.icons import GUESSED
from referee.games.sternenkinder.effects.routes import connected
from referee.games.sternenkinder.model.offers import hex_among, own_planets
from referee.games.sternenkinder.model.state import Claim, Grant, Player, State, Stern
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.model.words import PRICE
from referee.language.slots import Name

verbs = Verbs(needs="map")
SEELE_FEE = 20
INVESTOR = Name("investor", lambda _: investors())


def _met(state: State, player: Player) -> list[str]:
    """As far as the referee can see."""
    planets, colonies = state.planets(player).values(), state.colonies(player)
    linked = len(connected(state, player, colonies)) if _is_open(state, "tor") or len(colonies) >= 3 else 0
    explored = all(state.at(label).kind != "unknown" for label in state.tiles)
    seen = {
        "form": any(colony.level >= 2 for colony in colonies.values()),
        "form milestone": any(it.level >= 4 and len(it.buildings) >= 4 for it in planets),
        "himmel": bool(player.policies),
        "himmel milestone": len(awake(state, player)) >= 4,
        "clans": any("agent" in piece.roles and piece.acts for piece in player.pieces.values()),
        "clans milestone": sum(it.networks.get(player.name, 0) >= 3 for it in state.systems.values()) >= 3,
        "kosme": bool(player.pieces_at(CENTER, "f")),
        "kosme milestone": any(unit in TITANS for unit in player.units),
        "seele": bool(player.counselors),
        "seele milestone": any(counselor.upgrades for counselor in player.counselors),
        "tor": linked >= 1,
        "tor milestone": linked >= 3,
        "welle": player.anomalies >= 2,
        "welle milestone": explored and state.last_explorer == player.name,
    }
    return [name for name, met in seen.items() if met]


def _is_open(state: State, name: str) -> bool:
    return name not in state.claims or state.claims[name].round == state.round


def claimable(state: State) -> Iterator[str]:
    for player in state.in_turn_order if state.phase == "end" else ():
        for name in _met(state, player):
            if _is_open(state, name) and player.name not in state.claims.get(name, Claim(0)).players:
                yield f"{player.name}: claim {name}"


def point_out_requests(play: Stern) -> None:
    if lines := list(claimable(play.state)):
        play.say(f"Investor requests that look met: {joined(f'`{line}`' for line in lines)}.")


@verbs.add(
    "claim INVESTOR [milestone] [HEX] [for PRICE]",
    "claims an investor's request or milestone; Form's names the level 2 colony",
    example="claim form 3.1",
    candidates=claimable,
    investor=INVESTOR,
    hex=hex_among(lambda at: own_planets(at) if at.given["investor"] == "form" else []),
    price=PRICE,
)
def claim(play: Stern, investor: str, milestone: bool = False, hex: str = "", price: Amounts | None = None) -> None:
    state, player, card = play.state, on_turn(play, "end"), investors()[investor]
    name = f"{investor} milestone" if milestone else investor
    play.insist(not hex or name == "form", "investors", "Only Form's request names a colony.")
    play.require(
        state.options.mode != "war" or investor not in ("himmel", "seele"), "war-mode", "War mode has no politics."
    )
    record = state.claims.setdefault(name, Claim(state.round))
    play.require(player.name not in record.players, "investors", f"{player.name} has already claimed that.")
    play.require(_is_open(state, name), "investors", f"That went to {joined(record.players)} in round {record.round}.")
    record.players.append(player.name)
    play.say(f"{player.name} is first to {card.milestone if milestone else card.request}.")
    fee = SEELE_FEE if name == "seele milestone" else 0
    bill = Bill().guess(state, name, "culture", fee, "request-seele").replaced(price)
    if price is not None or all(player.accounts[of] >= due for of, due in bill.amounts.items()):
        pay(play, player, "The claim", bill, "investors")
    else:
        play.warn(
            f"{player.name} lacks its {worded(bill.amounts)} ({GUESSED}), so that counts as paid on the table's word."
        )
    if milestone:
        award(play, player, 1, f"{investor.capitalize()}'s milestone", "investors")
    elif card.points:
        award(play, player, card.points, f"{investor.capitalize()}'s request", "requests")
    elif hex:
        colony = state.at(hex)
        play.insist(colony.owner == player.name, "request-form", f"{hex} is not {player.name}'s colony.")
        play.require(colony.level == 2, "request-form", f"{hex} is level {colony.level}, not 2.")
        play.instruct(f"Turn {hex} to level 3.")
        with scoring(play):
            colony.level = 3
        fire(play, player, "growth")
    else:
        for kind, count in Counter(card.grants).items():
            grant(play, player, Grant(kind, f"request of {investor}"), count)
