"""Reactions. They are typed straight after the line that they answer, which the state remembers as its `last_line`."""

from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from referee.engine.differences import differences
from referee.engine.sealing import Sealed, opened
from referee.engine.state import clone
from referee.errors import Invalid, Refused
from referee.games.sternenkinder.battles.host import game_of
from referee.games.sternenkinder.bookkeeping.allowances import action_for, book, left, spend_action
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.bookkeeping.prices import Bill, at_hand, charge, credit, pay
from referee.games.sternenkinder.bookkeeping.wars import give_casus, sanction
from referee.games.sternenkinder.data.tables import ACTIONS, Amounts
from referee.games.sternenkinder.effects.icons import guessed
from referee.games.sternenkinder.effects.standing import total
from referee.games.sternenkinder.galaxy.movement import relocate, require_step
from referee.games.sternenkinder.galaxy.pieces import hull_of, piece_of
from referee.games.sternenkinder.galaxy.police import GUARD, police, strength
from referee.games.sternenkinder.institutions import details
from referee.games.sternenkinder.institutions.operations import (
    bids_of,
    is_free,
    read_detail,
    require_character,
    require_escort,
    spend_act,
)
from referee.games.sternenkinder.model.records import LastLine
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import during, end_reaction_time, has_turns, outside_battle, require_in
from referee.language.slots import Number
from referee.storage.patches import difference, document, patched

FINES = {"contraband": 3, "gold contraband": 6}
GUARD_LEVELS_PER_ACTION = 2  # for forging evidence
FORMS = {"arrest": details.ARREST, "frame": details.FRAMED, "escape": details.ESCAPE, "support": details.SUPPORT}


def possible_reactions(state: State, line: LastLine) -> Iterator[str]:
    for player in state.players:
        there = [name for label in line.hexes for name in player.pieces_at(label) if player.pieces[name].roles]
        for piece in (GUARD, *there) if line.action else ():
            yield f"{player.name}: ia {piece} arrest {line.actor} 0, {player.name} 0"
            yield from (f"{player.name}: ia {piece} frame {name}" for name in state.names)
        for piece in () if line.action else there:
            yield from (f"{player.name}: ia {piece} escape to {it}" for it in state.neighbors(player.pieces[piece].at))


def react(play: Stern, piece: str, name: str, hex: str, detail: str, price: Amounts | None) -> None:
    player = outside_battle(play)
    require_in(play, player)
    if piece != GUARD:
        ship = piece_of(play, player, piece)
        require_character(play, piece, ship, name)
        play.require(hex in ("", ship.at), f"ia-{name}", f"{piece} is in {ship.at}, and reacts only there.")
    reaction = {"arrest": _arrest, "frame": _frame, "escape": _escape, "support": _support}[name]
    reaction(play, player, piece, detail, price)


def _answered(play: Stern, player: Player, piece: str, rule: str, *, crime: bool) -> LastLine:
    line = play.state.last_line
    label = player.pieces[piece].at if piece != GUARD else ""
    if not line or bool(line.action) != crime or (label and label not in line.hexes):
        what = "an illegal institutional action" if crime else "another player's move"
        raise Refused(rule, f"That comes directly after {what} {f'in {label}' if label else 'at your guard'}.")
    return line


@contextmanager
def _outlasting(play: Stern, line: LastLine) -> Iterator[None]:
    """What a reaction spends inside stays spent, even if an arrest takes back the action that it answers."""
    state, undone = play.state, _undone(play, line)
    before = clone(state)
    yield
    for old, new, kept in zip(before.players, state.players, undone.players, strict=True):
        for resource in new.accounts:
            kept.accounts[resource] += new.accounts[resource] - old.accounts[resource]
        kept.this_round.bookings |= {kind: list(it) for kind, it in new.this_round.bookings.items() if kind in ACTIONS}
        for name in kept.pieces.keys() & new.pieces.keys():
            kept.pieces[name].acts = list(new.pieces[name].acts)
    line.takeback = difference(document(state) | {"last_line": None}, document(undone))


def _undone(play: Stern, line: LastLine) -> State:
    """The state with that action paid for, but without its effects."""
    try:
        undone = msgspec.convert(patched(document(play.state) | {"last_line": None}, line.takeback or "[]"), State)
        game_of(play).restore_whole(undone)
    except (ValueError, Invalid):
        raise Refused("reaction-time", "The save was edited since that action, so it can't be answered.") from None
    play.insist(undone.names == play.state.names, "reaction-time", "The players have changed since that action.")
    return undone


def _watches(state: State, player: Player, label: str) -> bool:
    """With a guard, or by Total Surveillance."""
    surveilled = state.at(label).owner == player.name and total(state, player, "police") > 0
    return surveilled or bool(state.at(label).guards.get(player.name))


def _sealed_bid(play: Stern, bidder: Player) -> Sealed[int]:
    def affordable(bid: int) -> None:
        has = max(0, bidder.accounts["culture"])
        play.require(bid <= has, "ia-arrest", f"{bidder.name} can bid {has} culture at most.")

    text = "Your bid in the arrest, in culture?"
    return Sealed(
        bidder.name, text, "ia-arrest", Number(), form="A number", options=["0"], samples=True, check=affordable
    )


def _settled(bids: dict[str, int]) -> str:
    """In `this_round`."""
    return f"arrest: {', '.join(f'{name} {bids[name]}' for name in sorted(bids))}"


def settle_arrest(play: Stern, crime: LastLine, bids: dict[str, int]) -> bool:
    """By the opened bids of the agent and one other player. Returns whether that player could make an arrest."""
    state, label = play.state, crime.hexes[0]
    player = state.player(min(bids.keys() - {crime.actor}))
    has_action = action_for(state, player, "institution")
    ships = [it for it in player.pieces_at(label) if "police" in player.pieces[it].roles]
    ships = [it for it in ships if has_action or is_free(player.pieces[it], "arrest")]
    officers = [GUARD] if _watches(state, player, label) else ships
    if not officers or any(bid > max(0, state.player(name).accounts["culture"]) for name, bid in bids.items()):
        return False
    play.say(f"They are for {player.name}'s arrest.")
    _weigh(play, player, officers[0], crime, bids[player.name], bids[crime.actor], None)
    state.this_round.append(_settled(bids))
    return True


def _arrest(play: Stern, player: Player, piece: str, detail: str, price: Amounts | None) -> None:
    """Without bids, it takes them sealed."""
    state, rule = play.state, "ia-arrest"
    bids = read_detail(state, detail, details.ARREST, f"ia {piece} arrest ann 2, bob 1")["bids"] if detail else []
    if (settled := _settled({bidder.name: bid for bidder, bid in bids})) in state.this_round:
        state.this_round.remove(settled)
        play.say("That arrest was settled as its bids were opened.")
        return
    line = _answered(play, player, piece, rule, crime=True)
    agent, label = state.player(line.actor), line.hexes[0]
    play.insist(agent is not player, rule, "Nobody arrests their own agent.")
    play.insist(piece != GUARD or _watches(state, player, label), rule, f"{player.name} has no guard in {label}.")
    if not bids:
        able = piece == GUARD or is_free(player.pieces[piece], "arrest") or action_for(state, player, "institution")
        play.require(able, "political-actions", f"That takes an institution action, and {player.name} has none left.")
        entries = opened(play, [_sealed_bid(play, player), _sealed_bid(play, agent)])
        play.say(f"The bids: {', '.join(f'{name} {bid}' for name, bid in entries.items())}.")
        bids = [(state.player(name), bid) for name, bid in entries.items()]
    _weigh(play, player, piece, line, *bids_of(bids, player, agent), price)


def _weigh(
    play: Stern, player: Player, piece: str, line: LastLine, bid: int, counterbid: int, price: Amounts | None
) -> None:
    state, rule = play.state, "ia-arrest"
    agent, label = state.player(line.actor), line.hexes[0]
    with _outlasting(play, line):
        if piece != GUARD:
            spend_act(play, player, piece, "arrest")
        charge(play, player, "That bid", rule, instead={"culture": bid} if price is None else price)
        charge(play, agent, "That bid", rule, instead={"culture": counterbid})
    bid += max(0, strength(state, player, label) - strength(state, agent, label))
    outcome = f"the {line.action} is taken back" if bid > counterbid else "the arrest fails"
    play.say(f"{bid}, police and guards included, against {counterbid}: {outcome}.")
    if bid > counterbid:
        _take_back(play, line)


def _take_back(play: Stern, line: LastLine) -> None:
    state, undone = play.state, _undone(play, line)
    if changes := differences(game_of(play), state, undone):
        play.instruct(f"Make the table match: {'. '.join(changes)}.")
    for name in state.__struct_fields__:
        setattr(state, name, getattr(undone, name))
    agent = state.player(line.actor)
    if line.piece in agent.pieces:
        ship = agent.pieces[line.piece]
        ship.cargo = [it for it in ship.cargo if it not in FINES]
        relocate(play, agent, line.piece, agent.home)
    if fine := sum(FINES.get(it, 0) for it in line.cargo):
        resource = guessed(play, "smuggling", "awe")
        credit(play, agent, {resource: -at_hand(agent, resource, fine)}, "contraband seized")


def _frame(play: Stern, player: Player, piece: str, detail: str, price: Amounts | None) -> None:
    state, rule = play.state, "ia-frame"
    framed = read_detail(state, detail, details.FRAMED, f"ia {piece} frame cy")["player"]
    line = _answered(play, player, piece, rule, crime=True)
    play.insist(line.actor == player.name, rule, f"That action was {line.actor}'s.")
    play.insist(
        line.casus is not None or line.sanctions, rule, "That action left no casus belli or sanction to pass on."
    )
    play.insist(
        framed.name not in (line.victim, player.name), rule, "The blame falls on a third player, not the victim."
    )
    label, rivals = line.hexes[0], state.others(player.name)
    guard_levels = sum(state.at(label).guards.get(it.name, 0) for it in rivals)
    more = sum(police(state, it, label) for it in rivals) + guard_levels // GUARD_LEVELS_PER_ACTION
    with _outlasting(play, line):
        spend_act(play, player, piece, "frame")
        for _ in range(more):
            spend_action(play, player, "institution", "forged evidence")
        charge(play, player, "That", rule, instead=price)
        play.say(f"The evidence points to {framed.name}.")
        if line.casus is not None and line.victim:
            victim = state.player(line.victim)
            victim.casus.pop(player.name, None)
            if line.casus:
                victim.casus[player.name] = line.casus
            give_casus(play, victim, framed)
        for _ in range(min(line.sanctions, player.sanctions)):
            player.sanctions -= 1
            sanction(play, framed)
    line.casus, line.sanctions = None, 0


def _escape(play: Stern, player: Player, piece: str, detail: str, price: Amounts | None) -> None:
    state, rule, start = play.state, "ia-escape", player.pieces[piece].at
    detail = detail.replace(", network", " network")
    found = read_detail(state, detail, details.ESCAPE, f"ia {piece} escape to 3.1, f1 4")
    goal, escort = found["goal"], found.get("escort", [])
    line = _answered(play, player, piece, rule, crime=False)
    play.insist(line.actor != player.name, rule, "An escape answers another player's move.")
    require_step(play, start, goal, rule)
    spend_act(play, player, piece, "escape")
    if found.get("network"):
        play.insist(not escort, rule, "Either the network escapes, or pieces.")
        due = state.chart(start).networks.pop(player.name, 0)
        play.insist(due, rule, f"{player.name} has no network in {start}.")
        state.chart(goal).networks[player.name] = max(due, state.at(goal).networks.get(player.name, 0))
        play.instruct(f"Move {player.name}'s network from {start} to {goal}.")
    else:
        due = hull_of(piece, found.get("n", 0)) + require_escort(play, player, piece, escort, rule)
    bill = Bill().add("culture", "escape", due, rule).adjusted(state, player, ["institution"])
    pay(play, player, "The escape", bill.replaced(price), rule)
    for name in () if found.get("network") else (piece, *dict(escort)):
        relocate(play, player, name, goal)


def _support(play: Stern, player: Player, piece: str, detail: str, price: Amounts | None) -> None:
    state, rule, label = play.state, "ia-support", player.pieces[piece].at
    found = read_detail(state, detail, details.SUPPORT, f"ia {piece} support {label} free")
    during(play, "politics")
    planet, gift = state.at(label), found["card"]
    play.insist(planet.owner not in (None, player.name), rule, f"{label} is not another player's planet.")
    host = state.player(planet.owner or "")
    on_turn = host.name not in state.turn.passed and (not has_turns(state) or state.turn.player == host.name)
    play.require(on_turn, rule, f"That is for {host.name}'s turn.")
    play.require(not found.get("from") or planet.embassy == player.name, rule, f"That needs an embassy on {label}.")
    giver, taker = (host, player) if found.get("from") else (player, host)
    end_reaction_time(state)
    charge(play, player, "That", rule, instead=price)
    if gift in ACTIONS:
        play.require(left(state, giver, gift).total, rule, f"{giver.name} has no {gift} action left.")
        book(state, giver, gift, -1, f"handed to {taker.name}", rule)
        book(state, taker, gift, 1, f"from {giver.name}", rule)
    elif gift != "card":
        play.insist(gift in giver.cards, rule, f"{giver.name} has no card {gift}. For one in the hand, type `card`.")
        with scoring(play):
            giver.cards.remove(gift)
            taker.cards.append(gift)
    what = f"a {gift} action" if gift in ACTIONS else "a card" if gift == "card" else gift
    play.instruct(f"{giver.name} hands {taker.name} {what}.")
