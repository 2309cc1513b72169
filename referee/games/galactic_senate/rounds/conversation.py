"""The set-up as a conversation. Each topic goes round the table, and phones answer it at the same time.

What the state already holds is not asked for, so any answer can be replaced by a move or a sentence.
"""

import re
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from referee.engine.visibility import EVERYONE, OWNER, Visibility
from referee.errors import Invalid
from referee.games.galactic_senate.actions import gain
from referee.games.galactic_senate.board import galaxy, settling
from referee.games.galactic_senate.board.colony_form import NEW_PLANET, PEOPLE, SITE, TERRAIN, People
from referee.games.galactic_senate.board.placing import place_units
from referee.games.galactic_senate.economy.gains_and_losses import STOCK
from referee.games.galactic_senate.inputs.gaps import defined
from referee.games.galactic_senate.inputs.naming import NEW_UNITS
from referee.games.galactic_senate.inputs.offers import At
from referee.games.galactic_senate.inputs.questions import Prompt
from referee.games.galactic_senate.model.pieces import Planet
from referee.games.galactic_senate.model.state import JOBS, Player, Senate, State
from referee.language.names import fold, resolve
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Misfit, Number, Offer, Slot, T

SAME = "same"
STARTING_STOCKS = ("cr", "ga", "intel")
_NO_ANSWER = "who what whats which where when why how can could do does should not no wait hold hang lets please"
_FILLERS = "a an and are at called has have i in is it it's its my of planet system terrain the we with world homeworld"


class _Spoken(Slot[T, State]):
    """Reads an answer without the small words of speech. In a list, "and" is a comma."""

    def __init__(self, slot: Slot[T, State]) -> None:
        self.slot, self.is_a_list = slot, isinstance(slot, ListOf)

    def read(self, text: str, state: State) -> T:
        if self.is_a_list:
            return self.slot.read(re.sub(r"(?<!\S)(an?|to|is|from) ", "", text.replace(" and ", ", ")), state)
        if fold(text.split()[0]) in _NO_ANSWER.split():
            raise Misfit("That is no answer to the question.")
        typed = re.sub(r"^(I|It|It's|My|The|We) ", "", text).replace(",", " ").split()
        words = [word for word in typed if word not in _FILLERS.split()]
        return self.slot.read(" ".join(words) or text, state)

    def options(self, at: At) -> Iterable[Offer]:
        return self.slot.options(at)


class _OrSame(Slot[list[T] | str, State]):
    """`same` copies another player's, and `none` is an empty list."""

    def __init__(self, slot: Slot[list[T], State]) -> None:
        self.slot = slot

    def read(self, text: str, state: State) -> list[T] | str:
        if fold(text) in ("none", "nothing"):
            return []
        return SAME if fold(text) in (SAME, "thesame") else self.slot.read(text, state)

    def options(self, at: At) -> Iterable[Offer]:
        return [SAME, *self.slot.options(at), "none"]


class _Jobs(Slot[People, State]):
    """`3 2 1`, `3 farmers 2 workers`, or by key."""

    _COUNTS = Phrase("FARMERS WORKERS SCIENTISTS", People, farmers=Number(), workers=Number(), scientists=Number())

    def read(self, text: str, state: State) -> People:
        if "=" in text:
            return PEOPLE.read(text, state)
        if not re.fullmatch(r"(\d+ [^\W\d]+ ?)+", text):
            return self._COUNTS.read(text, state)
        named = [(resolve(job, [f"{it}s" for it in JOBS], "job"), n) for n, job in re.findall(r"(\d+) (\w+)", text)]
        return PEOPLE.read(" ".join(f"{job}={n}" for job, n in named), state)

    def options(self, at: At) -> Iterable[Offer]:
        return [self._COUNTS, *PEOPLE.options(at)]


class _Stock(Slot[tuple[int, str], State]):
    _AMOUNT = Phrase(
        "N STOCK", lambda n, stock: (n, stock), n=Number(), stock=STOCK.offering(lambda _: STARTING_STOCKS)
    )

    def read(self, text: str, state: State) -> tuple[int, str]:
        amount: tuple[int, str] = self._AMOUNT.read(text, state)
        if amount[1] not in STARTING_STOCKS:
            raise Misfit("LP and RP are counted in their actions. One starts with cr, ga or intel.")
        return amount

    def options(self, at: At) -> Iterable[Offer]:
        return [self._AMOUNT]


def _home_of(state: State, player: Player) -> Planet | None:
    return state.planet(player.home) if player.home else None


def _found(play: Senate, player: Player, site: tuple[str, str, str]) -> None:
    settling.place_planet(play, player, *site, People())
    player.home = player.capital = site[0]
    galaxy.note_exploration(play.state)
    play.say(f"{player.name}'s homeworld is {site[0]} in {play.state.planet(site[0]).system}: {site[2]}.")


def _people(play: Senate, player: Player, people: People) -> None:
    home = play.state.planet(str(player.home))
    home.farmers, home.workers, home.scientists = people.farmers, people.workers, people.scientists
    home.potential = home.potential if people.potential is None else people.potential
    play.say(f"{home.name} has population {home.pop}.")


def _potential(play: Senate, player: Player, potential: int) -> None:
    play.state.planet(str(player.home)).potential = potential
    play.say(f"{player.home} has potential {potential}.")


def _model(state: State, player: Player, has: Callable[[Player], object]) -> Player:
    """Whom `same` copies: the nearest player before this one who has any."""
    for other in reversed(state.others(player.name)):
        if has(other):
            return other
    raise Invalid("Nobody has any yet, so there is nothing to copy.")


def _units(play: Senate, player: Player, kinds: list[str] | str) -> None:
    state = play.state
    if isinstance(kinds, str):
        units = state.units_of(_model(state, player, lambda it: state.units_of(it.name)).name)
        kinds = [unit.type for unit in units for _ in range(unit.number if unit.is_station else 1)]
    if kinds:
        place_units(play, player.name, kinds, str(player.home))


def _stocks_of(player: Player) -> list[tuple[int, str]]:
    return [(amount, stock) for stock in STARTING_STOCKS if (amount := getattr(player, stock))]


def _stocks(play: Senate, player: Player, stocks: list[tuple[int, str]] | str) -> None:
    for amount, stock in _stocks_of(_model(play.state, player, _stocks_of)) if isinstance(stocks, str) else stocks:
        gain(play, player, stock, amount, f"starts with {amount}", "setup")


def _lacks_people(state: State, player: Player) -> bool:
    return (home := _home_of(state, player)) is not None and not home.pop


def _lacks_potential(state: State, player: Player) -> bool:
    home = _home_of(state, player)
    return home is not None and home.potential is None and defined(state, home.name, "potential") is None


class _Topic(NamedTuple):
    """In the `question`, {} is the homeworld."""

    name: str
    question: str
    form: str
    slot: Slot[Any, State]
    enter: Callable[[Senate, Player, Any], object]
    is_lacking: Callable[[State, Player], object]
    seen_by: Visibility = EVERYONE


_SITE = Phrase(
    "PLANET SYSTEM TERRAIN",
    lambda planet, system, terrain: (planet, system, terrain),
    planet=NEW_PLANET,
    system=SITE,
    terrain=TERRAIN,
)
_TOPICS = (
    _Topic(
        "homeworld",
        "What are your homeworld's name, system and terrain?",
        "Names of your own, like `Terra in Sol, ocean`",
        _Spoken(_SITE),
        _found,
        lambda _, player: not player.home,
    ),
    _Topic(
        "people",
        "How many farmers, workers and scientists has {}?",
        "Three numbers, like `3 2 1`",
        _Spoken(_Jobs()),
        _people,
        _lacks_people,
        OWNER,
    ),
    _Topic("potential", "What is {}'s LP potential?", "A number", Number(), _potential, _lacks_potential),
    _Topic(
        "units",
        "Which units do you start with at {}?",
        "Like `2 scout, troop`; `same` as the player before",
        _OrSame(_Spoken(NEW_UNITS)),
        _units,
        lambda state, player: player.home and not state.units_of(player.name),
    ),
    _Topic(
        "stocks",
        "What CR, Intel and GA do you start with?",
        "Like `5 cr, 2 intel`; `same` as the player before",
        _OrSame(_Spoken(ListOf(_Stock(), counts=False))),
        _stocks,
        lambda _, player: player.home and not _stocks_of(player),
    ),
    _Topic(
        "links",
        "Which systems are linked so far, and at what distances?",
        "Like `Sol Vega 2, Vega Mira 1`",
        _Spoken(galaxy.LINKS),
        lambda play, _, links: galaxy.link(play, links),
        lambda state, player: player is state.playing[0] and not state.links,
    ),
)


def _prompt(play: Senate, topic: _Topic, player: Player) -> Prompt[Any]:
    def enter(answer: object) -> None:
        topic.enter(play, player, answer)
        player.told.append(topic.name)

    return Prompt(
        player.name,
        topic.question.format(player.home),
        "setup",
        topic.slot,
        enter,
        is_wanted=lambda: topic.name not in player.told and topic.is_lacking(play.state, player),
        on_skip=lambda: player.told.append(topic.name),
        form=topic.form,
        topic=topic.name,
        seen_by=topic.seen_by,
    )


def ask_for_the_setup(play: Senate) -> None:
    for topic in _TOPICS:
        prompts = [_prompt(play, topic, player) for player in play.state.playing]
        wanted = [prompt for prompt in prompts if prompt.is_open(play)]
        play.ask_all(wanted)
        if any(prompt.gave_way for prompt in wanted):
            return
