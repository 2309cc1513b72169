"""Government actions: a new government, policies and counselors."""

from collections.abc import Iterator

from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.games.sternenkinder.economy.allowances import from_next_round, spend_action
from referee.games.sternenkinder.economy.prices import charge, credit, read_out
from referee.games.sternenkinder.economy.technology import require_technology
from referee.games.sternenkinder.effects.cards import recall
from referee.games.sternenkinder.effects.counts import awake
from referee.games.sternenkinder.effects.standing import effects_of, technologies, total
from referee.games.sternenkinder.politics.contracts import withdraw
from referee.games.sternenkinder.politics.war import is_clan
from referee.games.sternenkinder.rounds.points import scoring
from referee.games.sternenkinder.rounds.turns import active, on_turn
from referee.games.sternenkinder.state import Counselor, Player, State, Stern
from referee.games.sternenkinder.tables import ACTIONS, Amounts, governments, policies
from referee.games.sternenkinder.words import AMOUNTS, CARD, GOVERNMENT, POLICY, note_new_name
from referee.language.slots import Name
from referee.views import joined, plural

verbs = Verbs()
UNLOCKED_BY = {1: "political philosophy", 2: "political vision"}
POLICY_SLOTS, COUNSELOR_SLOTS = 3, 1
FIRST_ENTERPRISES = ("welle", "tor")
ENTERPRISE = Name("enterprise", FIRST_ENTERPRISES)


def holder_of(state: State, special: str) -> Player | None:
    """The one player with an `enterprise` or a `clan` government."""
    return next((it for it in state.players if governments()[it.government].special == special), None)


def factions(player: Player) -> list[str]:
    return list(dict.fromkeys([*["mask"] * is_clan(player), *player.factions]))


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
    play.say(f"{player.name} adopts the {name}. Its political actions start next round.")
    spend_action(play, player, "government", name)
    charge(play, player, f"The {name}", "governments", {"culture": card.price or 0}, "government", price)
    was_awake = awake(state, player)
    with scoring(play), from_next_round(state, player, ACTIONS, f"the {name}", "new-government"):
        player.government = name
    if asleep := [it for it in was_awake if it not in awake(state, player)]:
        play.warn(f"Bound, and so asleep: {joined(asleep)}. `drop` ends the upkeep.")
    if card.special == "clan":
        state.contracts = [it for it in state.contracts if player.name not in it.parties]
        if not state.options.teams:
            withdraw(state, player)
        play.say(f"{player.name}'s contracts are dissolved.")
    _remind(play, card.also)
    if card.special == "enterprise":
        text = "Which enterprise comes with it?"
        question = Choice(
            player.name, text, "special-governments", ENTERPRISE, lambda: FIRST_ENTERPRISES, gives_way=True
        )
        player.factions += filter(None, [enterprise or play.ask(question)])


def _remind(play: Stern, text: str) -> None:
    if text:
        play.instruct(f"For the table to apply: {text}")


def policy_slots(state: State, player: Player) -> int:
    return POLICY_SLOTS + ("complete rule" in technologies(state, player)) + total(state, player, "policies")


def _policies(state: State) -> Iterator[str]:
    player = active(state)
    for name, card in policies().items() if state.phase == "politics" else ():
        if card.government == player.government or card.faction in factions(player):
            yield f"policy {name}"


@verbs.add("policy NAME [for PRICE]", "brings in a policy", candidates=_policies, name=POLICY, price=AMOUNTS)
def policy(play: Stern, name: str, price: Amounts | None = None) -> None:
    state, player, card = play.state, on_turn(play, "politics"), policies()[name]
    play.insist(name not in player.policies, "policies", f"{player.name} already has {name}.")
    text = f"That is a policy of the {card.government}, and {player.name} has the {player.government}."
    play.require(card.government in ("", player.government), "policies", text)
    play.require(card.faction in ("", *factions(player)), "special-governments", f"That needs {card.faction} active.")
    play.require(card.price is not None, "policies", f"{name} is not for sale.")
    room = policy_slots(state, player)
    play.require(len(player.policies) < room, "policies", f"{player.name} has room for {room} policies: `drop` one.")
    play.say(f"{player.name} brings in {name}.")
    spend_action(play, player, "government", name)
    members = len(state.federation(player)) if card.federal else 1
    printed = {resource: amount * members for resource, amount in (card.price or {}).items()}
    paid = charge(play, player, name.capitalize(), "policies", printed, "policy", price)
    if card.lobby and (lobbyocrat := holder_of(state, "enterprise")):
        credit(play, lobbyocrat, paid)
    with scoring(play):
        player.policies.append(name)
    if effects := [it.text + "?" * it.guess for it in effects_of(state, name)]:
        when = "It counts from now on" if name in awake(state, player) else "With a federation, it will count"
        play.say(f"{when}: {', '.join(effects)}.")
    _remind(play, card.also)


@verbs.add(
    "counselor NAME [final] [for PRICE]",
    "recruits a counselor, or upgrades yours; `final` is the last upgrade",
    example="counselor old friend for 4 culture",
    name=CARD,
    price=AMOUNTS,
)
def counselor(play: Stern, name: str, final: bool = False, price: Amounts | None = None) -> None:
    state, player = play.state, on_turn(play, "politics")
    own = next((it for it in player.counselors if it.name == name), None)
    if own:
        play.insist(not own.final, "counselors", f"{name} is fully upgraded.")
    else:
        room = COUNSELOR_SLOTS + total(state, player, "counselors")
        require_technology(play, player, "expert council", "A counselor", "counselors")
        play.require(
            len(player.counselors) < room, "counselors", f"{player.name} has room for {plural(room, 'counselor')}."
        )
        play.require(not final, "counselors", f"{name} must be recruited before any upgrade.")
        note_new_name(play, name)
    play.say(f"{player.name} {'upgrades' if own else 'recruits'} {name}.")
    spend_action(play, player, "government", name)
    stage = " final" if final else f" upgrade {own.upgrades + 1}" if own else ""
    price = read_out(play, f"counselor {name}{stage}", price, f"counselor {name}{' final' * final} for 4 culture")
    charge(play, player, name.capitalize(), "counselors", instead=price)
    with scoring(play):
        if own:
            own.upgrades, own.final = own.upgrades + 1, final
        else:
            player.counselors.append(Counselor(name, final=final))
            recall(play, name)
