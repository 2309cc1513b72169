"""What must be researched before it is bought or built. The tree says by which technology, once the table has."""

import re

from referee.english import joined
from referee.games.sternenkinder.data.tables import RESOURCES, split_building
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.effects.sources import technologies
from referee.games.sternenkinder.model.book import ADVANCED, tree, unlockers
from referee.games.sternenkinder.model.questions import is_news
from referee.games.sternenkinder.model.state import Player, Stern

ADVANCED_CONSTRUCTION = "advanced construction"
FROM_THE_START = ("research-ship", "colony-ship")
Doubts = dict[str, str]  # what couldn't be checked, by topic, for `warn_of` to say once a game


def basic_hull(unit_id: str) -> str:
    """Of an advanced hull, or of a standardized blueprint, whose printed name ends in it or holds it last."""
    unit = units()[unit_id]
    if unit.kind != "standard":
        return unit_id.removeprefix(ADVANCED)
    words: list[str] = re.findall(r"\w+", unit.name.lower().replace("interceptor", "fighter"))
    return [word for word in words if word in units() and units()[word].kind == "hull"][-1]


def warn_of(play: Stern, doubts: Doubts) -> None:
    for topic, text in doubts.items():
        if is_news(play.state, topic):
            play.warn(text)


def require_unlocked(play: Stern, player: Player, what: str, things: list[str]) -> Doubts:
    """`things` are the words by which a technology may unlock it, the plainest first."""
    state, held = play.state, technologies(play.state, player)
    if keys := unlockers(state, things):
        text = f"{what.capitalize()} needs the technology {joined(keys, 'or')}, which {player.name} lacks."
        play.require(not {*keys}.isdisjoint(held), "unlocks", text)
    elif things[0] not in held:
        text = f"Some technology unlocks {what}. To have it checked: `define NAME = unlocks {things[0]}`."
        return {f"unlock: {things[0]}": text}
    return {}


def unit_words(unit_id: str) -> list[str]:
    hull = basic_hull(unit_id)
    is_a_ship = units()[hull].kind == "hull"
    return [hull, unit_id, f"class {units()[hull].size.lower()}"] if is_a_ship else [hull]


def require_researched(play: Stern, player: Player, names: list[str]) -> Doubts:
    """Of units. Easy combat's fleet has its own limit, and a policy's unit its policy."""
    doubts: Doubts = {}
    for name in dict.fromkeys(names):
        if name not in FROM_THE_START and units()[name].kind in ("hull", "standard", "ground"):
            doubts |= require_unlocked(play, player, f"the {basic_hull(name)}", unit_words(name))
        if name.startswith(ADVANCED):
            doubts |= _require_advanced(play, player, name)
    return doubts


def _require_advanced(play: Stern, player: Player, name: str) -> Doubts:
    state, hull = play.state, basic_hull(name)
    if hull in player.advanced:
        return {}
    if ADVANCED_CONSTRUCTION in technologies(state, player):
        text = f"{player.name}'s {hull} is not yet turned to its advanced side: `upgrade {hull}` does that."
    else:
        text = f"Advanced Construction unlocks {name}, and {player.name} has not researched it."
        play.require(ADVANCED_CONSTRUCTION not in tree(state), "advanced-blueprints", text)
    return {f"advanced: {player.name} {hull}": text}


def require_building(play: Stern, player: Player, building: str) -> Doubts:
    """Only level 1 resource and capacity buildings need no technology."""
    kind, level = split_building(building)
    if not level:
        return require_unlocked(play, player, f"the {kind}", [kind])
    if level == 1:
        return {}
    family = "resource" if kind in RESOURCES else kind
    things = [f"{family} {level}", building, f"building {level}"]
    return require_unlocked(play, player, f"a level {level} {family} building", things)
