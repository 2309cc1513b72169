"""Technocracy and logocracy. The space wonders have their own module."""

from collections import Counter

from referee.games.sternenkinder.bookkeeping.wars import owe
from referee.games.sternenkinder.data.tables import AREAS
from referee.games.sternenkinder.economy.technology import FOCUS_COMPLETE, learn
from referee.games.sternenkinder.effects.research import completed_areas
from referee.games.sternenkinder.model.book import area_of, area_size
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.state import Player
from referee.games.sternenkinder.model.words import TECHNOLOGY, side_at
from referee.games.sternenkinder.procedures.declaring import Procedures
from referee.games.sternenkinder.procedures.use import Use
from referee.language.slots import ListOf, Name, Number

procedures = Procedures()

RESOURCES_PER_TECHNOLOGY = 2  # for reaching the Welle standard


@procedures.used("secrecy", "TECH", tech=TECHNOLOGY.offering(lambda at: side_at(at).techs))
def classify(use: Use, tech: str) -> None:
    player, publishes = use.player, use.state.options.secrecy == "printed"
    use.check()
    use.expects(f"researched {tech}" in player.this_round.used, f"{player.name} hasn't researched {tech} this phase.")
    use.needs((tech in player.secrets) == publishes, f"{tech} is {'public' if publishes else 'secret'} already.")
    use.begin(f"{player.name}'s {tech} {'now' if publishes else 'no longer'} makes it cheaper for the others.")
    if publishes:
        player.secrets.remove(tech)
    else:
        player.secrets.append(tech)


def _unshared(at: At) -> list[str]:
    """The technologies that nobody else has, in the areas not yet named. None if they can't fill the list."""
    state, wanted = at.state, len(AREAS) - len(at.items)
    taken = {*at.items, *(name for other in state.others(at.player) for name in other.techs)}
    named = {area_of(state, name) for name in at.items} - {""}
    left = [name for name in side_at(at).techs if name not in taken and area_of(state, name) not in named]
    return left if 0 < wanted <= len({area_of(state, name) or name for name in left}) else []


@procedures.claimed(
    "progress for all humanity",
    "TECHS",
    techs=ListOf(TECHNOLOGY.offering(_unshared), counts=False, enough=lambda at: len(at.items) == len(AREAS)),
)
def share_progress(use: Use, techs: list[str]) -> None:
    state, player = use.state, use.player
    use.check()
    use.expects(
        len({*techs}) == len(techs) == len(AREAS), f"Name {len(AREAS)} different technologies, one of each area."
    )
    for name in techs:
        use.expects(name in player.techs, f"{player.name} doesn't have {name}.")
        for other in state.others(player.name):
            use.expects(name not in other.techs, f"{other.name} has {name} too.")
    for area, count in Counter(filter(None, (area_of(state, name) for name in techs))).items():
        use.expects(count == 1, f"{count} of them are in the area {area}.")
    use.begin(f"{player.name} gives everyone {', '.join(techs)}.")
    for other in state.others(player.name):
        for name in (name for name in techs if name not in other.techs):
            learn(use.play, other, name, quietly=True)


@procedures.claimed("technological market leadership", "")
def lead_the_market(use: Use) -> None:
    """The player's technologies without an area count wherever they are needed. Those of others count nowhere."""
    state, player = use.state, use.player

    def by_area(holder: Player) -> Counter[str]:
        return Counter(area_of(state, name) for name in holder.techs)

    own, others = by_area(player), [by_area(it) for it in state.others(player.name)]
    short = {area: n for area in AREAS if (n := max(it[area] for it in others) + 1 - own[area]) > 0}
    if any(counts[area] for counts in (own, *others) for area in AREAS):
        use.expects(sum(short.values()) <= own[""], f"{player.name} doesn't lead in {', '.join(short)}.")
    word = " Where areas aren't defined, that is on the table's word." if any(it[""] for it in (own, *others)) else ""
    use.begin(f"{player.name} leads in every area.{word}")


@procedures.claimed("reach welle standard", "N", n=Number(1, 99))
def reach_standard(use: Use, n: int) -> None:
    state, player = use.state, use.player
    complete = completed_areas(state, player)
    use.expects(complete or not all(area_size(state, it) for it in AREAS), f"{player.name} has completed no area.")
    word = "" if complete else ", on the table's word"
    use.begin(f"{player.name} is first to complete an area{word}. The reward can't be research.")
    owe(use.play, use.player, RESOURCES_PER_TECHNOLOGY * n)
    use.player.owed_but_no_research += RESOURCES_PER_TECHNOLOGY * n


@procedures.used("hyperfocus", "AREA", area=Name("area", (*AREAS, "complete")))
def focus(use: Use, area: str) -> None:
    player, named = use.player, use.player.named_for.get(use.name)
    if area == "complete":
        use.needs(named and FOCUS_COMPLETE not in player.once, "There is no area in focus to complete.")
        use.begin(f"{player.name} has completed {named}, so the other areas cost no more.")
        player.once.append(FOCUS_COMPLETE)
    else:
        use.expects(not named, f"The area is named once in a game, and it is {named}.")
        use.begin(f"For {player.name}, {area} technologies cost half, and all others 3 more.")
        player.named_for[use.name] = area
