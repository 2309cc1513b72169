"""Sociocracy and utopia."""

from referee.games.sternenkinder.bookkeeping.eyes import add_eyes
from referee.games.sternenkinder.bookkeeping.prices import Bill
from referee.games.sternenkinder.campaign.conquest import enemy_planet
from referee.games.sternenkinder.data.geometry import order
from referee.games.sternenkinder.economy.colonies import can_rise, found, is_free, raise_colony
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.galaxy.pieces import piece_of, remove
from referee.games.sternenkinder.model.distances import influenced
from referee.games.sternenkinder.model.offers import own_piece
from referee.games.sternenkinder.model.records import Engagement
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.procedures.declaring import OTHERS_PLANET, OWN_COLONY, Procedures
from referee.games.sternenkinder.procedures.use import ANY_NUMBER, Use

procedures = Procedures()


def _as_a_move(use: Use) -> None:
    use.phases, use.needs_turn, use.limit = ("movement",), True, ANY_NUMBER
    use.triggers_effects = use.checks_needs = False


@procedures.used("colonize unknown worlds", "PIECE", terms=_as_a_move, piece=own_piece("c"))
def send_off(use: Use, piece: str) -> None:
    player, ship = use.player, piece_of(use.play, use.player, piece)
    use.check()
    use.expects(use.name not in player.achieved, "That objective is achieved.")
    use.expects(piece[0] == "c", "That takes a colony ship.")
    use.expects(order(ship.at)[0] >= use.state.rings, f"{piece} is in {ship.at}, short of ring {use.state.rings}.")
    use.expects(not ship.moved, f"{piece} has already moved this round.")
    use.begin(f"{player.name}'s {piece} sets out for unknown worlds.")
    remove(use.play, player, piece)
    add_eyes(use.play, player, use.name, 1)


@procedures.special("worlds food program")
def feed_the_worlds(play: Stern, player: Player, _: Occasion) -> None:
    for owner in play.state.survivors:
        for label, colony in play.state.colonies(owner).items():
            if can_rise(colony) and colony.kind != "homeworld":
                raise_colony(play, owner, label, "worlds-food-program")


@procedures.used("influence")
def spread(use: Use) -> None:
    use.begin(f"{use.player.name}'s influence spreads one step further.")


def _as_a_battle(use: Use) -> None:
    use.phases, use.bill, use.spends, use.key, use.triggers_effects = ("battle",), Bill(), [], "an uprising", False


@procedures.used("influence", "HEX", terms=_as_a_battle, hex=OTHERS_PLANET)
def uprising(use: Use, hex: str) -> None:
    from referee.games.sternenkinder.campaign.extras import muster_militia
    from referee.games.sternenkinder.campaign.opening import draw_up
    from referee.games.sternenkinder.campaign.placing import deployment_guide

    play, state, player = use.play, use.state, use.player
    use.check()
    owner, reach = enemy_planet(play, player, hex), influenced(state, player)
    play.insist(not state.at(hex).wonder, "space-wonders", "No ability takes a wonder.")
    outside = [label for label in state.neighbors(hex) if label not in reach]
    use.expects(
        not outside, f"All neighbors of {hex} must lie in the influence, and these don't: {', '.join(outside)}."
    )
    use.begin(f"The people of {hex} rise.")
    player.this_round.used.append(f"ground battle in {hex}")
    battle = draw_up(play, player, owner, "ground", Engagement(hex))
    play.instruct(deployment_guide(play.state, battle))
    muster_militia(play, hex, battle)


@procedures.special("influence", "economy")
def settle(play: Stern, player: Player, _: Occasion) -> None:
    state = play.state
    older = [label for label, planet in state.planets(player).items() if "founded" not in planet.this_round]
    for label in influenced(state, player, older):
        if is_free(state.at(label)):
            play.instruct(f"{player.name}'s influence founds a colony on {label}: put a d4 there, showing 1.")
            found(play, player, label)


@procedures.used("great refuge", "HEX", hex=OWN_COLONY)
def refuge(use: Use, hex: str) -> None:
    use.begin()
    raise_colony(use.play, use.player, hex, use.rule)
