"""Star Realms, with its sets and its formats for up to six players."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING

from referee.blocks import Block
from referee.engine.deferred import Deferred
from referee.engine.game import Game
from referee.engine.option_paths import option_paths
from referee.engine.seats import Sender
from referee.engine.sums import Calculator
from referee.games.star_realms import (
    buying,
    combat,
    defining,
    discarding,
    effects,
    leaving,
    playing,
    secrets,
    set_paths,
    turn,
    using,
    views,
)
from referee.games.star_realms.advice import advice
from referee.games.star_realms.cards import GAME_ID
from referee.games.star_realms.faces import card_for
from referee.games.star_realms.paths import paths
from referee.games.star_realms.restoring import restore, restore_options
from referee.games.star_realms.short_forms import short_form
from referee.games.star_realms.shortcuts import shortcuts
from referee.games.star_realms.state import Options, State
from referee.lookup.entries import RuleEntry

if TYPE_CHECKING:
    from referee.engine.story import Storyteller
    from referee.engine.transcript import Transcript

__all__ = ["GAME", "effects"]


@Deferred
def _calculators() -> list[Calculator]:
    from referee.games.star_realms.lethal import LETHAL
    from referee.games.star_realms.odds import HAND

    return [LETHAL, HAND]


class StarRealms(Game[State]):
    id = GAME_ID
    title = "Star Realms"
    seats = range(2, 7)
    state_type = State
    options = Options
    verbs = (
        *playing.verbs,
        *using.verbs,
        *buying.verbs,
        *combat.verbs,
        *discarding.verbs,
        *turn.verbs,
        *secrets.verbs,
        *defining.verbs,
    )
    path_groups = (paths, option_paths(Options, {"draws": "ally-timing", "needle": "needle-target"}), set_paths.paths)
    calculators = _calculators
    sent_by = Sender.SPEAKER  # a team acts together, so the rule functions say whose turn it is
    options_not_kept = ("commanders", "format")
    definable = (defining.FORM,)
    rare_verbs = ("reveal", "hold")
    rules_of_counting = leaving.RULES_OF_COUNTING
    piecemeal_verbs = ("play", "buy", "scrap", "attack", "discard")
    hints = {
        "draw": "Nobody types a draw: the referee counts them, and says when to draw.",
        "shuffle": "Nobody types a shuffle: the referee says when one is due.",
        "pass": "`end` ends the turn.",
    }

    due = staticmethod(turn.start_turn)
    restore = staticmethod(restore)
    leave = staticmethod(leaving.leave)
    skip = staticmethod(leaving.skip)
    finish = staticmethod(leaving.finish)
    scores = staticmethod(views.scores)
    standing = staticmethod(views.standing)
    figures = staticmethod(views.figures)
    show = staticmethod(views.show)
    advice = staticmethod(advice)
    shortcuts = staticmethod(shortcuts)
    card_for = staticmethod(card_for)
    guide = staticmethod(views.guide)
    short_form = staticmethod(short_form)

    def set_up(self, names: list[str], options: Options) -> State:
        from referee.games.star_realms.setting_up import set_up

        return set_up(names, options)

    def set_up_for(self, first: int, names: list[str], options: Options) -> State:
        from referee.games.star_realms.setting_up import set_up_for

        return set_up_for(first, names, options)

    def introduce(self, state: State) -> list[Block]:
        from referee.games.star_realms.setting_up import introduction

        return introduction(state)

    def restore_whole(self, state: State) -> None:
        restore_options(state)
        super().restore_whole(state)

    def entries(self) -> list[RuleEntry]:
        from referee.games.star_realms.entries import base_entries

        return base_entries()

    def annex(self) -> list[RuleEntry]:
        from referee.games.star_realms.entries import set_entries

        return set_entries()

    def variants_in_use(self, state: State) -> Sequence[str]:
        options = state.options
        formats = [options.format] if len(state.players) > 2 else []
        return [*formats, *(["sets"] if options.sets != Options().sets or options.commanders else [])]

    def transcribe(self, text: str, seat: Callable[[Sequence[str]], list[str]]) -> "Transcript":
        from referee.games.star_realms.importing.transcribing import transcribe

        return transcribe(self, text, seat)

    def awaited(self, state: State) -> Sequence[str]:
        return state.on_turn

    def turn(self, state: State) -> str:
        return state.turn.player

    def phase(self, state: State) -> str:
        return "over" if state.winners else "main"

    def winners(self, state: State) -> list[str]:
        return state.winners

    def storyteller(self) -> "Storyteller[State]":
        from referee.games.star_realms.story import RealmsStory

        return RealmsStory()

    def main_figures(self, state: State) -> dict[str, str]:
        return {"PLAYER.authority": "Authority", "trade": "Trade", "combat": "Combat", "PLAYER.hand": "Hand"}

    def facts_about(self, state: State) -> dict[str, list[str]]:
        return {"attack": ["Authority"]}

    def other_names(self, state: State) -> dict[str, list[str]]:
        bases = {name: state.box[name] for player in state.players for name in state.bases(player)}
        return {name: ["base", "outpost"] if card.is_outpost else ["base"] for name, card in bases.items()}

    def seldom_verbs(self, state: State, player: str) -> list[str]:
        return [*super().seldom_verbs(state, player), *([] if combat.can_attack(state) else ["attack"])]

    def hopes(self, state: State) -> list[str]:
        from referee.games.star_realms.odds import hopes

        return hopes(state)

    def chance_of(self, state: State, player: str, hoped: Mapping[str, int | None]) -> list[Block]:
        from referee.games.star_realms.odds import chance_of

        return chance_of(state, player, hoped)

    def things(self, state: State) -> list[str]:
        return [*state.names, *views.PLACES, *state.box]


GAME = StarRealms()
