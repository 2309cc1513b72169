"""Distant wars: a battle against what a card shows, away from the map."""

from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.battles.blueprints import Arena, suits
from referee.games.sternenkinder.battles.state import Mode
from referee.games.sternenkinder.battles.unit_lists import UnitList
from referee.games.sternenkinder.campaign.engagements import MODE, game_mode
from referee.games.sternenkinder.campaign.opening import open_engagement
from referee.games.sternenkinder.data.tables import Amounts
from referee.games.sternenkinder.fleets.designs import ROSTER, Design
from referee.games.sternenkinder.galaxy.control import leave
from referee.games.sternenkinder.galaxy.pieces import piece_of
from referee.games.sternenkinder.model.offers import At, not_yet_listed
from referee.games.sternenkinder.model.records import DistantWar, Engagement
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.games.sternenkinder.model.turns import action, on_turn
from referee.games.sternenkinder.model.words import AMOUNTS, PIECE, side_at
from referee.language.slots import ListOf, Offer

verbs = Verbs(needs="battles")
RULE = "distant-wars"


def _unmoved(at: At) -> list[str]:
    side = side_at(at)
    ready = [name for name in side.named("f") if not side.pieces[name].moved]
    return not_yet_listed(at, ready) if at.state.phase == "movement" and side.name != NEUTRAL else []


def _foes(at: At) -> list[Offer]:
    """The marker says whether it is a war on the ground."""
    side = side_at(at)
    grounded = at.given.get("mode") == "ground" or all(side.pieces[name].army for name in at.given["pieces"])
    return UnitList("ground" if grounded else "easy" if at.state.easy else "space").options(at)


UNMOVED = ListOf(PIECE.offering(_unmoved), counts=False)


@verbs.add(
    "engage distant PIECES [MODE] against FOES [for REWARD] [with objectives]",
    "sends markers that haven't moved to fight a distant war card",
    example="engage distant f1 fast against 2 k1 for 6 awe",
    pieces=UNMOVED,
    mode=MODE,
    foes=ROSTER.offering(_foes),
    reward=AMOUNTS,
)
def fight_afar(
    play: Stern,
    pieces: list[str],
    foes: list[Design],
    mode: Mode = "space",
    reward: Amounts | None = None,
    with_objectives: bool = False,
) -> None:
    state, pieces = play.state, list(dict.fromkeys(pieces))
    on_turn(play, "movement")
    play.insist(foes, RULE, "Name the units that the card shows.")
    grounded = not any(design.is_ship for design in foes)
    mode = game_mode(play, "ground" if grounded and mode == "space" else mode)
    arena: Arena = "space" if mode == "fast" else mode
    strays = [design.type for design in foes if not suits(design.blueprint.unit, arena)]
    play.insist(not strays, RULE, f"A {mode} battle has no place for {joined(strays)}.")
    with action(play, "movement") as player:
        send_away(play, player, pieces, mode)
    play.instruct(f"Take {joined(pieces)} off the map until the end phase, and turn up the next distant war card.")
    war = DistantWar(pieces, [str(design) for design in foes], reward or {}, with_objectives)
    open_engagement(play, player, state.neutral, mode, Engagement(player.pieces[pieces[0]].at, distant=war))


def send_away(play: Stern, player: Player, pieces: list[str], mode: Mode) -> None:
    for name in pieces:
        marker = piece_of(play, player, name)
        play.insist(name[0] == "f", RULE, f"Only fleets and armies go, and {name} is a civilian ship.")
        play.insist(not marker.away, RULE, f"{name} is away at a distant war.")
        play.require(not marker.moved, RULE, f"{name} has moved this round.")
        play.require(mode == "ground" or not marker.army, RULE, f"{name} is an army, and this war is in space.")
        marker.moved = marker.away = True
        leave(play, player, marker.at)
