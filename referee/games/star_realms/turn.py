"""Whose turn it is, how it starts, and the Discard and Draw Phases."""

from itertools import islice

from referee.engine.state import clone
from referee.engine.verbs import Verbs
from referee.english import counted, joined, plural
from referee.games.star_realms import events, market
from referee.games.star_realms.choices import Pick, cards_from_hand, choose, names_of
from referee.games.star_realms.hand import discard_from_hand, noted_draw, possible_hands, still_in_hand
from referee.games.star_realms.naming import CARD, acting
from referee.games.star_realms.powers import powers
from referee.games.star_realms.state import InPlay, Player, Realms, State, Turn
from referee.games.star_realms.targets import shields, victims
from referee.games.star_realms.triggers import catch_up, start_primaries
from referee.language.slots import ListOf

verbs = Verbs()
HAND_CARD = CARD.preferring(lambda state: [it for name in state.on_turn for it in state.player(name).maybe_in_hand])
MOST_HANDS_OFFERED = 12


def start_turn(play: Realms) -> None:
    """Does what a turn starts with, once its player's discards are paid and any event has been dealt with."""
    state = play.state
    if state.is_out(state.active) and not state.winners:
        play.say(f"{state.active.name} is out, so the turn passes on.")
        clear_ships(state, state.active)
        pass_turn(state)
    player = state.active
    if state.turn.bases_started or player.owes or state.winners:
        return
    while player.events:
        if events.next_one_asks(state):
            return
        events.resolve_next(play)
    state.turn.bases_started = True
    for card in list(player.in_play):
        if state.box[card.name].kind not in ("ship", "hero") and card.name not in state.turn.played:
            start_primaries(play, card)
    catch_up(play)


def require_turn(play: Realms) -> None:
    """A teammate who speaks takes over, with the team's Trade and Combat."""
    state = play.state
    if own := next((turn for turn in state.teammates if turn.player == play.speaker), None):
        state.teammates = [state.turn if turn is own else turn for turn in state.teammates]
        _hand_over(state, own)
        start_turn(play)
    play.require_turn(state.turn.player)


def _hand_over(state: State, turn: Turn) -> None:
    old = state.turn
    turn.trade, turn.combat, turn.working = old.trade, old.combat, old.working
    old.trade, old.combat, old.working = 0, 0, {}
    state.turn = turn


def require_main_phase(play: Realms, *, for_an_event: bool = False) -> None:
    require_turn(play)
    player = play.state.active
    play.require(
        not player.owes, "discard-timing", f"{player.name} must first `discard` {plural(player.owes, 'card')}."
    )
    if player.events and not for_an_event:
        play.require(False, "events", f"{player.name} must first `use {player.events[0]}`.")


def give_turn(state: State, player: Player) -> None:
    state.turn = Turn(player.name)
    state.teammates = [Turn(it.name) for it in state.side(player) if it is not player and not state.is_out(it)]


def pass_turn(state: State) -> None:
    """To a teammate who has not ended yet, or else to the next side."""
    state.teammates = [turn for turn in state.teammates if not state.is_out(state.player(turn.player))]
    if state.teammates:
        _hand_over(state, state.teammates.pop(0))
        return
    following = state.opponent
    if state.names.index(following.name) < state.names.index(state.turn.player):
        state.round += 1
    give_turn(state, following)


@verbs.add(
    "end [CARDS]",
    "ends the turn; CARDS are those left in hand",
    example="end 2 scout",
    candidates=lambda _: ["end"],
    cards=ListOf(
        HAND_CARD.offering(lambda at: still_in_hand(acting(at), at.items)),
        enough=lambda at: len(at.items) >= acting(at).hand,
    ),
)
def end(play: Realms, cards: list[str] | None = None) -> None:
    require_main_phase(play)
    state, player = play.state, play.state.active
    left = _ask_for_hand(play) if cards is None else cards
    _discard_whole_hand(play, player, left)
    _announce_losses(play)
    docked = dock(state, player)
    cleared = [what for what, cards in (("your ships", state.ships(player)), ("your hand", left)) if cards]
    clear_ships(state, player)
    steps = [f"set {counted(docked)} aside"] if docked else []
    steps += [f"discard {joined(cleared)}"] if cleared else []
    steps.append(noted_draw(play, player, player.full_hand))
    steps += [f"add {counted(docked)} to your hand"] if docked else []
    player.certain += docked
    returning = _take_back_scrapped(state, player)
    steps += [f"move {counted(returning)} from the scrap heap to your discard pile"] if returning else []
    play.instruct(f"{player.name}: {', '.join(steps)}.")
    pass_turn(state)


def dock(state: State, player: Player) -> list[str]:
    """Takes the ships that dock out of play."""
    harbours = {faction for it in player.in_play if state.box[it.name].is_base for faction in state.factions(it)}
    ships = (it for it in player.in_play if state.box[it.name].is_ship and state.acts_as(it).other)
    docking = [it for it in ships if "docking" in powers(state.acts_as(it)).traits]
    docked = [it for it in docking if harbours & set(state.acts_as(it).factions)]
    player.in_play = [it for it in player.in_play if not any(it is other for other in docked)]
    return [it.name for it in docked]


def _take_back_scrapped(state: State, player: Player) -> list[str]:
    returned = []
    for name in state.turn.tally.returning:
        if name in state.scrapheap and state.box[name].is_held_in_hand:
            market.take_off_scrap_heap(state, name)
            returned.append(name)
    player.discard += returned
    return returned


def _announce_losses(play: Realms) -> None:
    state, turn = play.state, play.state.turn
    pools = () if state.teammates else (("Trade", turn.trade), ("Combat", turn.combat))
    lost = [f"{amount} {pool}" for pool, amount in pools if amount]
    lost += [f"the ability of {name}" for name in state.unused if state.box[name].kind != "tech"]
    losing = f", losing {joined(lost)}" if lost else ""
    play.say(f"{turn.player}'s turn ends{losing}.")
    if turn.combat and pools and not all(shields(state, foe) for foe in victims(state, state.active)):
        play.warn("That Combat could have attacked. `undo` takes the line back.")


def _ask_for_hand(play: Realms) -> list[str]:
    player = play.state.active
    picks = choose(
        play,
        player,
        lambda: f"Name the {plural(player.hand, 'card')} left in hand, to be discarded face up.",
        "discard-phase",
        lambda: islice(possible_hands(player), MOST_HANDS_OFFERED if player.hand else 0),
        lambda picks: _check_whole_hand(play, picks),
        likely=lambda: player.maybe_in_hand,
        following=lambda picks: still_in_hand(player, names_of(picks)),
        least=player.hand,
        most=player.hand,
        form="CARDS",
    )
    return names_of(picks)


def _check_whole_hand(play: Realms, picks: list[Pick]) -> None:
    _discard_whole_hand(play, clone(play.state.active), cards_from_hand(play, picks, "discard-phase"))


def _discard_whole_hand(play: Realms, player: Player, cards: list[str]) -> None:
    text = f"{player.name} holds {plural(player.hand, 'card')}, not {len(cards)}. Name exactly those left in hand."
    play.require(len(cards) == player.hand, "discard-phase", text)
    discard_from_hand(play, player, cards)
    # Overruled: what the table did not name was never drawn.
    player.shuffled += player.certain
    player.certain, player.drawn, player.owes = [], 0, 0


def clear_ships(state: State, player: Player) -> None:
    """Ships go to the discard pile, and the cards that stay forget the turn."""
    player.discard += state.ships(player)
    player.in_play = [InPlay(it.name) for it in player.in_play if not state.box[it.name].is_ship]
