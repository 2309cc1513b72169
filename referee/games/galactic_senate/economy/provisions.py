"""The provisions check: food is sold or bought, and where it can't be, civilians starve."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice

from referee.engine.sealing import break_seal
from referee.engine.sums import Sum
from referee.engine.visibility import OWNER, OWNER_AND_HOST
from referee.english import counted, plural
from referee.games.galactic_senate.actions import gain, require_own_colony
from referee.games.galactic_senate.economy.unrest import unrest_check
from referee.games.galactic_senate.inputs.naming import PLANET
from referee.games.galactic_senate.inputs.offers import At, names_of
from referee.games.galactic_senate.inputs.questions import OpenChoice
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.effects import lasting
from referee.games.galactic_senate.model.pieces import Planet
from referee.games.galactic_senate.model.state import JOBS, Player, Senate, State
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Name
from referee.reply import Term

Victims = list[tuple[Planet, str]]


def population(state: State, player: Player) -> Sum:
    return Sum([Term(it.name, it.pop, "provisions") for it in state.colonies_of(player.name)])


def food(state: State, player: Player) -> Sum:
    farmers = sum(it.farmers for it in state.colonies_of(player.name))
    return sums.food(farmers, player.bonus.fp, player.food, lasting(state, player, "fp"))


def shortfall(state: State, player: Player) -> Sum:
    eaten = Term("population, 1 FP each", population(state, player).total, "food")
    return sums.at_least(0, [eaten, Term("FP", -food(state, player).total, "provisions")], "provisions")


def _surplus(state: State, player: Player) -> int:
    return max(0, food(state, player).total - population(state, player).total)


def _count_farmers(play: Senate) -> None:
    break_seal(play, *play.state.names, seen_by=OWNER_AND_HOST, of="everybody's farmers")


def sell_spare_food(play: Senate) -> None:
    state = play.state
    _count_farmers(play)
    for player in state.playing:
        if spare := _surplus(state, player):
            gain(play, player, "cr", spare, f"sells {spare} spare FP", "provisions")
        elif short := shortfall(state, player).total:
            play.warn(f"{player.name} is {short} FP short: `scrap` or `halve` for FP, or `end` to buy it with CR.")


def feed(play: Senate) -> None:
    state = play.state
    _count_farmers(play)
    for player in state.playing:
        short, spare = shortfall(state, player).total, min(player.food, _surplus(state, player))
        if spare:
            gain(play, player, "cr", spare, f"sells {spare} spare FP from scrap", "provisions")
        if bought := sums.food_bought(short, player.cr):
            gain(play, player, "cr", -bought, f"buys {bought} FP", "food")
        if short > bought:
            _starve(play, player, bought)
        player.food = 0


def _victims(count: Callable[[], int]) -> ListOf[tuple[Planet, str], State]:
    """A list that offers the people who are left, until there are `count`."""

    def jobs_left(at: At, colony: Planet) -> list[str]:
        return [job for job in JOBS if at.items.count((colony, job)) < colony.working_as(job)]

    def enough(at: At) -> bool:
        return len(at.items) >= count()

    def colonies(at: At) -> list[str]:
        return [] if enough(at) else names_of(it for it in at.state.colonies_of(at.player) if jobs_left(at, it))

    job = Name("job", JOBS).offering(lambda at: jobs_left(at, at.given["colony"]))
    victim = Phrase("COLONY JOB", lambda colony, job: (colony, job), colony=PLANET.offering(colonies), job=job)
    return ListOf(victim, enough=enough)


def _starve(play: Senate, player: Player, bought: int) -> None:
    state = play.state

    def count() -> int:
        """Counted afresh after each correction."""
        return max(0, shortfall(state, player).total - bought)

    def examples() -> Iterator[str]:
        people = (
            f"{it.name} {job}"
            for it in state.colonies_of(player.name)
            for job in JOBS
            for _ in range(it.working_as(job))
        )
        return iter([counted(islice(people, count()))] if count() else [])

    def check(victims: Victims) -> None:
        text = f"{plural(count(), 'civilian')} must go, one for each missing FP, not {len(victims)}."
        play.require(len(victims) == count(), "starvation", text)
        for (name, job), named in Counter((planet.name, job) for planet, job in victims).items():
            require_own_colony(play, player, state.planet(name), "starvation")
            play.insist(named <= state.planet(name).working_as(job), "starvation", f"{name} has too few {job}s.")

    def wording() -> str:
        return f"{count()} FP can't be bought. Name {plural(count(), 'civilian')} to starve."

    form = "`COLONY JOB, ...`; a job is farmer, worker or scientist"
    question = _Starve(
        player.name,
        wording,
        "starvation",
        _victims(count),
        examples,
        check=check,
        form=form,
        seen_by=OWNER,
        topic="starve",
    )
    victims = play.ask(question) or []
    for planet, job in victims:
        planet.lose_one(job)
    for name, lost in Counter(planet.name for planet, _ in victims).items():
        play.instruct(f"{player.name}: take {plural(lost, 'civilian')} off {name}, leaving {state.planet(name).pop}.")
    for name in dict.fromkeys(planet.name for planet, _ in victims):
        unrest_check(play, player, f"starvation on {name}")


class _Starve(OpenChoice[Victims]):
    """Jobs are secret, so it lists no answers."""

    def is_open(self, play: Senate) -> bool:
        return any(self.options())

    def answers(self, play: Senate) -> Iterator[str]:
        return iter(())
