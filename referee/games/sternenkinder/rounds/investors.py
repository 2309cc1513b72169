"""Investor requests and milestones."""

from collections import Counter
from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.points import award, scoring
from referee.games.sternenkinder.bookkeeping.prices import Bill, pay
from referee.games.sternenkinder.data.tables import Amounts, investors
from referee.games.sternenkinder.effects.events import fire, grant
from referee.games.sternenkinder.model.offers import hex_among, own_planets
from referee.games.sternenkinder.model.records import Claim, Grant
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.model.words import PRICE
from referee.games.sternenkinder.rounds.conditions import CONDITIONS
from referee.language.slots import Name

verbs = Verbs(needs="map")
SEELE_FEE = 20
POLITICAL = ("himmel", "seele")
INVESTOR = Name("investor", lambda _: investors())


def _is_open(state: State, name: str) -> bool:
    return name not in state.claims or state.claims[name].round == state.round


def _has_met(state: State, player: Player, name: str) -> bool:
    """Now, or when a phase closed."""
    return player.name in state.met.get(name, Claim(0)).players or CONDITIONS[name].holds(state, player)


def _on_offer(state: State) -> list[str]:
    barred = POLITICAL if state.options.mode == "war" else ()
    return [name for name in CONDITIONS if name.split()[0] not in barred and _is_open(state, name)]


def note_who_is_first(play: Stern) -> None:
    """As each phase closes, since a fleet in the center or a route may be gone by the end phase."""
    state = play.state
    for name in _on_offer(state) if state.has_map else ():
        first = state.met.get(name, Claim(state.round))
        for player in state.survivors if first.round == state.round else ():
            if player.name not in first.players and CONDITIONS[name].holds(state, player):
                state.met.setdefault(name, first).players.append(player.name)


def claims_open_to(state: State, player: Player) -> list[str]:
    """Those that the player has met, has not claimed, and can pay for."""
    return [
        name
        for name in _on_offer(state)
        if player.name not in state.claims.get(name, Claim(0)).players
        and _has_met(state, player, name)
        and all(player.accounts[of] >= due for of, due in _fee(state, name).amounts.items())
    ]


def claimable(state: State) -> Iterator[str]:
    for player in state.survivors if state.phase == "end" else ():
        yield from (f"{player.name}: claim {name}" for name in claims_open_to(state, player))


def _fee(state: State, name: str) -> Bill:
    return Bill().guess(state, name, "culture", SEELE_FEE if name == "seele milestone" else 0, "request-seele")


def _require_met(play: Stern, player: Player, name: str, wanted: str) -> None:
    state, condition = play.state, CONDITIONS[name]
    if not _has_met(state, player, name):
        text = f"That is for the first to {wanted}. {player.name} {condition.standing(state, player)}."
        if condition.may_be_missed(state, player):
            play.warn(f"{text} It stands on the table's word.")
        else:
            play.require(False, "investors", text)
    first = state.met.get(name)
    if first and first.round < state.round and player.name not in first.players:
        play.warn(f"{joined(first.players)} met that in round {first.round}, and never claimed it.")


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
    play.require(state.options.mode != "war" or investor not in POLITICAL, "war-mode", "War mode has no politics.")
    record = state.claims.setdefault(name, Claim(state.round))
    play.require(player.name not in record.players, "investors", f"{player.name} has already claimed that.")
    play.require(_is_open(state, name), "investors", f"That went to {joined(record.players)} in round {record.round}.")
    wanted = card.milestone if milestone else card.request
    _require_met(play, player, name, wanted)
    record.players.append(player.name)
    play.say(f"{player.name} is first to {wanted}.")
    pay(play, player, "The claim", _fee(state, name).replaced(price), "investors")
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
