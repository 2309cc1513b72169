"""The whole game, as the core sees it. With the option `skirmish`, only its battles are played."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from referee.blocks import Block, Grid, Line
from referee.engine.deferred import Deferred
from referee.engine.game import Figure, Game
from referee.engine.paths import Paths
from referee.engine.seats import Sender
from referee.engine.sums import Calculator
from referee.engine.verbs import Verb
from referee.english import victory
from referee.games.sternenkinder.battles.part import Battles, open_skirmish
from referee.games.sternenkinder.battles.state import Combatant, ongoing
from referee.games.sternenkinder.blueprints import naming as blueprints
from referee.games.sternenkinder.bookkeeping.wars import review_wars
from referee.games.sternenkinder.callbacks import Campaign, PowersAndCrises
from referee.games.sternenkinder.cards import book
from referee.games.sternenkinder.cards import defining as cards
from referee.games.sternenkinder.chapters import CARRY_OUT_AN_EVENT, all_verbs, leaves_time_to_react
from referee.games.sternenkinder.data.units import GAME_ID
from referee.games.sternenkinder.economy import accounts, bankruptcy
from referee.games.sternenkinder.fleets.contents import has_rosters
from referee.games.sternenkinder.fleets.holds import note_armies
from referee.games.sternenkinder.galaxy import discovery, neutrals, setup
from referee.games.sternenkinder.model.options import Options
from referee.games.sternenkinder.model.records import Turn
from referee.games.sternenkinder.model.state import PHASES, Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.games.sternenkinder.model.turns import active, end_reaction_time, in_game, on_the_galaxy
from referee.games.sternenkinder.restoring import restore
from referee.games.sternenkinder.rounds import leaving
from referee.games.sternenkinder.views import spoken_names, status
from referee.lookup.entries import RuleEntry

if TYPE_CHECKING:
    from referee.engine.story import Storyteller
    from referee.storage.kept import Definitions, Kept


@Deferred
def _path_groups() -> list[Paths]:
    from referee.games.sternenkinder.paths.groups import GROUPS
    from referee.games.sternenkinder.rosters.paths import option, paths

    return [*GROUPS, paths, option, *Battles.path_groups]


@Deferred
def _calculators() -> list[Calculator]:
    from referee.games.sternenkinder.calculators.sums import CALCULATORS

    return [*CALCULATORS, *Battles.calculators]


class WholeGame(Game[State]):
    host = Campaign()
    battles = Battles()
    consequences = PowersAndCrises()

    id = GAME_ID
    title = "Sternenkinder: The Last Gate"
    ending_verbs = ("done", "pass", "end")
    seats = range(2, 7)
    state_type = State
    options: type[Struct] = Options
    verbs: Sequence[Verb] = all_verbs(host)
    path_groups: Sequence[Paths] = _path_groups
    calculators = _calculators
    definable = (cards.EFFECTS, cards.PRICES, cards.ICONS, blueprints.BLUEPRINTS, book.BOOK)
    phases = PHASES
    rules_of_timing = (*Game.rules_of_timing, "phases")
    sent_by = Sender.SPEAKER
    words_free_as_names = ("refit", "market", "mission", "swap", "ethnicity", "cards", "apply", "join", "land", "loot")
    later_fields = ("told", "met", "retreated")
    no_takes_back = True
    rules_of_ownership = (*Game.rules_of_ownership, "passing")
    options_not_kept = ("homes", "skirmish", "teams", "map")
    hints = {
        **battles.hints,
        "attack": "`engage PLAYER` opens a battle, and in one, `fire TARGET` attacks.",
        "research": "`tech NAME PRICE` researches a technology.",
        "colonize": "Nobody types that: a colony ship on a free planet settles it after the next income.",
        "explore": "`move` a piece into the face-down hex.",
        "income": "Income is paid as the economy phase opens. `show PLAYER` has the forecast.",
    }

    other_names = staticmethod(spoken_names.other_names)
    facts_about = staticmethod(spoken_names.facts_about)
    leave = staticmethod(leaving.leave)
    skip = staticmethod(leaving.skip)
    finish = staticmethod(leaving.finish)

    def set_up(self, names: list[str], options: Options) -> State:
        if options.skirmish == "no":
            state = setup.set_up(names, options)
        else:
            state = State(players=[Player(it) for it in names], options=options, first=names[0], turn=Turn(names[0]))
        open_skirmish(state)
        return state

    def restore(self, state: State) -> None:
        self.battles.restore(state)
        restore(state)

    def definitions(self, state: State) -> "Definitions":
        from referee.games.sternenkinder.cards import keeping

        return keeping.definitions(self.definable, state)

    def adopt(self, state: State, kept: "Kept") -> None:
        from referee.games.sternenkinder.cards import keeping

        keeping.adopt(self.definable, state, kept)

    def template(self, state: State) -> "Definitions":
        from referee.games.sternenkinder.cards import keeping

        return keeping.template(state)

    def guide_to_kept(self) -> Sequence[str]:
        from referee.games.sternenkinder.cards import keeping

        return keeping.guide()

    def before(self, play: Stern, verb: Verb) -> None:
        if play.state.last_line and not leaves_time_to_react(verb):
            end_reaction_time(play.state)
        battle = ongoing(play.state)
        if battle and play.speaker == NEUTRAL and (role := battle.role_of(NEUTRAL)):
            play.speaker = battle.side(role).pilot
            play.act_for(play.speaker, "play the neutral side")
        if verb.kind == "action" and verb.word not in CARRY_OUT_AN_EVENT and play.speaker != NEUTRAL:
            play.state.cards.drawing = None
        if (drawing := play.state.cards.drawing) and not (play.speaker or play.asked or battle or verb.sent_by):
            play.player = drawing.player
        if play.state.options.pace == "brisk":
            play.state.pace.lively = True
            if verb.kind == "action" and verb.word != "pass":
                play.state.pace.latest = None

    def after(self, play: Stern, verb: Verb) -> None:
        if play.state.options.pace == "brisk" and not play.asked and on_the_galaxy(play.state):
            from referee.games.sternenkinder.rounds.pace import hurry

            hurry(play)

    def due(self, play: Stern) -> None:
        state = play.state
        self.battles.due(play)
        _update_rosters(play)
        if state.engagement and state.battle and not ongoing(state):
            from referee.games.sternenkinder.campaign.results import conclude

            conclude(play, state.engagement, state.battle)
            _update_rosters(play)
        if not state.winners:
            accounts.collect_plunder(play)
        if state.waiting:
            from referee.games.sternenkinder.crises.kraken import launch_waiting

            launch_waiting(play)
        bankruptcy.write_off_debts(play)
        neutrals.lift_empty_blockades(play)
        if not state.engagement and not state.winners:
            review_wars(play)
        discovery.discover(play)

    def set_up_for(self, first: int, names: list[str], options: Options) -> State:
        """Homeworlds and teams go by the seating, so only the first player marker moves."""
        state = self.set_up(names, options)
        if not in_game(state):
            return super().set_up_for(first, names, options)
        state.first = state.turn.player = names[first]
        return state

    def contenders(self, state: State) -> list[str]:
        return [player.name for player in state.playing if not player.out]

    def goal(self, state: State) -> int:
        return state.options.vp

    def speakers(self, state: State) -> list[str]:
        battle = ongoing(state)
        return [*state.names, NEUTRAL] if on_the_galaxy(state) or (battle and battle.role_of(NEUTRAL)) else state.names

    def turn(self, state: State) -> str:
        return active(state).name if on_the_galaxy(state) else self.battles.turn(state)

    def awaited(self, state: State) -> Sequence[str]:
        if not on_the_galaxy(state):
            battle = ongoing(state)
            if battle and battle.stage == "setup":
                return [battle.attacker.player, battle.defender.player]
        elif state.phase == "battle" and state.options.turns == "strict":
            from referee.games.sternenkinder.campaign.agenda import agenda

            return [name for name, _ in agenda(state)] or super().awaited(state)
        elif state.options.turns == "free":
            return [name for name in state.names if name not in state.turn.passed] or super().awaited(state)
        return super().awaited(state)

    def phase(self, state: State) -> str:
        return state.phase if in_game(state) else "battle"

    def winners(self, state: State) -> list[str]:
        return state.winners

    def introduce(self, state: State) -> list[Block]:
        return status.introduction(state) if in_game(state) else self.battles.introduce(state)

    def scores(self, state: State) -> str:
        return status.scores(state) if on_the_galaxy(state) else self.battles.scores(state)

    def standing(self, state: State) -> str:
        if state.winners and not on_the_galaxy(state):
            return victory(state.winners)
        return status.standing(state) if on_the_galaxy(state) else self.battles.standing(state)

    def outlook(self, state: State) -> list[Block]:
        if state.engagement and state.battle and state.battle.stage == "setup":
            from referee.games.sternenkinder.campaign.placing import deployment_guide

            return [Line(deployment_guide(state, state.battle))]
        return status.outlook(state) if on_the_galaxy(state) else self.battles.outlook(state)

    def advice(self, state: State) -> list[str]:
        from referee.games.sternenkinder.views.advice import advice

        return advice(state)

    def guide(self, state: State) -> str:
        if not on_the_galaxy(state):
            return self.battles.guide(state)
        if state.phase != "battle":
            return ""
        from referee.games.sternenkinder.campaign.agenda import agenda

        return " ".join(text for _, text in agenda(state))

    def chances(self, state: State, player: str, sides: Sequence[str]) -> list[Block]:
        from referee.games.sternenkinder.views.chances import chances

        return chances(state, sides)

    def main_verbs(self, state: State) -> Sequence[str]:
        from referee.games.sternenkinder.views.help import main_verbs

        return main_verbs(state) if on_the_galaxy(state) else ()

    def seldom_verbs(self, state: State, player: str) -> Sequence[str]:
        """In a battle, the bookkeeping too, and once it has begun, the placing of units."""
        battle = ongoing(state)
        late = ["place", "tile"] if battle and battle.stage != "setup" else []
        asides = [] if on_the_galaxy(state) else [verb.word for verb in self.verbs if verb.kind == "aside"]
        return [*super().seldom_verbs(state, player), *asides, *late]

    def storyteller(self) -> "Storyteller[State]":
        from referee.games.sternenkinder.views.story import SternStory

        return SternStory()

    def main_figures(self, state: State) -> dict[str, str]:
        labels = ("VP", "Food", "AWE", "Research", "Culture") if in_game(state) else ()
        return {f"PLAYER.{it.lower()}": it for it in labels}

    def owner(self, state: State, named: Sequence[object]) -> str | None:
        """A player that the path names, or else whoever has the unit or the planet."""
        match named:
            case [Combatant() as unit] if state.battle:
                return state.battle.owner(unit)
            case [str() as label] if label in state.tiles:
                return state.at(label).owner
        return super().owner(state, named)

    def figures(self, state: State) -> dict[str, Figure]:
        from referee.games.sternenkinder.views.figures import figures

        named: dict[str, Figure] = {f"blueprint {name}": design for name, design in state.blueprints.items()}
        return self.battles.figures(state) | named | (figures(state) if in_game(state) else {})

    def things(self, state: State) -> Iterable[str]:
        from referee.games.sternenkinder.views.showing import things

        found = [*(things(state) if in_game(state) else ()), *self.battles.things(state)]
        return dict.fromkeys([*found, "blueprints"] if state.blueprints else found)

    def show(self, state: State, thing: str | None) -> list[Block]:
        """During a battle, `show` and `show map` are the battle's."""
        from referee.games.sternenkinder.views.showing import show, things

        if thing == "blueprints" and thing not in state.names:
            return [Grid(sorted(state.blueprints.items()))]
        if thing in (None, "map"):
            return show(state, thing) if on_the_galaxy(state) else self.battles.show(state, thing)
        return show(state, thing) if in_game(state) and thing in things(state) else self.battles.show(state, thing)

    def variants_in_use(self, state: State) -> list[str]:
        return [f"{state.options.combat}-combat"]

    def entries(self) -> list[RuleEntry]:
        from referee.games.sternenkinder.views.entries import table_entries

        return [*table_entries(), *self.battles.entries()]


def _update_rosters(play: Stern) -> None:
    if has_rosters(play.state):
        from referee.games.sternenkinder.rosters.losses import keep_rosters_true

        keep_rosters_true(play)
        if not play.state.engagement:
            note_armies(play.state)
