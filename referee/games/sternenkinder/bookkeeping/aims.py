"""The war objectives that have a name: those of a casus belli, and whether each is met."""

from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.model.records import Aim, War
from referee.games.sternenkinder.model.state import Player, State, Stern

OF_A_CASUS = ("free", "retake", "expel")


def grievances(state: State, victim: Player, offender: Player) -> list[Aim]:
    """What a casus belli may be about, as the map stands."""
    found = [Aim("free", label) for label, it in state.planets(victim).items() if it.blockade == offender.name]
    found += [Aim("retake", label) for label, it in state.planets(offender).items() if it.founder == victim.name]
    for name in offender.named("r") if offender.name in victim.wronged_by else ():
        system = state.at(label := offender.pieces[name].at)
        if system.owner == victim.name or system.networks.get(offender.name):
            found.append(Aim("expel", name, label))
    return found


def holds(state: State, war: War, aim: Aim) -> bool:
    """Of any but a victory."""
    if aim.kind == "expel":
        return aim.target not in state.player(war.defender).pieces_at(aim.at)
    system = state.at(aim.target)
    if aim.kind == "free":
        return system.blockade not in war.enemies_of(war.attacker)
    taken, destroyed = system.owner == war.attacker, not system.owner
    return {"conquer": taken, "destroy": destroyed, "retake": taken or destroyed}[aim.kind]


def score_aims(play: Stern, war: War) -> None:
    """Once met, an objective stays so. Only a defeat takes a victory back."""
    victories = war.victories
    for aim in war.aims:
        met = victories > 0 if aim.kind == "win" else aim.met or holds(play.state, war, aim)
        victories -= aim.kind == "win"
        if met != aim.met:
            aim.met, war.met = met, max(0, war.met + (1 if met else -1))
            count = f"{war.met} of {war.objectives}"
            play.say(f"{war.attacker}'s war objective `{aim}` is {'met' if met else 'open again'}: {count}.")
            if met:
                play.state.player(war.attacker).scored.append(war.defender)


def give_way(play: Stern, war: War) -> None:
    """A bankrupt defender undoes what caused the war."""
    state = play.state
    for aim in (aim for aim in war.aims if aim.kind in OF_A_CASUS and not aim.met):
        if aim.kind == "expel":
            play.instruct(f"{war.defender} moves {aim.target} out of {aim.at}.")
            aim.met, war.met = True, war.met + 1
        elif aim.kind == "free":
            state.chart(aim.target).blockade = None
            play.instruct(f"{war.defender} lifts the blockade of {aim.target}.")
        elif state.at(aim.target).owner == war.defender:
            play.instruct(f"{war.defender} hands {aim.target} back.")
            hand_over(play, aim.target, state.player(war.attacker))


def hand_over(play: Stern, label: str, taker: Player) -> None:
    """In peace, so it counts as no conquest. A homeworld stays its founder's."""
    planet = play.state.systems[label]
    with scoring(play):
        planet.owner = taker.name
        planet.founder = planet.founder if planet.kind == "homeworld" else taker.name
        planet.blockade = None if planet.blockade == taker.name else planet.blockade
