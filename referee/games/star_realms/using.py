"""Using the abilities of cards in play: those that wait, splinters and scrap abilities."""

from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.english import counted, joined
from referee.games.star_realms import events, secrets
from referee.games.star_realms.abilities import Source, asks, resolve
from referee.games.star_realms.cards import FACTIONS, Card
from referee.games.star_realms.choices import choose_word
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.naming import CARD, Exactly, acting, besides
from referee.games.star_realms.powers import Power, powers
from referee.games.star_realms.scrapping import scrap_from_play
from referee.games.star_realms.state import InPlay, Player, Realms, State
from referee.games.star_realms.triggers import announce, carry_out, catch_up
from referee.games.star_realms.turn import require_main_phase
from referee.language.cursor import Cursor
from referee.language.slots import ListOf

verbs = Verbs()
SPLINTER_SIZE = 3


def _copies_in_play(play: Realms, name: str, rule: str) -> list[InPlay]:
    player = play.state.active
    copies = [card for card in player.in_play if card.name == name]
    needle = "".join(f" Its copy goes by its own name, {it.name}." for it in player.in_play if it.copies == name)
    play.insist(copies, rule, f"{player.name} has no {name} in play.{needle}")
    return copies


def _shards(state: State, player: Player, name: str) -> tuple[list[InPlay], list[InPlay]]:
    """The ships that a splinter of that card could discard: its own kind, and those that stand in for any."""
    own = [it for it in player.in_play if state.acts_as(it).name == name]
    wild = [it for it in player.in_play if "any-shard" in powers(state.acts_as(it)).traits]
    return own, [it for it in wild if state.acts_as(it).name != name]


def usable(state: State, player: Player) -> list[str]:
    """Waiting events and abilities, and splinters."""
    splintering = {it.name for it in player.in_play if state.box[it.name].other and _splinter_of(state, it.name)}
    splinters = [name for name in sorted(splintering) if sum(map(len, _shards(state, player, name))) >= SPLINTER_SIZE]
    return player.events[:1] + [it.name for it in player.in_play if it.waiting] + splinters


def _splinter_of(state: State, name: str) -> Power | None:
    return powers(state.box[name]).by_key.get("splinter")


def _uses(state: State) -> Iterator[str]:
    return (f"use {card}" for card in usable(state, state.active))


def _several_waiting(at: Cursor[State]) -> list[str]:
    keys = {key: None for it in acting(at).in_play if it.name == at.given["card"] for key in it.ready}
    return list(keys) if len(keys) > 1 else []


USED = CARD.preferring(lambda state: usable(state, state.active)).offering(lambda at: usable(at.state, acting(at)))
_SUMMARY = "starts the waiting ability of a card in play"


@verbs.add(
    "use CARD [ABILITY]",
    f"{_SUMMARY}; ABILITY says which of several",
    example="use converter double",
    candidates=_uses,
    when=lambda state: not state.box.is_plain,
    card=USED,
    ability=Exactly(("primary", "primary-2", "ally", "double", "trigger", *FACTIONS)).offering(_several_waiting),
)
@verbs.add("use CARD", _SUMMARY, example="use barter world", candidates=_uses, card=USED)
def use(play: Realms, card: str, ability: str = "") -> None:
    state = play.state
    require_main_phase(play, for_an_event=state.box[card].kind == "event")
    if state.box[card].kind == "event":
        play.insist(card in state.active.events[:1], "events", f"No {card} is next. `row {card}` turns it up.")
        events.resolve_next(play)
    elif state.box[card].kind == "mission":
        secrets.reveal(play, [card])
    elif not ability and _works_only_by_scrapping(state.box[card]):
        scrap(play, [card])
    elif splinter := _splinter_of(state, card):
        _splinter(play, card, splinter)
    else:
        _use_waiting(play, card, ability)
    catch_up(play)


def _works_only_by_scrapping(card: Card) -> bool:
    own = powers(card)
    is_a_plain_gambit = card.kind == "gambit" and not (card.primary or card.other or own.allies)
    return bool(card.scrap) and (card.kind == "hero" or is_a_plain_gambit)


def _use_waiting(play: Realms, name: str, key: str) -> None:
    copies = _copies_in_play(play, name, "using-abilities")
    used = max(copies, key=lambda it: key in it.ready if key else bool(it.waiting))
    known, ready = powers(play.state.acts_as(used)).by_key, used.ready
    play.insist(not key or key in known, "using-abilities", f"{used.label} has no {key} ability.")
    key = key or used.waiting or ""
    if key in ready:
        ready.remove(key)
    else:
        key = _refuse_use(play, used, key)
    used.make_ready(ready)
    if not (power := known.get(key)):
        return
    if power.timing in ("ally", "double"):
        used.mark_triggered(key)
    play.report(used.label if power.timing != "ally" else f"{used.label} (ally)", "used")
    carry_out(play, used, power)


def _refuse_use(play: Realms, card: InPlay, key: str) -> str:
    """For an ability that isn't waiting. If that is overruled, returns the one that the table most likely means."""
    state, own = play.state, powers(play.state.acts_as(card))
    for power in own.allies:
        if not card.has_triggered(power.key) and key in ("", power.key):
            ally = f"{joined(power.factions, 'or')} card in play as its ally"
            if power.timing == "double":
                play.require(False, "double-allies", f"{card.name} needs a second other {ally}.")
            else:
                play.require(False, "allies", f"{card.name} has no other {ally}.")
            return power.key
    hint = (
        f" `scrap {card.name}` uses it." if state.box[card.name].kind in ("hero", "gambit") and own.of("scrap") else ""
    )
    text = f"{card.name} has no ability waiting: each works once a turn.{hint} Unused: {counted(state.unused)}."
    play.require(False, "once-a-turn", text)
    decided = any(asks(state, it.ability) for it in powers(state.box[card.name]).of("primary"))
    return key or (own.allies[0].key if own.allies and not decided else "primary")


def _splinter(play: Realms, name: str, power: Power) -> None:
    state, player = play.state, play.state.active
    own, wild = _shards(state, player, name)
    text = f"A splinter takes {SPLINTER_SIZE} {name} in play, or stand-ins, and {player.name} has {len(own + wild)}."
    play.require(own and len(own + wild) >= SPLINTER_SIZE, "splinters", text)
    fewest, most = max(0, SPLINTER_SIZE - len(own)), min(len(wild), SPLINTER_SIZE - 1)
    counts = [str(count) for count in range(min(fewest, most), most + 1)]
    stand_ins = int(choose_word(play, player, "How many stand-ins go with them?", "splinters", counts) or 0)
    spent = own[: SPLINTER_SIZE - stand_ins] + wild[:stand_ins]
    player.in_play = [it for it in player.in_play if not any(it is other for other in spent)]
    for card in spent:
        player.discard.append(card.name)
        note(play, What.DISCARDED, player, card.name, "splinters")
    play.instruct(f"{player.name}: discard {counted(it.name for it in spent)} from play.")
    resolve(play, Source(InPlay(name), player, f"{name} (splinter)", "splinters"), power.ability)
    announce(play, player, "splinter")


def _scrappable(state: State, player: Player) -> list[str]:
    face_down = secrets.maybe_held(state, player) if player.face_down else []
    in_play = [card.name for card in player.in_play if state.acts_as(card).scrap]
    return in_play + [name for name in face_down if state.box[name].scrap and name not in in_play]


@verbs.add(
    "scrap CARDS",
    "gives up cards in play for their scrap ability",
    example="scrap explorer",
    candidates=lambda state: (f"scrap {card}" for card in _scrappable(state, state.active)),
    must_finish=True,
    cards=ListOf(
        CARD.preferring(lambda state: _scrappable(state, state.active)).offering(
            lambda at: besides(_scrappable(at.state, acting(at)), at.items)
        )
    ),
)
def scrap(play: Realms, cards: list[str]) -> None:
    """A gambit that lies face down is revealed first."""
    require_main_phase(play)
    state, player = play.state, play.state.active
    for name in cards:
        if state.box[name].kind == "gambit" and all(it.name != name for it in player.in_play):
            secrets.reveal_gambit(play, player, name)
        card = min(_copies_in_play(play, name, "scrap-abilities"), key=_still_to_give)
        scrap_abilities = powers(state.acts_as(card)).of("scrap")
        play.require(scrap_abilities, "scrap-abilities", f"{card.label} has no scrap ability.")
        scrap_from_play(play, player, card)
        for power in scrap_abilities:
            resolve(play, Source(card, player, f"{card.label} (scrapped)", "scrap-abilities"), power.whole)
        if state.box[name].is_a("ship/base"):
            announce(play, player, "scrap-ability")
        catch_up(play)


def _still_to_give(card: InPlay) -> tuple[int, bool, int]:
    """Of two copies, the more spent one is scrapped."""
    return len(card.ready), not card.ally_triggered, -len(card.triggered)
