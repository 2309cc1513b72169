"""What follows when an intel action succeeds, and when the spy is caught."""

from collections import Counter

from referee.engine.questions import Confirm
from referee.english import plural
from referee.games.galactic_senate.actions import gain, pay
from referee.games.galactic_senate.board.placing import damage
from referee.games.galactic_senate.diplomacy.intel_targets import Target
from referee.games.galactic_senate.diplomacy.relations import shift_level
from referee.games.galactic_senate.economy.unrest import shift_morale, unrest_check
from referee.games.galactic_senate.inputs.gap_questions import gap_value, worked_out
from referee.games.galactic_senate.inputs.gaps import Gaps
from referee.games.galactic_senate.inputs.questions import roll_d10
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.pieces import Leader, Unit
from referee.games.galactic_senate.model.reference_sheet import Mission, Penalty
from referee.games.galactic_senate.model.state import Player, Senate
from referee.language.names import fold


def suffer_repercussions(play: Senate, player: Player, penalty: Penalty, victims: list[str]) -> None:
    gain(play, player, "ga", -penalty.ga, "is caught", "caught")
    for victim in victims:
        if penalty.levels:
            shift_level(play, player.name, victim, -penalty.levels)
        if penalty.casus:
            held: list[str] = getattr(play.state.player(victim), penalty.casus)
            if player.name not in held:
                held.append(player.name)
            play.say(f"{victim} holds a {penalty.casus} casus belli against {player.name}.")
    if penalty.ban:
        player.ban = max(player.ban, play.state.round + penalty.ban - 1)
        play.say(f"{player.name} can't hire a leader before round {player.ban + 1}.")


def succeed(play: Senate, player: Player, mission: Mission, stake: int, aim: Target) -> None:
    rule = f"spy-{mission.action}"
    match mission.effect:
        case "look":
            play.instruct(f"{aim.name}: let {player.name} alone see {mission.look}.")
        case "rp-each":
            gain(play, player, "rp", mission.amount * stake, f"{mission.amount} RP for each Intel", rule)
        case "reduce":
            gain(play, play.state.player(aim.name), "intel", -mission.amount, f"loses up to {mission.amount}", rule)
        case "rp-roll":
            die = roll_d10(play, player.name, f"Roll a d10: the RP stolen, plus {mission.amount}.", rule)
            gain(play, player, "rp", die + mission.amount, f"steals {die} + {mission.amount}", rule)
        case "tech":
            die = roll_d10(play, player.name, "Roll a d10 for the tech stolen.", rule)
            picks = sums.techs_picked(die)
            loot = f"choose {plural(picks, 'tech')}" if picks else f"take a random tech of category {die}"
            play.instruct(
                f"{player.name}: {loot} from {aim.name}. `adjust {fold(player.name)}.techs +TECH` can record it."
            )
        case "damage":
            _sabotage(play, aim.units)
        case "bribe" if aim.leader:
            _bribe(play, player, aim.leader)
        case "kill" if aim.leader:
            play.state.leaders.remove(aim.leader)
            play.state.dead.append(aim.name)
            play.instruct(f"{aim.leader.owner}: {aim.name} is dead. Discard the card.")
        case "levels":
            shift_level(play, aim.victims[0], aim.victims[1], -mission.amount)
        case "morale" if aim.colony:
            shift_morale(play, aim.colony, -mission.amount)
            unrest_check(play, play.state.player(aim.colony.owner), f"the rebellion incited on {aim.name}")


def _sabotage(play: Senate, hits: list[Unit]) -> None:
    points = Counter(unit.name for unit in hits)

    def armours(gaps: Gaps) -> list[tuple[Unit, int]]:
        return [(unit, gaps.of_unit(unit, "armour")) for unit in play.state.units if unit.name in points]

    for unit, armour in worked_out(play, armours):
        damage(play, unit, points[unit.name], armour)


def _bribe(play: Senate, player: Player, leader: Leader) -> None:
    die = roll_d10(play, player.name, f"Roll a d10 for {leader.name}'s price.", "spy-bribe")
    working = sums.bribe_price(die, gap_value(play, leader.name, "hire"))
    price = int(working.amount)
    play.say(f"{leader.name} asks {price} CR ({working.label}).")
    if price > max(0, player.cr):
        play.say(f"{player.name} has only {player.cr} CR, so {leader.name} stays with {leader.owner}.")
        return
    offer = Confirm(player.name, f"Pay {price} CR for {leader.name}?", "spy-bribe", gives_way=False, topic="pay")
    if play.ask(offer):
        pay(play, player, "cr", price, f"bribes {leader.name}", "spy-bribe")
        play.instruct(f"{leader.owner}: hand {leader.name} to {player.name}.")
        leader.owner, leader.at = player.name, None
