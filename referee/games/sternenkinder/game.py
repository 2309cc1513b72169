"""Sternenkinder: The Last Gate. The whole game, around the battles that a skirmish fights alone."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from referee.blocks import Block
from referee.engine.deferred import Deferred
from referee.engine.game import Figure
from referee.engine.paths import Paths, Setter, insist_possible
from referee.engine.sums import Calculator
from referee.engine.verbs import Verb
from referee.games.sternenkinder.additions import Aids, aided
from referee.games.sternenkinder.battles.blueprints import Blueprint
from referee.games.sternenkinder.battles.skirmish import Skirmish, open_skirmish
from referee.games.sternenkinder.battles.state import Battle, Role, ongoing
from referee.games.sternenkinder.campaign import bombardment, conquest, engagements
from referee.games.sternenkinder.cards import defining as cards
from referee.games.sternenkinder.economy import accounts, bankruptcy, buildings, colonies, forces, technology, trading
from referee.games.sternenkinder.galaxy import control, discovery, movement, pieces, setup
from referee.games.sternenkinder.institutions import verbs as institutions
from referee.games.sternenkinder.model import turns
from referee.games.sternenkinder.model.options import Options
from referee.games.sternenkinder.model.state import PHASES, Player, State, Stern, Turn
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.games.sternenkinder.model.turns import in_game
from referee.games.sternenkinder.politics import cabinet, contracts, council, governments, underground, war
from referee.games.sternenkinder.powers import verbs as powers
from referee.games.sternenkinder.restoring import restore
from referee.games.sternenkinder.rounds import investors, phases
from referee.games.sternenkinder.views import status as views
from referee.lookup.entries import RuleEntry

# Of verbs that share a word, the more particular form comes first.
CHAPTERS = (
    *(phases, accounts, powers, trading, bankruptcy, council, forces, technology, colonies, pieces, buildings, cards),
    *(contracts, war, institutions, governments, cabinet, underground),
    *(movement, control, engagements, bombardment, conquest, investors),
)
_BATTLE_VERBS = tuple(map(engagements.offering_forces, Skirmish.verbs))
_BATTLE_WORDS = {verb.word for verb in _BATTLE_VERBS} - {"engage"}


@Deferred
def _path_groups() -> list[Paths]:
    from referee.games.sternenkinder.paths import hexes as hex_paths
    from referee.games.sternenkinder.paths import players as paths
    from referee.games.sternenkinder.paths import powers as power_paths

    return [paths.paths, power_paths.paths, hex_paths.paths]


@Deferred
def _calculators() -> list[Calculator]:
    from referee.games.sternenkinder.calculators.sums import CALCULATORS

    return [*CALCULATORS, *Aids.calculators]


def _scoped(verb: Verb) -> Verb:
    """For a whole game only, where a battle's verb of the same word takes precedence.

    Every line but a reaction ends the time for reactions.
    """
    rule = verb.run

    def run(play: Stern, **arguments: Any) -> None:
        play.state.last_line = None
        rule(play, **arguments)

    verb = verb if verb.word == "ia" else replace(verb, run=run)
    if verb.word in _BATTLE_WORDS:
        return replace(verb, when=lambda state: in_game(state) and not ongoing(state))
    return replace(verb, when=in_game)


def _whole_game_only(setter: Setter) -> Setter:
    def put(play: Stern, *arguments: Any) -> None:
        insist_possible(play, in_game(play.state), "A skirmish has only its battles.")
        play.state.last_line = None
        setter.put(play, *arguments)

    return Setter(setter.slot, put)


def _in_battle(state: State) -> bool:
    return not in_game(state) or bool(ongoing(state))


class Sternenkinder(Aids):
    state_type = State
    options = Options
    verbs = aided((*(_scoped(verb) for chapter in CHAPTERS for verb in chapter.verbs), *_BATTLE_VERBS))
    path_groups = Deferred(lambda: (*_path_groups, *Aids.path_groups))
    calculators = _calculators
    phases = PHASES
    rules_of_timing = (*Skirmish.rules_of_timing, "phases")
    options_not_kept = ("homes", "skirmish", "teams", "map")
    hints = {
        **Aids.hints,
        "attack": "`engage PLAYER` opens a battle, and in one, `fire TARGET` attacks.",
        "research": "`tech NAME PRICE` researches a technology.",
        "colonize": "Nobody types that: a colony ship on a free planet settles it after the next income.",
        "explore": "`move` a piece into the face-down hex.",
        "income": "Income is paid as the economy phase opens. `show PLAYER` has the forecast.",
    }

    @cached_property
    def setters(self) -> dict[str, Setter]:
        own = {pattern: _whole_game_only(setter) for group in _path_groups for pattern, setter in group.setters.items()}
        return super().setters | own

    def set_up(self, names: list[str], options: Options) -> State:
        if options.skirmish == "no":
            state = setup.set_up(names, options)
        else:
            state = State(players=[Player(it) for it in names], options=options, first=names[0], turn=Turn(names[0]))
        open_skirmish(state)
        return state

    def introduce(self, state: State) -> list[Block]:
        return views.introduction(state) if in_game(state) else super().introduce(state)

    def restore(self, state: State) -> None:
        super().restore(state)
        restore(state)

    def due(self, play: Stern) -> None:
        super().due(play)
        state = play.state
        if state.engagement and state.battle and not ongoing(state):
            from referee.games.sternenkinder.campaign.results import conclude

            conclude(play, state.engagement, state.battle)
            super().due(play)  # the rosters follow what was booked
        if any(player.plunder for player in state.players) and not state.winners:
            from referee.games.sternenkinder.powers.autocracy import collect_plunder

            collect_plunder(play)
        if state.waiting:
            from referee.games.sternenkinder.crises.kraken import launch_waiting

            launch_waiting(play)
        bankruptcy.write_off_debts(play)
        discovery.discover(play)

    def speakers(self, state: State) -> list[str]:
        return [*state.names, *[NEUTRAL] * (not _in_battle(state))]

    def admit(self, play: Stern, battle: Battle, role: Role, designs: list[Blueprint]) -> list[Blueprint]:
        engagement = play.state.engagement
        return engagements.admit(play, engagement.at, battle, role, designs) if engagement else designs

    def extra_defenders(self, play: Stern, battle: Battle) -> list[Blueprint]:
        engagement = play.state.engagement
        return engagements.extra_defenders(play, engagement.at, battle) if engagement else []

    def turn(self, state: State) -> str:
        return super().turn(state) if _in_battle(state) else turns.active(state).name

    def phase(self, state: State) -> str:
        return state.phase if in_game(state) else super().phase(state)

    def winners(self, state: State) -> list[str]:
        return state.winners

    def scores(self, state: State) -> str:
        return super().scores(state) if _in_battle(state) else views.scores(state)

    def standing(self, state: State) -> str:
        return super().standing(state) if _in_battle(state) else views.standing(state)

    def outlook(self, state: State) -> list[Block]:
        return super().outlook(state) if _in_battle(state) else views.outlook(state)

    def figures(self, state: State) -> dict[str, Figure]:
        from referee.games.sternenkinder.views.figures import figures

        return super().figures(state) | (figures(state) if in_game(state) else {})

    def things(self, state: State) -> Iterable[str]:
        own = (
            [*state.names, "map", "galaxy", "cards", "effects", "icons", "powers", *state.tiles]
            if in_game(state)
            else []
        )
        return dict.fromkeys([*own, *super().things(state)])

    def show(self, state: State, thing: str | None) -> list[Block]:
        """During a battle, `show` and `show map` are the battle's."""
        if not in_game(state) or (ongoing(state) and thing in (None, "map")):
            return super().show(state, thing)
        from referee.games.sternenkinder.views import cards as card_views
        from referee.games.sternenkinder.views import galaxy as galaxy_views
        from referee.games.sternenkinder.views import sheets

        if thing is None:
            return sheets.overview(state)
        if thing in state.names:
            return sheets.sheet(state, state.player(thing))
        if thing in ("map", "galaxy"):
            return galaxy_views.galaxy_map(state)
        if thing == "powers":
            from referee.games.sternenkinder.powers.outlook import overview

            return overview(state)
        if thing == "icons":
            return card_views.icons(state)
        if thing in ("cards", "effects"):
            return card_views.cards(state) if thing == "cards" else card_views.vocabulary()
        return galaxy_views.system_card(state, thing) if thing in state.tiles else super().show(state, thing)

    def entries(self) -> list[RuleEntry]:
        from referee.games.sternenkinder.views.entries import table_entries

        return [*table_entries(), *super().entries()]
