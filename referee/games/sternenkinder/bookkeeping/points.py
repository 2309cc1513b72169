"""Victory points, line by line."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.engine.play import change
from referee.engine.sums import Sum
from referee.games.sternenkinder.effects.research import completed_areas
from referee.games.sternenkinder.effects.standing import card_terms
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.reply import Term

LEVEL_POINTS = {3: 1, 4: 2}
ENEMY_HOMEWORLD = 4
FINAL_COUNSELOR = 2
WONDER = 3
GOALS_PER_POINT = 2


def points(state: State, player: Player) -> Sum:
    found = []
    for label, planet in state.planets(player).items():
        conquered = planet.founder not in (None, player.name)
        if planet.kind == "homeworld":
            found.append(
                Term(f"{planet.founder}'s homeworld {label}", ENEMY_HOMEWORLD if conquered else 0, "victory-points")
            )
        else:
            if not planet.wonder:
                worth = LEVEL_POINTS.get(min(planet.level, max(LEVEL_POINTS)), 0)
                found.append(Term(f"{label}, level {planet.level}", worth, "colony-points"))
            found.append(Term(f"{label}, conquered from {planet.founder}", int(conquered), "conquest"))
    found += [
        Term(f"{it.name}, fully upgraded", FINAL_COUNSELOR if it.final else 0, "counselors") for it in player.counselors
    ]
    found += [Term(f"the {area} area, complete", 1, "research-areas") for area in completed_areas(state, player)]
    found.append(Term(f"{player.goals} objectives", player.goals // GOALS_PER_POINT, "government-objectives"))
    return Sum([line for line in found if line.amount] + player.awards + card_terms(state, player, "vp"))


def award(play: Stern, player: Player, amount: int, why: str, rule: str) -> None:
    """Points that are earned once, and kept."""
    if amount:
        had = points(play.state, player).total
        player.awards.append(Term(f"round {play.state.round}: {why}", amount, rule))
        play.report(player.name, f"{change('victory points', had, had + amount)} ({why})")


@contextmanager
def scoring(play: Stern) -> Iterator[None]:
    """Announces the points that follow from whatever happens inside. An award announces itself."""
    before = [(points(play.state, player).total, len(player.awards)) for player in play.state.players]
    yield
    for player, (had, awards) in zip(play.state.players, before, strict=True):
        had += Sum(player.awards[awards:]).total
        if (has := points(play.state, player).total) != had:
            play.report(player.name, change("victory points", had, has))
