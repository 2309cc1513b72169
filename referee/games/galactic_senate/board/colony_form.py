"""What the table types about a new colony: in one line, or asked field by field."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from msgspec import Struct

from referee.engine.visibility import OWNER
from referee.errors import Invalid
from referee.games.galactic_senate.inputs.gaps import FIXED, RANK, priced
from referee.games.galactic_senate.inputs.naming import (
    ANY_SYSTEM,
    ONE_WORD,
    SYSTEM,
    Word,
    kind_of,
    old_or_new,
    require_unused,
    terrains,
    unused,
)
from referee.games.galactic_senate.inputs.questions import Field
from referee.games.galactic_senate.model.state import JOBS, Senate, State
from referee.language.cursor import Cursor
from referee.language.keys import Key, build, offered, read_keys, split_keys
from referee.language.names import fitting, fold
from referee.language.slots import Misfit, Number, Offer, Slot

T = TypeVar("T")


class People(Struct):
    farmers: Annotated[int, Key("farmers")] = 0
    workers: Annotated[int, Key("workers")] = 0
    scientists: Annotated[int, Key("scientists")] = 0
    potential: Annotated[int | None, Key("LP potential")] = None


class _People(Slot[People, State]):
    def read(self, text: str, state: State) -> People:
        if text[0].isdigit():
            raise Misfit("The people go by key: f= farmers, w= workers, s= scientists.")
        if "=" not in text.replace(" =", "=").split()[0]:
            raise Misfit(ONE_WORD)
        return build(People, read_keys(People, split_keys(text.replace(",", " "))))

    def options(self, at: Cursor[State]) -> Iterable[Offer]:
        return [offered(People)]


class _Terrain(Word):
    def read(self, text: str, state: State | None) -> str:
        terrain = super().read(text, state).lower()
        if fold(terrain) in (*FIXED, RANK, "station"):
            raise Invalid(f'"{text}" is no terrain.')
        return "gaia" if terrain == "gia" else terrain


def _terrains(at: Cursor[State]) -> list[Offer]:
    """Whatever has an upkeep and no hire may be a terrain."""
    known = [*terrains(at.state), *priced(at.state, "upkeep")]
    return old_or_new("terrain", known, at.state, [*priced(at.state, "hire"), *at.state.dead], example="terrain")


def _sites(at: Cursor[State]) -> list[Offer]:
    """After the setup one settles where one already is."""
    state = at.state
    if state.phase == "setup":
        return old_or_new("system", state.systems, state)
    return [*(ship.at for ship in state.ships(at.player)), *(it.system for it in state.colonies_of(at.player))]


NEW_OUTPOST = Word("planet").offering(lambda at: old_or_new("outpost", (), at.state))
SITE = ANY_SYSTEM.offering(_sites)
NEW_PLANET, TERRAIN, PEOPLE = Word("planet"), _Terrain("terrain", terrains).offering(_terrains), _People()
JOBS_SECRET = OWNER.only("PEOPLE", instead="(jobs secret)")


def charted(state: State, system: str) -> str:
    """After the setup one settles on the map, so a prefix will do."""
    is_prefix = state.phase != "setup" and fitting(system, state.systems) and not kind_of(system, state)
    return SYSTEM.read(system, state) if is_prefix else system


class ColonyForm:
    """Asks a player for a colony's fields. Nothing is founded until the last is given."""

    def __init__(self, play: Senate, who: str, kind: str = "colony") -> None:
        self.play, self.who, self.kind = play, who, kind

    def name(self) -> str:
        self.play.say("One field at a time: `undo` goes back one, and `no` stops.")
        return self._ask(
            "name",
            f"What is the {self.kind} called?",
            NEW_PLANET,
            "One word, as in `Eden` or `New-Eden`",
            lambda: [unused("Planet", self.play.state)],
            check=lambda name: require_unused(self.play, name, "planet"),
        )

    def system(self, planet: str, require_site: Callable[[str], object] = lambda _: None) -> str:
        play, state = self.play, self.play.state

        def check(typed: str) -> None:
            system = charted(state, typed)
            require_site(system)
            if system not in state.systems:
                require_unused(play, system, "system")
                play.insist(fold(system) != fold(planet), "names", f"The system needs another name than {planet}.")

        def options() -> list[str]:
            return [*state.systems, unused("System", state)]

        form = "A system's name, old or new" if state.phase == "setup" else "A system's name"
        return self._ask("system", f"In which system is {planet}?", SITE, form, options, check=check)

    def terrain(self, planet: str) -> str:
        form = "`gaia`, `fertile`, any other word"
        return self._ask("terrain", f"What is {planet}'s terrain?", TERRAIN, form, lambda: terrains(self.play.state))

    def people(self, planet: str) -> People:
        farmers, workers, scientists = [self._working_as(job, planet) for job in JOBS]
        return People(farmers, workers, scientists, self._potential(planet))

    def _working_as(self, job: str, planet: str) -> int:
        text, form = f"How many {job}s has {planet}?", "A number, `skip` for none"
        return self._ask(f"{job}s", text, Number(), form, lambda: ["0"], seen_by=OWNER, on_skip="choose 0")

    def _potential(self, planet: str) -> int | None:
        text, form = f"What is {planet}'s LP potential? This one can wait.", "A number, `skip`"
        later = f"{planet}'s potential is left open."
        return self.play.ask(
            Field[int](self.who, text, "lp", Number(), list, form=form, topic="potential", on_no=later, on_skip="no")
        )

    def _ask(
        self,
        topic: str,
        text: str,
        slot: Slot[T, State],
        form: str,
        samples: Callable[[], Iterable[str]],
        **settings: Any,
    ) -> T:
        settings |= {"form": form, "topic": topic, "on_no": f"No {self.kind} is founded."}
        answer = self.play.ask(Field[T](self.who, text, "colonizing", slot, samples, **settings))
        return self.play.give_up() if answer is None else answer
