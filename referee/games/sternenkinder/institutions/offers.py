"""The options of `ia`: what a piece can do now, where, and the forms of its detail."""

from functools import partial

from referee.engine.rehearsal import would_allow
from referee.games.sternenkinder.bookkeeping.allowances import action_for
from referee.games.sternenkinder.data.tables import institutions
from referee.games.sternenkinder.galaxy.pieces import network_level
from referee.games.sternenkinder.galaxy.police import GUARD
from referee.games.sternenkinder.institutions import reactions
from referee.games.sternenkinder.institutions.details import aimed_at
from referee.games.sternenkinder.institutions.operations import Form, guard_posts, is_free, may_repeat
from referee.games.sternenkinder.institutions.proceedings import (
    GUARDS_ACTIONS,
    OPERATIONS,
    reach,
    require_able,
    require_target,
)
from referee.games.sternenkinder.model.distances import apart
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.model.words import side_at

FROM_WHERE_IT_IS = ("hide", "patrol", "arrest", "frame", "escape")  # a hex would add nothing


def names(at: At) -> list[str]:
    state, player, piece = at.state, side_at(at), at.given["piece"]
    has_turn = would_allow(state, at.player, lambda play: on_turn(play, "politics"))
    timely = [name for name, row in institutions().items() if (_may_react(at, name) if row.reaction else has_turn)]
    if piece == GUARD:
        return [name for name in timely if name in GUARDS_ACTIONS]
    if piece not in player.pieces:
        return []
    ship, has_action = player.pieces[piece], action_for(state, player, "institution")
    return [
        name
        for name in timely
        if not ship.roles.isdisjoint(institutions()[name].characters)
        and (may_repeat(name) or name not in ship.acts)
        and (has_action or is_free(ship, name) or name == "support")
        and would_allow(state, at.player, partial(require_able, player=player, piece=piece, ship=ship, name=name))
    ]


def _may_react(at: At, name: str) -> bool:
    return at.state.phase == "politics" if name == "support" else at.state.last_line is not None


def _targets(at: At) -> list[str]:
    """The actor's own hex first. No way over tiles is shorter than the crow's."""
    state, player, piece, name = at.state, side_at(at), at.given["piece"], at.given["name"]
    if piece not in player.pieces:
        return guard_posts(state, player)
    start, needed = player.pieces[piece].at, institutions()[name].network
    radius = 0 if name in (*FROM_WHERE_IT_IS, "support") else reach(name, network_level(state, player, start))
    revealed = (label for label, system in state.charted() if system.kind != "unknown")
    near = [label for label in dict.fromkeys((start, *revealed)) if apart(start, label) <= max(0, radius - needed)]
    return [
        it for it in near if would_allow(state, at.player, partial(require_target, player=player, name=name, label=it))
    ]


def hexes(at: At) -> list[str]:
    return [] if at.given["name"] in FROM_WHERE_IT_IS else _targets(at)


def forms_of(name: str) -> tuple[Form, ...]:
    return (reactions.FORMS[name],) if institutions()[name].reaction else OPERATIONS[name].forms


def details(at: At) -> tuple[Form, ...]:
    """None where the hex is left out, and the actor's own is no target."""
    forms = forms_of(at.given["name"])
    fits = not forms or "hex" in at.given or at.given["name"] in FROM_WHERE_IT_IS or aimed_at(at) in _targets(at)
    return forms if fits else ()
