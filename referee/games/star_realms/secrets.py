"""Gambits and missions, which lie face down. The referee knows them only if their owner tells it."""

from collections import Counter
from collections.abc import Iterator

from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.engine.visibility import OWNER
from referee.english import joined, plural
from referee.games.star_realms.abilities import Source, asks, resolve
from referee.games.star_realms.grammar import english_of
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.naming import CARD, besides
from referee.games.star_realms.powers import powers
from referee.games.star_realms.state import MISSIONS, InPlay, Player, Realms, State
from referee.games.star_realms.triggers import catch_up, holds, put_into_play
from referee.games.star_realms.turn import require_main_phase
from referee.language.cursor import Cursor
from referee.language.slots import ListOf

verbs = Verbs()


def hidden(state: State, player: Player, kind: str) -> int:
    """How many gambits, or missions, the player has face down."""
    if kind == "gambit":
        return player.face_down
    return MISSIONS - len(player.completed) if state.box.has_missions else 0


def maybe_held(state: State, player: Player) -> list[str]:
    """As far as everybody knows. The app deals each player from a pack of their own."""
    seen = Counter(player.completed) if state.in_app else state.located
    dealt = [card for card in state.box.values() if card.is_secret and card.pile == "trade"]
    return [it.name for it in dealt if hidden(state, player, it.kind) and it.copies > seen[it.name]]


def is_met(state: State, player: Player, mission: str) -> bool:
    return all(holds(state, player, power) for power in powers(state.box[mission]).of("primary"))


def _require_dealt(play: Realms, player: Player, name: str, count: int = 1) -> None:
    state, card = play.state, play.state.box[name]
    play.insist(card.is_secret, "gambits", f"{name} is a {card.kind}, and no gambit or mission.")
    left, rule = hidden(state, player, card.kind), f"{card.kind}s"
    play.require(count <= left, rule, f"{player.name} has {plural(left, card.kind)} face down.")
    play.require(name in maybe_held(state, player) or not left, rule, f"No {name} can still be face down.")


def _turn_over(play: Realms, player: Player, name: str) -> None:
    state, kind = play.state, play.state.box[name].kind
    _require_dealt(play, player, name)
    named = [it for it in player.secrets if state.box[it].kind == kind]
    if play.may_check(OWNER, player.name) and name not in named:
        text = f"{name} is none of the {kind}s that {player.name} has named."
        play.require(len(named) < hidden(state, player, kind) or not named, f"{kind}s", text)
    if name in player.secrets:
        player.secrets.remove(name)
    elif len(named) >= hidden(state, player, kind) > 0:
        player.secrets.remove(named[-1])


def reveal_gambit(play: Realms, player: Player, name: str) -> InPlay:
    _turn_over(play, player, name)
    player.face_down = max(0, player.face_down - 1)
    note(play, What.REVEALED, player, name, "gambits", quiet=True)
    play.instruct(f"{player.name}: turn {name} face up.")
    return put_into_play(play, player, name)


def _complete(play: Realms, player: Player, name: str) -> None:
    state, card = play.state, play.state.box[name]
    _turn_over(play, player, name)
    play.require(not state.tally.mission_done, "missions", "By our ruling a player completes one mission a turn.")
    for power in powers(card).of("primary"):
        if power.when:
            goal = english_of(power.when).rstrip(",")
            play.require(holds(state, player, power), "missions", f"{name} is complete only {goal}.")
    note(play, What.REVEALED, player, name, "missions")
    state.tally.mission_done, is_last = True, len(player.completed) + 1 >= MISSIONS
    play.say(f"{player.name} completes {name}, mission {len(player.completed) + 1} of {MISSIONS}.")
    for power in powers(card).of("primary"):
        if not (is_last and asks(state, power.ability)):
            resolve(play, Source(InPlay(name), player, name, card.rule), power.ability)
    player.completed.append(name)


def _speaker(at: Cursor[State]) -> Player:
    return at.state.player(at.player)


def _reveals(state: State) -> Iterator[str]:
    return (f"reveal {name}" for name in maybe_held(state, state.active))


SECRET = CARD.preferring(lambda state: [name for name, card in state.box.items() if card.is_secret])


@verbs.add(
    "reveal CARDS",
    "turns up a gambit, or completes a mission",
    example="reveal energy shield",
    candidates=_reveals,
    must_finish=True,
    cards=ListOf(SECRET.offering(lambda at: besides(maybe_held(at.state, _speaker(at)), at.items))),
)
def reveal(play: Realms, cards: list[str]) -> None:
    """Before the first card is played, anybody may reveal a gambit."""
    state = play.state
    is_early = state.is_at_the_start and play.speaker and play.speaker not in state.on_turn
    if not (is_early and all(state.box[name].kind == "gambit" for name in cards)):
        require_main_phase(play)
    player = state.player(play.speaker) if is_early and play.speaker else state.active
    for name in cards:
        if state.box[name].kind == "mission":
            _complete(play, player, name)
        else:
            reveal_gambit(play, player, name)
        catch_up(play)


@verbs.add(
    "hold CARDS",
    "tells the referee your gambits and missions in secret, if you care to",
    "aside",
    example="bob: hold armada, defend, rule",
    when=lambda state: any(card.is_secret for card in state.box.values()),
    seen_by=OWNER,
    sent_by=Sender.SPEAKER,
    cards=ListOf(SECRET.offering(lambda at: besides(maybe_held(at.state, _speaker(at)), at.items))),
)
def hold(play: Realms, cards: list[str]) -> None:
    """Replaces what was named before, of the kinds named now."""
    state = play.state
    player = state.player(play.speaker) if play.speaker else state.active
    play.act_for(player.name)
    kinds = [state.box[name].kind for name in cards]
    for name, kind in zip(cards, kinds, strict=True):
        _require_dealt(play, player, name, kinds.count(kind))
    player.secrets = [name for name in player.secrets if state.box[name].kind not in kinds] + cards
    play.say(f"Noted in secret for {player.name}: {joined(plural(n, kind) for kind, n in Counter(kinds).items())}.")
