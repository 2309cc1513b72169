"""Government actions: a new government, policies and counselors."""

from collections.abc import Iterator

from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.games.sternenkinder.economy.allowances import from_next_round, spend_action
from referee.games.sternenkinder.economy.prices import charge, credit, read_out
from referee.games.sternenkinder.economy.technology import require_technology
from referee.games.sternenkinder.effects.cards import recall
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.holdings import awake, factions, members
from referee.games.sternenkinder.effects.standing import effects_of, rule_of, sources, technologies, total
from referee.games.sternenkinder.effects.vocabulary import STANDING
from referee.games.sternenkinder.rounds.points import scoring
from referee.games.sternenkinder.rounds.turns import active, on_turn
from referee.games.sternenkinder.state import Counselor, Player, State, Stern
from referee.games.sternenkinder.tables import ACTIONS, CLANS, SEELE_COUNSELORS, Amounts, governments, policies
from referee.games.sternenkinder.words import AMOUNTS, CARD, GOVERNMENT, POLICY, note_new_name
from referee.language.slots import Name
from referee.views import joined, plural

verbs = Verbs()
UNLOCKED_BY = {1: "political philosophy", 2: "political vision"}
POLICY_SLOTS, COUNSELOR_SLOTS = 3, 1
FIRST_ENTERPRISES = ("welle", "tor")
FAVORED = {"welle": ("technocracy", "logocracy"), "tor": ("plutocracy", "corporatocracy")}  # no price in their slot
FIRST_POLICY = "first policy"  # in `receipts`
ENTERPRISE = Name("enterprise", FIRST_ENTERPRISES)


def holder_of(state: State, special: str) -> Player | None:
    """The one player with an `enterprise` or a `clan` government."""
    return next((it for it in state.players if governments()[it.government].special == special), None)


@verbs.add(
    "government NAME [ENTERPRISE] [for PRICE]",
    "changes your government; a lobbyocracy starts with welle or tor",
    example="government plutocracy",
    candidates=lambda state: (f"government {name}" for name in governments() if state.phase == "politics"),
    name=GOVERNMENT,
    enterprise=ENTERPRISE,
    price=AMOUNTS,
)
def government(play: Stern, name: str, enterprise: str = "", price: Amounts | None = None) -> None:
    state, player, card = play.state, on_turn(play, "politics"), governments()[name]
    play.insist(name != player.government, "governments", f"{player.name} already has the {name}.")
    play.insist(not enterprise or card.special == "enterprise", "special-governments", f"The {name} has no enterprise.")
    play.require(card.price is not None, "governments", f"The {name} is not for sale.")
    play.require(
        not governments()[player.government].special, "special-governments", f"A {player.government} is for good."
    )
    if card.special and (holder := holder_of(state, card.special)):
        play.require(False, "special-governments", f"Only one player can have the {name}, and that is {holder.name}.")
    if card.tier:
        require_technology(play, player, UNLOCKED_BY[card.tier], f"The {name}", "tiers")
    spend_action(play, player, "government", name)
    charge(play, player, f"The {name}", "governments", {"culture": card.price or 0}, "government", price)
    adopt(play, player, name)
    if card.special == "enterprise" and not {*player.factions} & {*FIRST_ENTERPRISES}:
        text = "Which enterprise comes with it?"
        question = Choice(
            player.name, text, "special-governments", ENTERPRISE, lambda: FIRST_ENTERPRISES, gives_way=True
        )
        player.factions += filter(None, [enterprise or play.ask(question)])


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
    player = active(state)
    for name, card in policies().items() if state.phase == "politics" else ():
        if card.government == player.government or card.faction in factions(player) or _host(player, name):
            yield f"policy {name}"


def _host(player: Player, name: str) -> str:
    """The enterprise whose slot would take this policy of an ordinary government."""
    card = policies()[name]
    outside = not card.faction and card.government != player.government
    return next((it for it in FIRST_ENTERPRISES if outside and it in player.factions), "")


@verbs.add("policy NAME [for PRICE]", "brings in a policy", candidates=_policies, name=POLICY, price=AMOUNTS)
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


def bring_in(play: Stern, player: Player, name: str, price: Amounts | None) -> None:
    state, card, host = play.state, policies()[name], _host(player, name)
    play.say(f"{player.name} brings in {name}" + f", in {host.capitalize()}'s slot" * bool(host) + ".")
    free = card.government in FAVORED.get(host, ()) or (card.faction in CLANS and f"policy {name}" in player.once)
    times = 0 if free else members(state, player) if card.federal else 1
    printed = {resource: amount * times for resource, amount in (card.price or {}).items()}
    paid = charge(play, player, name.capitalize(), "policies", printed, "policy", price)
    if card.lobby and (lobbyocrat := holder_of(state, "enterprise")):
        credit(play, lobbyocrat, paid)
    player.receipts.setdefault(FIRST_POLICY, paid)
    player.once += [f"policy {name}"] * (card.faction in CLANS and not free)
    player.guest_policy = name if host else player.guest_policy
    with scoring(play):
        player.policies.append(name)
    effects = effects_of(state, name)
    if standing := [it.text + "?" * it.guess for it in effects if it.kind in STANDING and it.kind != "trait"]:
        when = "It counts from now on" if name in awake(state, player) else "With a federation, it will count"
        play.say(f"{when}: {', '.join(standing)}.")
    if any(it.kind == "usable" for it in effects):
        play.say(f"`use {name}` plays it, as `rule {rule_of(name)}` explains.")
    fire(play, player, "adoption", only=[name])
    remind(play, card.reminder)


@verbs.add(
    "counselor NAME [final] [for PRICE]",
    "recruits a counselor, or upgrades yours; `final` is the last upgrade",
    example="counselor old friend for 4 culture",
    name=CARD,
    price=AMOUNTS,
)
def counselor(play: Stern, name: str, final: bool = False, price: Amounts | None = None) -> None:
    player = on_turn(play, "politics")
    own = require_counselor(play, player, name, final)
    spend_action(play, player, "government", name)
    stage = " final" if final else f" upgrade {own.upgrades + 1}" if own else ""
    price = read_out(play, f"counselor {name}{stage}", price)
    charge(play, player, name.capitalize(), "counselors", instead=price)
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
