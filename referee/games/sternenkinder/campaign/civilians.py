"""Civilian ships that are caught in a battle."""

from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.battles.state import Mode
from referee.games.sternenkinder.campaign.conquest import require_hostility
from referee.games.sternenkinder.campaign.engagements import MODE, game_mode, require_clear_sky
from referee.games.sternenkinder.campaign.opening import open_engagement
from referee.games.sternenkinder.galaxy.pieces import piece_of, remove
from referee.games.sternenkinder.model.offers import OTHER_PLAYER, At
from referee.games.sternenkinder.model.records import Engagement
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.turns import on_turn
from referee.games.sternenkinder.model.words import PIECE, side_at

verbs = Verbs(needs="battles")
RULE = "undefended-civilians"


def _within_reach(at: At) -> list[str]:
    victim = at.given["defender"]
    return [name for name in victim.named("rc") if side_at(at).fleets_at(victim.pieces[name].at)]


@verbs.add(
    "engage DEFENDER PIECE [MODE]",
    "attacks a civilian ship that no fleet defends, and the others in its system",
    example="engage bob r1",
    defender=OTHER_PLAYER,
    piece=PIECE.offering(_within_reach),
    mode=MODE,
)
def hunt(play: Stern, defender: Player, piece: str, mode: Mode = "space") -> None:
    player, label = on_turn(play, "battle"), piece_of(play, defender, piece).at
    play.insist(piece[0] != "f", "engaging", f"A fleet is attacked by its hex: `engage {defender.name} {label}`.")
    play.insist(mode != "ground", RULE, "Civilian ships are attacked in space.")
    require_hostility(play, player, defender)
    play.require(player.fleets_at(label), "engaging", f"{player.name} has no fleet in {label}.")
    require_clear_sky(play, player, defender, label, RULE)
    mark = f"attack on {defender.name}'s civilians in {label}"
    play.require(mark not in player.this_round.used, "engaging", f"{player.name} has had this round's {mark}.")
    player.this_round.used.append(mark)
    if (mode := game_mode(play, mode)) != "easy":
        open_engagement(play, player, defender, mode, Engagement(label))
        return
    caught = defender.pieces_at(label, "rc")
    play.say(f"No fleet defends {joined(caught)}, so in easy combat there is nothing to roll.")
    for name in caught:
        remove(play, defender, name, to=player)
