"""Government actions: a new government, policies and counselors."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from referee.components import read_data
from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.english import joined, plural
from referee.games.sternenkinder.bookkeeping.allowances import from_next_round, spend_action
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.bookkeeping.prices import charge, credit, read_out
from referee.games.sternenkinder.data.tables import ACTIONS, CLANS, SEELE_COUNSELORS, Amounts, governments, policies
from referee.games.sternenkinder.data.units import GAME_ID
from referee.games.sternenkinder.economy.technology import require_technology
from referee.games.sternenkinder.effects.events import fire, recall
from referee.games.sternenkinder.effects.holdings import awake, factions, holder_of, members
from referee.games.sternenkinder.effects.sources import effects_of, sources, technologies
from referee.games.sternenkinder.effects.standing import total
from referee.games.sternenkinder.model.offers import At, named_or_new
from referee.games.sternenkinder.model.records import Counselor
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import active, on_turn
from referee.games.sternenkinder.model.words import COUNSELOR, GOVERNMENT, POLICY, PRICE, note_new_name, side_at
from referee.games.sternenkinder.politics.displays import take_counselor
from referee.language.slots import Name

verbs = Verbs()
UNLOCKED_BY = {1: "political philosophy", 2: "political vision"}
POLICY_SLOTS, COUNSELOR_SLOTS = 3, 1
FIRST_ENTERPRISES = ("welle", "tor")
FAVORED = {"welle": ("technocracy", "logocracy"), "tor": ("plutocracy", "corporatocracy")}  # no price in their slot
FIRST_POLICY = "first policy"  # in `receipts`
ENTERPRISE = Name("enterprise", FIRST_ENTERPRISES)


@cache
def card_texts() -> dict[str, str]:
    """What each government and policy does, in words."""
    return read_data(GAME_ID, "card-texts", dict[str, str])


def _first_enterprises(at: At) -> Iterable[str]:
    return FIRST_ENTERPRISES if governments()[at.given["name"]].special == "enterprise" else ()


@verbs.add(
    "government NAME [ENTERPRISE] [for PRICE]",
    "changes your government; a lobbyocracy starts with welle or tor",
    example="government plutocracy",
    candidates=lambda state: (f"government {name}" for name in governments() if state.phase == "politics"),
    name=GOVERNMENT,
    enterprise=ENTERPRISE.offering(_first_enterprises),
    price=PRICE,
)
def government(play: Stern, name: str, enterprise: str = "", price: Amounts | None = None) -> None:
    player, card = on_turn(play, "politics"), governments()[name]
    require_government(play, player, name, enterprise)
    if card.tier:
        require_technology(play, player, UNLOCKED_BY[card.tier], f"The {name}", "tiers")
    spend_action(play, player, "government", name)
    charge(play, player, f"The {name}", "governments", {"culture": card.price or 0}, "government", price)
    adopt(play, player, name)
    activate_enterprise(play, player, enterprise)


def require_government(play: Stern, player: Player, name: str, enterprise: str) -> None:
    state, card = play.state, governments()[name]
    play.insist(name != player.government, "governments", f"{player.name} already has the {name}.")
    play.insist(not enterprise or card.special == "enterprise", "special-governments", f"The {name} has no enterprise.")
    play.require(card.price is not None, "governments", f"The {name} is not for sale.")
    play.require(
        not governments()[player.government].special, "special-governments", f"A {player.government} is for good."
    )
    if card.special and (holder := holder_of(state, card.special)):
        play.require(False, "special-governments", f"Only one player can have the {name}, and that is {holder.name}.")


def activate_enterprise(play: Stern, player: Player, named: str) -> None:
    """For a new lobbyocracy."""
    if governments()[player.government].special != "enterprise" or {*player.factions} & {*FIRST_ENTERPRISES}:
        return
    text, rule = "Which enterprise comes with it?", "special-governments"
    question = Choice(player.name, text, rule, ENTERPRISE, lambda: FIRST_ENTERPRISES, gives_way=True)
    if enterprise := named or play.ask(question):
        player.factions.append(enterprise)
        play.say(f"{enterprise.capitalize()} is active. `rule {enterprise}` tells how to gain its favor.")


def adopt(play: Stern, player: Player, name: str) -> None:
    state = play.state
    play.say(f"{player.name} adopts the {name}. Its political actions start next round.")
    was_awake, had = awake(state, player), {source.name for source in sources(state, player)}
    with scoring(play), from_next_round(state, player, ACTIONS, f"the {name}", "new-government"):
        player.government = name
    if asleep := [it for it in was_awake if it not in awake(state, player)]:
        play.warn(f"Bound, and so asleep: {joined(asleep)}. `drop` ends the upkeep.")
    new = [it.name for it in sources(state, player) if it.name not in had and it.kind not in ("policy", "card", "law")]
    fire(play, player, "adoption", only=new)
    remind(play, governments()[name].reminder)


def remind(play: Stern, text: str) -> None:
    if text:
        play.instruct(text)


def policy_slots(state: State, player: Player) -> int:
    return POLICY_SLOTS + ("complete rule" in technologies(state, player)) + total(state, player, "policies")


def _policies(state: State) -> Iterator[str]:
    return (f"policy {name}" for name in _within_reach(active(state)) if state.phase == "politics")


def _within_reach(player: Player) -> Iterator[str]:
    for name, card in policies().items():
        if card.government == player.government or card.faction in factions(player) or _host(player, name):
            yield name


def _host(player: Player, name: str) -> str:
    """The enterprise whose slot would take this policy of an ordinary government."""
    card = policies()[name]
    outside = not card.faction and card.government != player.government
    return next((it for it in FIRST_ENTERPRISES if outside and it in player.factions), "")


@verbs.add(
    "policy NAME [for PRICE]",
    "brings in a policy",
    candidates=_policies,
    name=POLICY.offering(lambda at: _within_reach(side_at(at))),
    price=PRICE,
)
def policy(play: Stern, name: str, price: Amounts | None = None) -> None:
    player = on_turn(play, "politics")
    require_policy(play, player, name)
    spend_action(play, player, "government", name)
    bring_in(play, player, name, price)


def require_policy(play: Stern, player: Player, name: str) -> None:
    card = policies()[name]
    play.insist(name not in player.policies, "policies", f"{player.name} already has {name}.")
    if host := _host(player, name):
        play.require(not card.bound, host, f"{host.capitalize()}'s slot takes no bound policy.")
        text = f"{host.capitalize()}'s slot already holds {player.guest_policy}."
        play.require(player.guest_policy not in player.policies, "guest-policy", text)
    else:
        text = f"That is a policy of the {card.government}, and {player.name} has the {player.government}."
        play.require(card.government in ("", player.government), "policies", text)
    play.require(card.faction in ("", *factions(player)), "special-governments", f"That needs {card.faction} active.")
    play.require(card.price is not None, "policies", f"{name} is not for sale.")
    room = policy_slots(play.state, player)
    play.require(len(player.policies) < room, "policies", f"{player.name} has room for {room} policies: `drop` one.")


def _policy_price(state: State, player: Player, name: str) -> Amounts:
    """Nothing in an enterprise's slot that favors it, nor for a clan's policy the second time."""
    card = policies()[name]
    if card.government in FAVORED.get(_host(player, name), ()) or f"policy {name}" in player.once:
        return {}
    times = members(state, player) if card.federal else 1
    return {resource: amount * times for resource, amount in (card.price or {}).items()}


def bring_in(play: Stern, player: Player, name: str, price: Amounts | None) -> None:
    state, card, host = play.state, policies()[name], _host(player, name)
    slot = f", in {host.capitalize()}'s slot" if host else ""
    play.say(f"{player.name} brings in {name}{slot}.")
    paid = charge(play, player, name.capitalize(), "policies", _policy_price(state, player, name), "policy", price)
    if card.lobby and (lobbyocrat := holder_of(state, "enterprise")):
        credit(play, lobbyocrat, paid)
    player.receipts.setdefault(FIRST_POLICY, paid)
    if card.faction in CLANS and f"policy {name}" not in player.once:
        player.once.append(f"policy {name}")
    if host:
        player.guest_policy = name
    with scoring(play):
        player.policies.append(name)
    if name in state.definitions:
        play.say(f"As the table has defined it: {', '.join(it.text for it in effects_of(state, name))}.")
    else:
        play.say(card_texts()[name])
    if name not in awake(state, player):
        play.warn(f"It sleeps until {player.name} has {waits_for(name)}.")
    fire(play, player, "adoption", only=[name])
    remind(play, card.reminder)


def waits_for(policy: str) -> str:
    """What wakes a sleeping policy."""
    return "a federation" if policies()[policy].federal else "its government"


def known_counselors(at: At) -> list[str]:
    """The player's own first, and then those that the table has seen or priced."""
    seen = [it.name for player in (side_at(at), *at.state.players) for it in player.counselors]
    priced = (re.fullmatch(r"counselor (.+?)(?: final| upgrade \d+)?", line) for line in at.state.prices)
    return [*seen, *at.state.cards.counselors, *(found[1] for found in priced if found)]


@verbs.add(
    "counselor NAME [final] [for PRICE]",
    "recruits a counselor, or upgrades yours; `final` is the last upgrade",
    example="counselor old friend for 4 culture",
    name=named_or_new(COUNSELOR, known_counselors),
    price=PRICE,
)
def counselor(play: Stern, name: str, final: bool = False, price: Amounts | None = None) -> None:
    player = on_turn(play, "politics")
    own = require_counselor(play, player, name, final)
    spend_action(play, player, "government", name)
    stage = " final" if final else f" upgrade {own.upgrades + 1}" if own else ""
    price = read_out(play, f"counselor {name}{stage}", price)
    charge(play, player, name.capitalize(), "counselors", instead=price)
    if not own:
        take_counselor(play, player, name)
    promote(play, player, name, final)


def require_counselor(play: Stern, player: Player, name: str, final: bool) -> Counselor | None:
    """The player's own of that name, if it is to be upgraded."""
    play.insist(name not in SEELE_COUNSELORS, "seele", f"That is Seele's mercenary, without upgrades: `hire {name}`.")
    own = next((it for it in player.counselors if it.name == name), None)
    if own:
        play.insist(not own.final, "counselors", f"{name} is fully upgraded.")
        return own
    room = COUNSELOR_SLOTS + total(play.state, player, "counselors")
    require_technology(play, player, "expert council", "A counselor", "counselors")
    seated = sum(it.name not in SEELE_COUNSELORS for it in player.counselors)
    play.require(seated < room, "counselors", f"{player.name} has room for {plural(room, 'counselor')}.")
    play.require(not final, "counselors", f"{name} must be recruited before any upgrade.")
    note_new_name(play, name)
    return None


def promote(play: Stern, player: Player, name: str, final: bool) -> None:
    own = next((it for it in player.counselors if it.name == name), None)
    play.say(f"{player.name} {'upgrades' if own else 'recruits'} {name}.")
    with scoring(play):
        if own:
            own.upgrades, own.final = own.upgrades + 1, final
        else:
            player.counselors.append(Counselor(name, final=final))
    if not own:
        recall(play, name, player)
