"""Lines without a verb: a face as on the dice (`d`, `co jakks`), `o` or `l` for a move, or a follower's name."""

from referee.errors import Invalid
from referee.games.tiny_epic_galaxies.activating import current_lead
from referee.games.tiny_epic_galaxies.arguments import ICONS
from referee.games.tiny_epic_galaxies.components import COLONY, ENERGY, FACES, MOVE
from referee.games.tiny_epic_galaxies.state import State
from referee.language.names import fold

MOVES = {"o": "orbit", "l": "land"}  # as verbs, they could also be `odds` and `log`, which take no planet


def short_form(state: State, text: str) -> str:
    """`en` could also be `end`, so it counts only while there is an energy die in the pool."""
    word, _, arguments = text.partition(" ")
    if word.lower() in MOVES and arguments:
        return f"{MOVES[word.lower()]} {arguments}"
    faces = [face for face in FACES if ICONS.get(word) == face or _begins(face, word)]
    followers = [player.name for player in state.others(state.turn.player) if _begins(player.name, text)]
    if len(faces) + len(followers) != 1 or (faces == [ENERGY] and ENERGY not in state.turn.pool):
        return ""
    return f"{faces[0]} {arguments}".strip() if faces else _follow(state, followers[0])


def _follow(state: State, name: str) -> str:
    lead = current_lead(state)
    if lead and lead.face in (MOVE, COLONY):
        ways = "orbit PLANET`, `land PLANET` or `home" if lead.face == MOVE else "upgrade` or `colony PLANET"
        raise Invalid(f"Say how {name} follows the {lead.face} die: `{name}: {ways}`.")
    return f"{name}: follow"


def _begins(name: str, typed: str) -> bool:
    return bool(fold(typed)) and fold(name).startswith(fold(typed))
