"""Tiny Epic Galaxies, in its print-and-play edition and its retail one."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from referee.blocks import Block
from referee.engine.game import Game
from referee.engine.option_paths import option_paths
from referee.engine.seats import Sender
from referee.games.tiny_epic_galaxies import (
    activating,
    course,
    defining,
    dice,
    following,
    leaving,
    missions,
    rogue_mat,
    scoring,
    turn,
    views,
)
from referee.games.tiny_epic_galaxies.advice import advice
from referee.games.tiny_epic_galaxies.components import GAME_ID
from referee.games.tiny_epic_galaxies.introduction import introduction
from referee.games.tiny_epic_galaxies.odds import ROLL
from referee.games.tiny_epic_galaxies.options import Options
from referee.games.tiny_epic_galaxies.paths import paths
from referee.games.tiny_epic_galaxies.restoring import restore
from referee.games.tiny_epic_galaxies.short_forms import short_form
from referee.games.tiny_epic_galaxies.shortcuts import card_for, other_ways, shortcuts
from referee.games.tiny_epic_galaxies.state import State
from referee.games.tiny_epic_galaxies.sums import SCORE, UPGRADE
from referee.games.tiny_epic_galaxies.vocabulary import STEPS
from referee.games.tiny_epic_galaxies.wording import planet_entries
from referee.lookup.entries import RuleEntry

if TYPE_CHECKING:
    from referee.engine.story import Storyteller

CHANGEABLE_OPTIONS = {
    "home-energy": "home-energy",
    "mared-ties": "mared-ties",
    "rogue-mat": "rogue-mat",
    "rogue-dice": "rogue-mat",
    "rogue-vp": "rogue-mat",
    "rogue-rerolls": "rogue-turn",
}


class TinyEpicGalaxies(Game[State]):
    id = GAME_ID
    title = "Tiny Epic Galaxies"
    seats = range(1, 6)
    state_type = State
    options = Options
    sent_by = Sender.SPEAKER
    rules_of_ownership = (*Game.rules_of_ownership, "follow-window", "follow-die")
    verbs = (*activating.verbs, *following.verbs, *dice.verbs, *turn.verbs, *missions.verbs, *defining.verbs)
    rare_verbs = ("mission",)
    verbs_in_shortcuts = ("home", "diplomacy", "economy", "upgrade", "colony")
    path_groups = (paths, rogue_mat.paths, option_paths(Options, CHANGEABLE_OPTIONS))
    calculators = (UPGRADE, SCORE, ROLL)
    definable = (defining.FORM,)
    rules_of_counting = leaving.RULES_OF_COUNTING
    adjusters = leaving.ADJUSTERS
    player_keys = ("player", "followed", "late", "ended_by")
    words_free_as_names = ("rogue-action", "rogue-dice", "rogue-mat", "rogue-rerolls", "rogue-vp")
    hints = {
        "move": "A Move die is typed as `land PLANET`, `orbit PLANET` or `home PLACE`. `moves` lists what is legal.",
        "advance": "`diplomacy` or `economy` advances a ship, as its track's icon says.",
        "colonize": "A ship colonizes by reaching its track's end: `orbit PLANET`, then `diplomacy` or `economy`.",
        "pass": "`end` ends the turn. Nobody has to say that they don't follow.",
    }

    due = staticmethod(course.due)
    set_up = staticmethod(course.set_up)
    restore = staticmethod(restore)
    leave = staticmethod(leaving.leave)
    skip = staticmethod(leaving.skip)
    finish = staticmethod(leaving.finish)
    winners = staticmethod(scoring.winners)
    introduce = staticmethod(introduction)
    scores = staticmethod(views.scores)
    standing = staticmethod(views.standing)
    figures = staticmethod(views.figures)
    show = staticmethod(views.show)
    advice = staticmethod(advice)
    shortcuts = staticmethod(shortcuts)
    card_for = staticmethod(card_for)
    short_form = staticmethod(short_form)

    def turn(self, state: State) -> str:
        return state.answering_for(state.turn.player)

    def people(self, state: State) -> list[str]:
        return [player.name for player in state.players if not player.is_rogue]

    def phase(self, state: State) -> str:
        if state.revealing:
            return "missions"
        return "over" if state.over else "turn" if state.started else "setup"

    def entries(self) -> list[RuleEntry]:
        return [*planet_entries(STEPS), *missions.mission_entries()]

    def variants_in_use(self, state: State) -> list[str]:
        return ["solo"] if state.is_solo else [state.options.edition]

    def storyteller(self) -> "Storyteller[State]":
        from referee.games.tiny_epic_galaxies.story import GalaxiesStory

        return GalaxiesStory()

    def main_figures(self, state: State) -> dict[str, str]:
        own = {"PLAYER.vp": "VP", "PLAYER.energy": "Energy", "PLAYER.culture": "Culture", "PLAYER.level": "Level"}
        return own | ({"pool": "Dice"} if state.turn.pool else {})

    def seldom_verbs(self, state: State, player: str) -> list[str]:
        is_told = any(it.name == player and it.mission for it in state.players)
        return [*super().seldom_verbs(state, player), *other_ways(state, player), *(["mission"] if is_told else [])]

    def hopes(self, state: State) -> list[str]:
        from referee.games.tiny_epic_galaxies.odds import hopes

        return hopes(state)

    def chance_of(self, state: State, player: str, hoped: Mapping[str, int | None]) -> list[Block]:
        from referee.games.tiny_epic_galaxies.odds import chance_of

        return chance_of(state, player, hoped)

    def things(self, state: State) -> list[str]:
        return [*state.names, *views.VIEWS, *([views.MISSIONS] if state.has_missions else []), *state.planets]


GAME = TinyEpicGalaxies()
