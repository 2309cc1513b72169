"""The Civilian Phase: revenue, debt, tax, provisions, starvation and unrest."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from referee.engine.play import change
from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.games.galactic_senate import sums
from referee.games.galactic_senate.actions import actor, by_anyone, gain, require_own_colony, require_phase
from referee.games.galactic_senate.asking import Report
from referee.games.galactic_senate.gaps import Figures, worked_out
from referee.games.galactic_senate.naming import PLANET
from referee.games.galactic_senate.sheet import SHEET
from referee.games.galactic_senate.state import JOBS, Planet, Player, Senate, State
from referee.language.names import fold
from referee.language.signature import Phrase
from referee.language.slots import ListOf, Name, Number, Slot
from referee.reply import Term
from referee.views import counted, plural

verbs = Verbs()
Unrest = tuple[Planet | None, int]
Victims = list[tuple[Planet, str]]


def revenue(state: State, player: Player) -> Sum:
    terms = [
        Term(f"{it.name}, the homeworld", SHEET.revenue["home"], "revenue")
        if state.is_homeworld(it)
        else Term(f"{it.name}, {it.terrain or 'an outpost'}", SHEET.revenue[it.kind], "revenue")
        for it in state.planets_of(player.name)
    ]
    return Sum([*terms, *sums.nonzero(Term("bonus", player.bonus.cr, "revenue"))])


def planet_upkeep(figures: Figures, player: Player) -> Sum:
    state, terms = figures.state, []
    home_terrain = state.planet(player.home).terrain if player.home else None
    for planet in state.planets_of(player.name):
        if planet.terrain and fold(planet.terrain) == fold(home_terrain or ""):
            terms.append(Term(f"{planet.name}, free: the home terrain", 0, "upkeep"))
        else:
            kind = planet.terrain or "outpost"
            terms.append(Term(f"{planet.name}, {kind} upkeep", figures(kind, "upkeep"), "upkeep"))
    return Sum(terms)


def leader_upkeep(figures: Figures, player: Player) -> Sum:
    leaders = figures.state.leaders_of(player.name)
    return Sum([Term(f"{it.name}'s upkeep", figures(it.name, "upkeep"), "upkeep") for it in leaders])


def upkeep(figures: Figures, player: Player) -> Sum:
    return Sum(planet_upkeep(figures, player).terms + leader_upkeep(figures, player).terms)


def population(state: State, player: Player) -> Sum:
    return Sum([Term(it.name, it.pop, "provisions") for it in state.colonies_of(player.name)])


def food(state: State, player: Player) -> Sum:
    return sums.food(sum(it.farmers for it in state.colonies_of(player.name)), player.bonus.fp, player.food)


def shortfall(state: State, player: Player) -> Sum:
    eaten = Term("population, 1 FP each", population(state, player).total, "food")
    return sums.at_least(0, [eaten, Term("FP", -food(state, player).total, "provisions")], "provisions")


def _surplus(state: State, player: Player) -> int:
    return max(0, food(state, player).total - population(state, player).total)


def collect_revenue(play: Senate) -> None:
    state = play.state
    costs = worked_out(play, lambda figures: [upkeep(figures, player) for player in state.players])
    for player, cost in zip(state.players, costs, strict=True):
        income = revenue(state, player)
        gain(play, player, "cr", income.total - cost.total, f"revenue {income.total} − upkeep {cost.total}", "revenue")
        play.working[-1:] = income.terms + sums.negated(cost.terms)
        if player.cr < 0:
            play.warn(f"{player.name} owes {-player.cr} CR: `tax`, `scrap`, `halve` or `fire`, or face unrest.")


def settle_debts_and_sell_food(play: Senate) -> None:
    state = play.state
    for player in state.players:
        if player.cr < 0:
            unrest_check(play, player, "unpaid debt")
            if state.options.debt == "wipe" and player.cr < 0:
                gain(play, player, "cr", -player.cr, "the debt is wiped", "debt")
    for player in state.players:
        if spare := _surplus(state, player):
            gain(play, player, "cr", spare, f"sells {spare} spare FP", "provisions")
        elif short := shortfall(state, player).total:
            play.warn(f"{player.name} is {short} FP short: `scrap` or `halve` for FP, or `end` to buy it with CR.")


def feed(play: Senate) -> None:
    state = play.state
    for player in state.players:
        short, spare = shortfall(state, player).total, min(player.food, _surplus(state, player))
        if spare:
            gain(play, player, "cr", spare, f"sells {spare} spare FP from scrap", "provisions")
        if bought := sums.food_bought(short, player.cr):
            gain(play, player, "cr", -bought, f"buys {bought} FP", "food")
        if short > bought:
            _starve(play, player, bought)
        player.food = 0


_VICTIM = Phrase("COLONY JOB", lambda colony, job: (colony, job), colony=PLANET, job=Name("job", JOBS))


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
        ListOf(_VICTIM),
        examples,
        check=check,
        form=form,
        secret=True,
        topic="starve",
    )
    victims = play.ask(question) or []
    for planet, job in victims:
        planet.lose_one(job)
    for name, lost in Counter(planet.name for planet, _ in victims).items():
        play.instruct(f"{player.name}: take {plural(lost, 'civilian')} off {name}, leaving {state.planet(name).pop}.")
    for name in dict.fromkeys(planet.name for planet, _ in victims):
        unrest_check(play, player, f"starvation on {name}")


class _Starve(Report[Victims]):
    """Jobs are secret, so it lists no answers."""

    def is_open(self, play: Senate) -> bool:
        return any(self.options())

    def answers(self, play: Senate) -> Iterator[str]:
        return iter(())


class _Unrest(Slot[Unrest]):
    _LOSS = Phrase("COLONY N", lambda colony, n: (colony, n), colony=PLANET, n=Number())

    def read(self, text: str, state: State) -> Unrest:
        return (None, 0) if "calm".startswith(fold(text)) else self._LOSS.read(text, state)


def unrest_check(play: Senate, player: Player, cause: str) -> None:
    def check(outcome: Unrest) -> None:
        if outcome[0]:
            require_own_colony(play, player, outcome[0], "gap-unrest")

    def options() -> list[str]:
        return ["calm", *(f"{it.name} 1" for it in play.state.colonies_of(player.name))]

    text = f"Make an unrest check for {cause}. What comes of it?"
    form = "`calm`, or `COLONY N` if it loses N morale"
    question = Report[Unrest](
        player.name, text, "gap-unrest", _Unrest(), options, check=check, form=form, topic="unrest"
    )
    planet, lost = play.ask(question) or (None, 0)
    if planet:
        shift_morale(play, planet, -lost)
    else:
        play.say(f"{player.name}'s colonies stay calm.")


def shift_morale(play: Senate, planet: Planet, steps: int) -> None:
    play.say(f"{change(f'{planet.name}: morale', planet.morale, planet.morale + steps)}.")
    planet.morale += steps


def _taxes(state: State) -> Iterator[str]:
    return by_anyone(
        state, lambda name: (f"tax {it.name}" for it in state.colonies_of(name) if state.phase == "civilian")
    )


@verbs.add(
    "tax PLANET [N]",
    "2 CR and an unrest check for each civilian",
    example="tax Terra 2",
    candidates=_taxes,
    planet=PLANET,
    n=Number(1),
)
def tax(play: Senate, planet: Planet, n: int = 1) -> None:
    require_phase(play, "Taxing", "civilian")
    player, taxed = actor(play), play.state.this_round.taxed
    require_own_colony(play, player, planet, "tax")
    left = max(0, planet.pop - taxed.get(planet.name, 0))
    play.require(n <= left, "tax", f"{planet.name} has {plural(left, 'civilian')} left to tax this round, not {n}.")
    taxed[planet.name] = taxed.get(planet.name, 0) + n
    gain(play, player, "cr", sums.tax(n).total, f"taxes {plural(n, 'civilian')}", "tax")
    checks = sums.tax_checks(n, play.state.options.tax_check)
    for number in range(1, checks + 1):
        unrest_check(play, player, f"the tax on {planet.name}{f' ({number} of {checks})' * (checks > 1)}")
