"""The Civilian Phase: revenue, upkeep, debt and tax."""

from collections.abc import Iterator

from referee.engine.sums import Sum
from referee.engine.verbs import Verbs
from referee.english import plural
from referee.games.galactic_senate.actions import actor, by_anyone, gain, require_own_colony, require_phase
from referee.games.galactic_senate.economy.unrest import unrest_check
from referee.games.galactic_senate.inputs.gap_questions import worked_out
from referee.games.galactic_senate.inputs.gaps import Gaps
from referee.games.galactic_senate.inputs.offers import OWN_COLONY
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.effects import lasting
from referee.games.galactic_senate.model.pieces import Planet
from referee.games.galactic_senate.model.reference_sheet import SHEET
from referee.games.galactic_senate.model.state import Player, Senate, State
from referee.language.names import fold
from referee.language.slots import Number
from referee.reply import Term

verbs = Verbs()


def revenue(state: State, player: Player) -> Sum:
    terms = [
        Term(f"{it.name}, the homeworld", SHEET.revenue["home"], "revenue")
        if state.is_homeworld(it)
        else Term(f"{it.name}, {it.terrain or 'an outpost'}", SHEET.revenue[it.kind], "revenue")
        for it in state.planets_of(player.name)
    ]
    return Sum([*terms, *sums.nonzero(Term("bonus", player.bonus.cr, "revenue")), *lasting(state, player, "cr")])


def planet_upkeep(gaps: Gaps, player: Player) -> Sum:
    state, terms = gaps.state, []
    home_terrain = state.planet(player.home).terrain if player.home else None
    for planet in state.planets_of(player.name):
        if planet.terrain and fold(planet.terrain) == fold(home_terrain or ""):
            terms.append(Term(f"{planet.name}, free: the home terrain", 0, "upkeep"))
        else:
            kind = planet.terrain or "outpost"
            terms.append(Term(f"{planet.name}, {kind} upkeep", gaps(kind, "upkeep"), "upkeep"))
    return Sum(terms)


def leader_upkeep(gaps: Gaps, player: Player) -> Sum:
    leaders = gaps.state.leaders_of(player.name)
    return Sum([Term(f"{it.name}'s upkeep", gaps(it.name, "upkeep"), "upkeep") for it in leaders])


def upkeep(gaps: Gaps, player: Player) -> Sum:
    return Sum(planet_upkeep(gaps, player).terms + leader_upkeep(gaps, player).terms)


def collect_revenue(play: Senate) -> None:
    state = play.state
    costs = worked_out(play, lambda gaps: [upkeep(gaps, player) for player in state.playing])
    for player, cost in zip(state.playing, costs, strict=True):
        income = revenue(state, player)
        gain(play, player, "cr", income.total - cost.total, f"revenue {income.total} − upkeep {cost.total}", "revenue")
        play.working[-1:] = income.terms + sums.negated(cost.terms)
        if player.cr < 0:
            play.warn(f"{player.name} owes {-player.cr} CR: `tax`, `scrap`, `halve` or `fire`, or face unrest.")


def settle_debts(play: Senate) -> None:
    state = play.state
    for player in state.playing:
        if player.cr < 0:
            unrest_check(play, player, "unpaid debt")
            if state.options.debt == "wipe" and player.cr < 0:
                gain(play, player, "cr", -player.cr, "the debt is wiped", "debt")


def _taxes(state: State) -> Iterator[str]:
    return by_anyone(
        state, lambda name: (f"tax {it.name}" for it in state.colonies_of(name) if state.phase == "civilian")
    )


@verbs.add(
    "tax PLANET [N]",
    "2 CR and an unrest check for each civilian",
    example="tax Terra 2",
    candidates=_taxes,
    planet=OWN_COLONY,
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
        which = f" ({number} of {checks})" if checks > 1 else ""
        unrest_check(play, player, f"the tax on {planet.name}{which}")
