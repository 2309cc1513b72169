"""Lines without a verb: a face as on the dice (`d`, `co jakks`), `o` or `l` for a move, or a follower's name."""

from referee.games.tiny_epic_galaxies.arguments import ICONS, require_plain_face
from referee.games.tiny_epic_galaxies.components import ENERGY, FACES
from referee.games.tiny_epic_galaxies.state import State
from referee.language.names import fold

MOVES = {"o": "orbit", "l": "land"}  # as verbs, they could also be `odds` and `log`, which take no planet


def short_form(state: State, text: str) -> str:
    """`en` could also be `end`, so it counts only while there is an energy die in the pool."""
    word, _, arguments = text.partition(" ")
    if word.lower() in MOVES and arguments:
        return f"{MOVES[word.lower()]} {arguments}"
    faces = [face for face in FACES if ICONS.get(word) == face or _begins(face, word)]
    leader = state.lead.player if state.lead and not state.turn.late else state.turn.player
    followers = [player.name for player in state.others(leader) if _begins(player.name, text) and not state.is_solo]
    if len(faces) + len(followers) != 1 or (faces == [ENERGY] and ENERGY not in state.turn.pool):
        return ""
    return f"{faces[0]} {arguments}".strip() if faces else _follow(state, followers[0])


def readings(state: State, text: str) -> list[str]:
    """For a question that gives way to actions: the short form, if the text is one."""
    line = short_form(state, text)
    return [line] if line else []


def _follow(state: State, name: str) -> str:
    if state.lead:
        require_plain_face(name, state.lead.face)
    return f"{name}: follow"


def _begins(name: str, typed: str) -> bool:
    return bool(fold(typed)) and fold(name).startswith(fold(typed))
