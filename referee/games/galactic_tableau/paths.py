"""The values that `get`, `set` and `why` know. The deck makes up the difference of any correction."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from referee.engine.paths import Paths, insist_possible
from referee.engine.skipping import pass_over
from referee.engine.state import PLAYER_NAME
from referee.engine.visibility import OWNER
from referee.english import plural
from referee.games.galactic_tableau.naming import CARD, CARD_LIST, Copy, Mention, find_copies, require_copies
from referee.games.galactic_tableau.scoring import goal, score
from referee.games.galactic_tableau.state import Built, Galaxy, Player, State, Turn
from referee.games.galactic_tableau.triggers import offers
from referee.language.cursor import Cursor
from referee.language.slots import ListOf, Number, YesNo

paths = Paths()
VP_PILE = OWNER.when(lambda state, _: state.vp_hidden)


def _offered(state: State, player: Player) -> list[str]:
    return [use.built.name for use in offers(state) if use.owner is player]


paths.value("deck", "cards in the deck", "deck", lambda state: state.deck)
paths.value("discard", "cards in the discard pile", "discard-pile", lambda state: state.discard)
paths.turn_field("budget", "the money left this turn", "budget", Number())
paths.turn_field("acted", "whether the turn's research or build is spent", "main-phase", YesNo())
paths.turn_field("built", "whether anything was built this turn", "building", YesNo())
paths.turn_field("extra-builds", "extra builds left this turn", "extra-build", Number())
paths.turn_field("sold", "the cards sold this turn", "selling", CARD_LIST)
paths.field("exhausted", "whether a card was wanted when none was left", "card-exhaustion", YesNo())
paths.value("PLAYER.hand", "cards in the hand", "hand", lambda _, player: player.hand)
paths.value("PLAYER.vp", "cards in the VP pile", "vp-pile", lambda _, player: player.vp, seen_by=VP_PILE)
paths.value("PLAYER.ark", "cards on all the player's Arks", "card-the-ark", lambda _, player: player.ark)
paths.field("PLAYER.tally", "VPs gained when no card was left", "tally", Number(), seen_by=VP_PILE)
paths.value("PLAYER.tableau", "the cards built", "tableau", lambda _, player: player.cards)
paths.value("PLAYER.built", "how many cards are built", "tableau", lambda _, player: len(player.tableau))
paths.value("PLAYER.slipped", "the slipped cards", "slipping", lambda _, player: [it.name for it in player.slipped])
paths.value(
    "PLAYER.named",
    "the cards that Martial Law Forces names",
    "card-martial-law-forces",
    lambda _, player: [built.named for built in player.tableau if built.named],
)
paths.value("PLAYER.offers", "the cards on offer", "offers", _offered)
paths.value("PLAYER.goal", "the tableau size that ends the game", "completion", goal)
paths.value(
    "PLAYER.complete",
    "whether this tableau triggered the end",
    "complete-state",
    lambda state, player: state.complete == player.name,
)
paths.value("PLAYER.score", "Build VPs, VP pile and tally", "scoring", score, seen_by=VP_PILE)


def _from_the_deck(put: Callable[..., None]) -> Callable[..., None]:
    """Refuses a correction that takes more cards than the deck has."""

    @wraps(put)
    def checked(play: Galaxy, *arguments: Any) -> None:
        before, size = play.state.deck, play.state.box_size
        put(play, *arguments)
        text = f"The game has {size} cards, and the deck has only {before} to spare. Lower another count first."
        insist_possible(play, play.state.deck >= 0, text)

    return checked


@paths.setter("discard", Number())
@_from_the_deck
def set_discard_pile(play: Galaxy, count: int) -> None:
    """A smaller pile may have been shuffled away."""
    if count < play.state.discard:
        play.state.face_up = []
    play.state.discard = count


paths.setter("PLAYER.hand", Number())(_from_the_deck(lambda _, count, player: setattr(player, "hand", count)))
paths.setter("PLAYER.vp", Number())(_from_the_deck(lambda _, count, player: setattr(player, "vp", count)))


@paths.setter("active", PLAYER_NAME)
def set_active(play: Galaxy, name: str) -> None:
    """Starts that player's main phase afresh, and unslips nothing."""
    insist_possible(play, name not in play.state.conceded, f"{name} has left the game.")
    pass_over(play, play.state.turn.player, name, "hand and slipped cards")
    for use in offers(play.state):
        use.built.offered = False
    play.state.turn = Turn(name)
    play.drop_question()


@paths.setter("deck", Number())
def set_deck(play: Galaxy, count: int) -> None:
    both, size = play.state.deck + play.state.discard, play.state.box_size
    insist_possible(
        play, count <= both, f"The deck and the discard pile hold only {both} of the {size} cards together."
    )
    set_discard_pile(play, both - count)


@paths.setter("PLAYER.complete", YesNo())
def set_complete(play: Galaxy, complete: bool, player: Player) -> None:
    if complete or play.state.complete == player.name:
        play.state.complete = player.name if complete else None


@paths.setter("PLAYER.tableau", CARD_LIST)
@_from_the_deck
def set_tableau(play: Galaxy, cards: list[str], player: Player) -> None:
    player.tableau = []
    require_copies(play, cards)
    player.tableau = [Built(name) for name in cards]


def _own_copies(at: Cursor[State]) -> list[str]:
    player = at.state.player(at.player)
    return [player.label(built) for built in player.tableau]


@paths.setter("PLAYER.slipped", ListOf(Copy(lambda state: state.in_tableaus).offering(_own_copies), may_be_empty=True))
def set_slipped(play: Galaxy, mentions: list[Mention], player: Player) -> None:
    slipped = find_copies(play, player, mentions)
    for built in player.tableau:
        built.slipped = any(built is it for it in slipped)


def _names_enough(at: Cursor[State]) -> bool:
    return len(at.items) >= sum(at.state.card(built).names for built in at.state.player(at.player).tableau)


@paths.setter("PLAYER.named", ListOf(CARD, may_be_empty=True, enough=_names_enough))
def set_named(play: Galaxy, cards: list[str], player: Player) -> None:
    naming = [built for built in player.tableau if play.state.card(built).names]
    text = f"{player.name} has {len(naming)} Martial Law Forces, so name {plural(len(naming), 'card')}."
    insist_possible(play, len(cards) in (0, len(naming)), text)
    for index, built in enumerate(naming):
        built.named = cards[index] if cards else None


@paths.setter("PLAYER.ark", Number())
@_from_the_deck
def set_ark(play: Galaxy, count: int, player: Player) -> None:
    arks = [built for built in player.tableau if play.state.card(built).stows]
    insist_possible(play, arks or not count, f"{player.name}'s tableau has no Ark.")
    if arks:
        arks[0].holds = count
