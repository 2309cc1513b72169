"""The values that only the sets and the formats bring."""

from collections.abc import Callable

from msgspec.structs import replace

from referee.engine.paths import Paths, insist_possible
from referee.engine.visibility import OWNER
from referee.english import joined
from referee.games.star_realms.naming import PILE
from referee.games.star_realms.paths import put_in_play
from referee.games.star_realms.sets import COMMAND_DECK, SetNames, listed
from referee.games.star_realms.state import Player, Realms, State
from referee.language.slots import Number

paths = Paths(rare=True)
paths.value("sets", "the sets in use", "sets", lambda state: listed(state.options.sets))
paths.value("format", "who may attack whom", "formats", lambda state: state.options.format)
paths.field("PLAYER.full-hand", "cards drawn in the Draw Phase", "command-decks", Number(1, 20))
paths.field("PLAYER.face-down", "gambits not yet revealed", "gambits", Number(0, 20))


def _declare_list(name: str, meaning: str, rule: str, kinds: tuple[str, ...], **settings: object) -> None:
    """A player's list of cards of those kinds, which is the field of that name."""
    paths.value(f"PLAYER.{name}", meaning, rule, lambda _, player: getattr(player, name), **settings)
    paths.setter(f"PLAYER.{name}", PILE)(_checked(kinds, lambda play, cards, player: setattr(player, name, cards)))


def _declare_in_play(name: str, rule: str, kind: str) -> None:
    def present(state: State, player: Player) -> list[str]:
        return [it for it in state.others_in_play(player) if state.box[it].kind == kind]

    paths.value(f"PLAYER.{name}", f"{name} in play", rule, present)
    put = _checked((kind,), lambda play, cards, player: put_in_play(play, player, present(play.state, player), cards))
    paths.setter(f"PLAYER.{name}", PILE)(put)


_Put = Callable[[Realms, list[str], Player], None]


def _checked(kinds: tuple[str, ...], put: _Put) -> _Put:
    def checked(play: Realms, cards: list[str], player: Player) -> None:
        is_right = all(play.state.box[name].kind in kinds for name in cards)
        insist_possible(play, is_right, f"Each of those cards must be a {joined(kinds, 'or')}.")
        put(play, cards, player)

    return checked


_declare_in_play("heroes", "heroes", "hero")
_declare_in_play("tech", "tech", "tech")
_declare_in_play("gambits", "gambits", "gambit")
_declare_list("completed", "completed missions", "missions", ("mission",))
_declare_list("reserved", "cards set aside to buy", "events", ("ship", "base", "outpost", "hero", "tech"))
_declare_list("secrets", "what `hold` has named", "gambits", ("gambit", "mission"), seen_by=OWNER)


@paths.setter("sets", SetNames())
def set_sets(play: Realms, names: str) -> None:
    """For a table that forgot one. It deals nothing."""
    state = play.state
    insist_possible(play, COMMAND_DECK not in names, "A command deck is chosen at the start, with `-o commanders=`.")
    players = state.players
    named = [*state.located, *state.turn.played, *(name for it in players for name in it.secrets + it.events)]
    state.options = replace(state.options, sets=names)
    lost = sorted({name for name in named if name not in state.box})
    insist_possible(play, not lost, f"Those sets lack cards of this game: {joined(lost)}.")
