"""What a function can be aimed at: how each kind of target is read and checked."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from referee.engine.defining import NONE
from referee.engine.state import PLAYER
from referee.english import plural
from referee.errors import Invalid
from referee.games.galactic_tableau.effects import amount_of, target_of
from referee.games.galactic_tableau.naming import CARD, Copy, choices, find_copy, require_copies
from referee.games.galactic_tableau.state import Built, Galaxy, Use
from referee.language.names import fold
from referee.language.slots import LARGEST_NUMBER, Number

ANY_NUMBER = Number(-LARGEST_NUMBER)
BACK = "back"


class Target(Struct, frozen=True):
    """`aim` reads a typed target into the Use, and holds the requirements. `options` are the candidates for it.

    For a card of the owner's tableau, `copies` has every one that is among them.
    """

    wanted: str
    question: str
    aim: Callable[[Galaxy, Use, str], None]
    options: Callable[[Use], Iterable[str]]
    form: str = ""
    copies: Callable[[Use], list[Built]] | None = None


def _in_the_tableau(
    wanted: str, question: str, aim: Callable[[Galaxy, Use, str], None], copies: Callable[[Use], list[Built]]
) -> Target:
    return Target(wanted, question, aim, lambda use: choices(use.owner, copies(use)), "CARD", copies)


def _opponent(play: Galaxy, use: Use, text: str) -> None:
    use.player = PLAYER.read(text, use.state)
    play.insist(use.player is not use.owner, use.source.rule, f"{use.built.name} needs an opponent as its target.")
    play.insist(use.player in use.state.playing, "leaving", f"{use.player.name} has left the game.")


def _fullest_hand(play: Galaxy, use: Use, text: str) -> None:
    _opponent(play, use, text)
    owner, other = use.owner, use.player
    most = max(use.state.rivals(owner.name) or [other], key=lambda player: player.hand)
    play.require(owner.hand < most.hand, "holy-tie", f"No opponent holds more cards than {owner.name}'s {owner.hand}.")
    complaint = f"{other.name} holds {plural(other.hand, 'card')}, and {most.name} the most, {most.hand}."
    play.require(other.hand == most.hand, use.source.rule, complaint)


def _vp_pile(play: Galaxy, use: Use, text: str) -> None:
    use.player = PLAYER.read(text, use.state)
    paid = amount_of("pay-vp", use.function.pay) if use.player is use.owner else 0
    when = " once the VP is paid" if paid else ""
    play.require(use.player.vp > paid, "lower-limit", f"{use.player.name}'s VP pile is empty{when}.")


def _amount(play: Galaxy, use: Use, text: str) -> None:
    if not any(map(str.isdecimal, text)):
        raise Invalid(f'{use.built.name} needs {TARGETS[target_of(use.function)].wanted}, not "{text}".')
    use.number = ANY_NUMBER.read(text, use.state)
    play.insist(use.number > 0, "any-amount", f"{use.built.name} takes 1 card or more, not {use.number}.")


def _cargo(play: Galaxy, use: Use, text: str) -> None:
    owner = use.owner
    if fold(text) and BACK.startswith(fold(text)):
        other = f" `use 2nd {use.built.name}, back` means the later one." if owner.ark else ""
        play.insist(use.built.holds, "lower-limit", f"No card lies on {use.built.name}.{other}")
        use.number = -use.built.holds
        return
    _amount(play, use, text)
    play.insist(use.number <= owner.hand, "hand", f"{owner.name} holds only {plural(owner.hand, 'card')}.")


def _vp_count(play: Galaxy, use: Use, text: str) -> None:
    _amount(play, use, text)
    complaint = f"{use.owner.name}'s VP pile holds fewer than {plural(use.number, 'card')}."
    play.insist(use.number <= use.owner.vp, "vp-pile", complaint)


def _own(play: Galaxy, use: Use, text: str, suits: Callable[[Built], object]) -> None:
    use.card = find_copy(play, use.owner, Copy(lambda _: use.owner.cards).read(text, use.state), suits)


def _own_card(play: Galaxy, use: Use, text: str) -> None:
    _own(play, use, text, lambda built: built.slipped or built is use.built)


def _upright_card(play: Galaxy, use: Use, text: str) -> None:
    _own(play, use, text, lambda built: not built.slipped and built is not use.built)
    play.insist(use.card is not use.built, use.source.rule, f"{use.built.name} must slip another card as well.")
    play.require(not use.card.slipped, "slipping", f"{use.card.name} is slipped already.")


def _slipped_card(play: Galaxy, use: Use, text: str) -> None:
    _own(play, use, text, lambda built: built.slipped)
    play.require(use.card.slipped, "lower-limit", f"{use.card.name} is upright already.")


def _religion_card(play: Galaxy, use: Use, text: str) -> None:
    if fold(text) == NONE:
        return
    state = use.state
    use.taken = CARD.read(text, state)
    play.require("Religion" in state.box[use.taken].types, use.source.rule, f"{use.taken} is no Religion card.")
    require_copies(play, [use.taken])
    play.insist(state.deck or state.discard, "exhaustion", "No card is left to reveal, so only `none` fits.")


def _opponents(use: Use) -> list[str]:
    return [player.name for player in use.state.rivals(use.owner.name)]


def _players(use: Use) -> list[str]:
    return [*_opponents(use), use.owner.name]


def _counts(most: int) -> Iterator[str]:
    return map(str, range(1, most + 1))


TARGETS = {
    "opponent": Target("an opponent", "Who gets the card?", _opponent, _opponents),
    "fullest-hand": Target("an opponent", "Who swaps a card with you?", _fullest_hand, _opponents),
    "vp-pile": Target("a player", "Whose VP pile do you look through?", _vp_pile, _players),
    "cargo": Target(
        "a number or `back`",
        "How many cards go on it? Or take its cards `back`.",
        _cargo,
        lambda use: [BACK, *_counts(use.owner.hand)],
    ),
    "vp-count": Target("a number", "How many VP cards do you take?", _vp_count, lambda use: _counts(use.owner.vp), "N"),
    "own-card": _in_the_tableau(
        "a card of the tableau",
        "Which card returns to your hand?",
        _own_card,
        lambda use: use.owner.tableau,
    ),
    "upright-card": _in_the_tableau(
        "another upright card",
        "Which other card do you slip?",
        _upright_card,
        lambda use: [it for it in use.owner.tableau if not it.slipped and it is not use.built],
    ),
    "slipped-card": _in_the_tableau(
        "a slipped card",
        "Which card do you unslip?",
        _slipped_card,
        lambda use: use.owner.slipped,
    ),
    "religion-card": Target(
        "a Religion card or `none`",
        "Reveal {n} cards, reshuffling if the deck runs out. Which Religion card do you keep? Or `none`.",
        _religion_card,
        lambda use: [*(name for name, card in use.state.box.items() if "Religion" in card.types), NONE],
        "CARD",
    ),
}
