"""Using the abilities of cards in play: those that wait, and scrap abilities."""

from referee.engine.verbs import Verbs
from referee.english import counted
from referee.games.star_realms import market
from referee.games.star_realms.abilities import Source
from referee.games.star_realms.effects import ability
from referee.games.star_realms.naming import CARD, besides
from referee.games.star_realms.state import InPlay, Realms, State, Timing
from referee.games.star_realms.triggers import ability_of, source_of
from referee.games.star_realms.turn import require_main_phase
from referee.language.slots import ListOf

verbs = Verbs()


def _copies_in_play(play: Realms, name: str, rule: str) -> list[InPlay]:
    player = play.state.active
    copies = [card for card in player.in_play if card.name == name]
    needle = "".join(f" Its copy goes by its own name, {it.name}." for it in player.in_play if it.copies == name)
    play.insist(copies, rule, f"{player.name} has no {name} in play.{needle}")
    return copies


@verbs.add(
    "use CARD",
    "starts the waiting ability of a card in play",
    example="use barter world",
    candidates=lambda state: (f"use {card}" for card in state.unused),
    card=CARD.preferring(lambda state: state.unused).offering(lambda at: at.state.unused),
)
def use(play: Realms, card: str) -> None:
    require_main_phase(play)
    used = max(_copies_in_play(play, card, "using-abilities"), key=lambda it: bool(it.waiting))
    timing = used.waiting or _refuse_use(play, used)
    used.waiting = "ally" if used.ally_next else None
    used.ally_next = False
    used.ally_triggered |= timing == "ally"
    source = source_of(play.state, used, timing)
    play.report(source.label, "used")
    ability_of(play.state, used, timing).resolve(play, source)


def _refuse_use(play: Realms, card: InPlay) -> Timing:
    """For a card with nothing waiting. If that is overruled, returns the ability that the table most likely means."""
    state, acts_as = play.state, play.state.acts_as(card)
    if acts_as.ally and not card.ally_triggered:
        play.require(False, "allies", f"{card.name} has no other {acts_as.faction} card in play as its ally.")
        return "ally"
    text = f"{card.name} has no ability waiting: each works once a turn. Unused: {counted(state.unused)}."
    play.require(False, "once-a-turn", text)
    return "ally" if acts_as.ally and not ability(state.box[card.name].primary).asks else "primary"


def _scrappable(state: State) -> list[str]:
    return [card.name for card in state.active.in_play if state.acts_as(card).scrap]


@verbs.add(
    "scrap CARDS",
    "gives up cards in play for their scrap ability",
    example="scrap explorer",
    candidates=lambda state: (f"scrap {card}" for card in _scrappable(state)),
    must_finish=True,
    cards=ListOf(CARD.preferring(_scrappable).offering(lambda at: besides(_scrappable(at.state), at.items))),
)
def scrap(play: Realms, cards: list[str]) -> None:
    require_main_phase(play)
    state, player = play.state, play.state.active
    for name in cards:
        card = min(_copies_in_play(play, name, "scrap-abilities"), key=_still_to_give)
        text = state.acts_as(card).scrap
        play.require(text, "scrap-abilities", f"{card.label} has no scrap ability.")
        player.in_play.remove(card)
        play.instruct(f"{player.name}: put {name} {market.put_on_scrap_heap(state, name)}.")
        ability(text).resolve(play, Source(card, f"{card.label} (scrapped)", "scrap-abilities"))


def _still_to_give(card: InPlay) -> tuple[bool, bool]:
    """Of two copies, the more spent one is scrapped."""
    return bool(card.waiting), not card.ally_triggered
