"""The Rogue Galaxy's turn, which the solo player rolls for it one die at a time.

A die that shows a face in its pool is waiting for the player to decide on a reroll.
"""

from collections.abc import Iterator, Mapping
from typing import Any

from referee.engine.play import change
from referee.engine.questions import Roll
from referee.engine.verbs import parse
from referee.english import counted, plural
from referee.errors import Invalid
from referee.games.tiny_epic_galaxies import following
from referee.games.tiny_epic_galaxies.arguments import FACE, Dice
from referee.games.tiny_epic_galaxies.components import FACES, MOST_HELD, RESOURCES, UNKNOWN
from referee.games.tiny_epic_galaxies.dice import put_in_pool
from referee.games.tiny_epic_galaxies.resources import adjust
from referee.games.tiny_epic_galaxies.rogue_actions import use_die, why_unusable
from referee.games.tiny_epic_galaxies.scoring import announce_gain, is_decided
from referee.games.tiny_epic_galaxies.state import Galaxies, Lead, State
from referee.games.tiny_epic_galaxies.turn import open_to_late_follows, pass_the_turn
from referee.language.commands import Command
from referee.language.slots import Slot

EXTRA_DICE = 3


class RogueRoll(Roll[str]):
    """Takes every line of the Rogue's turn. Any but a reroll first lets a waiting die act."""

    verbs = ("dice", "roll", "reroll", "yes", "no", "follow", "end")

    def __init__(self, state: State) -> None:
        super().__init__(state.soloist.name, "", "rogue-turn", 1, FACES, Dice(FACE), gives_way=False)
        self.state, self.optional = state, bool(state.turn.shown)

    @property
    def text(self) -> str:
        turn = self.state.turn
        if turn.shown:
            return f"{turn.player}'s die shows {turn.shown[0]}. Pay 1 energy and 1 culture to have it rerolled?"
        if turn.pool:
            return f"Roll a die for {turn.player} ({len(turn.pool)} to go). What does it show?"
        return f"{turn.player} has no die left."

    def is_open(self, play: Galaxies) -> bool:
        return True

    def hear(self, play: Galaxies, command: Command) -> bool:
        """All is read and checked before a waiting die acts, since that may ask a question."""
        turn, verb = self.state.turn, command.verb
        if verb in ("reroll", "end") and command.arguments:
            raise Invalid(f"In {turn.player}'s turn, `{verb}` stands alone.")
        if verb in ("reroll", "yes", "no"):
            play.insist(turn.shown, "rogue-reroll", "No die is waiting: a reroll comes before the die is used.")
            (_use_waiting_dice if verb == "no" else _buy_a_reroll)(play)
        elif verb == "end":
            _end(play)
        elif verb == "follow":
            _follow(play, command)
        else:
            play.insist(UNKNOWN in turn.pool, "rogue-turn", f"{turn.player} has no die left to roll. `end` is next.")
            super().hear(play, command)
            faces, play.spare_dice = play.spare_dice, []
            _play_dice(play, faces)
        return True

    def answers(self, play: Galaxies) -> list[str]:
        return list(self._lines())

    def _lines(self) -> Iterator[str]:
        turn = self.state.turn
        if turn.shown and _can_pay(self.state):
            yield from ("reroll", "yes")
        yield "roll" if UNKNOWN in turn.pool else "end"
        if self.state.soloist.culture:
            yield from (line.removeprefix(f"{self.who}: ") for line in following.follows(self.state))

    def slots(self, play: Galaxies) -> Mapping[str, Slot[Any]]:
        """In the harder game, each die may be rolled twice."""
        most = self.state.turn.pool.count(UNKNOWN) * (2 if self.state.options.rogue_rerolls else 1)
        return {"dice": Dice(FACE.offering(lambda at: FACES if len(at.items) < most else ()), parted_by=" ")}

    def hint(self, play: Galaxies) -> str:
        turn = self.state.turn
        going_on = "the next die, like `dice m`" if UNKNOWN in turn.pool else "`end`"
        if turn.shown:
            return f"`reroll`. To let it act: {going_on}"
        return "`dice m`, several like `dice m d en`, or `roll`" if turn.pool else going_on


def _can_pay(state: State) -> bool:
    return all(map(state.soloist.held, RESOURCES))


def _buy_a_reroll(play: Galaxies) -> None:
    state, turn, player = play.state, play.state.turn, play.state.soloist
    holdings = f"{player.name} has {player.energy} and {player.culture}"
    play.require(_can_pay(state), "rogue-reroll", f"That costs 1 energy and 1 culture, and {holdings}.")
    for resource in RESOURCES:
        adjust(play, player, resource, -1)
    turn.pool.remove(turn.shown[0])
    turn.pool.append(UNKNOWN)


def _follow(play: Galaxies, command: Command) -> None:
    _, arguments = parse(following.verbs[:1], command.arguments, play.state)
    _use_waiting_dice(play)
    if not is_decided(play.state):
        with play.speaking(play.state.soloist.name, forced=command.forced):
            following.follow(play, **arguments)


def _play_dice(play: Galaxies, faces: list[str]) -> None:
    """Only the last can wait for a reroll."""
    turn = play.state.turn
    for index, face in enumerate(faces):
        _use_waiting_dice(play)
        if UNKNOWN not in turn.pool or is_decided(play.state):
            play.warn(f"Dice not needed: {counted(faces[index:])}.")
            return
        turn.leads = []
        turn.pool.remove(UNKNOWN)
        put_in_pool(turn, face)
        if why_unusable(play.state, face) or not _can_pay(play.state):
            _use_waiting_dice(play)


def _use_waiting_dice(play: Galaxies) -> None:
    state, turn = play.state, play.state.turn
    while turn.shown:
        face = turn.shown[0]
        turn.pool.remove(face)
        unusable = why_unusable(state, face)
        turn.retried = bool(unusable) and state.options.rogue_rerolls and not turn.retried
        if unusable:
            play.say(f"{turn.player} {'rerolls' if turn.retried else 'drops'} {face}: {unusable}.")
            turn.pool += [UNKNOWN] if turn.retried else []
        else:
            play.report(turn.player, f"uses {face}")
            turn.activated.append(face)
            use_die(play, face)
            turn.leads = [] if turn.extra else [Lead(turn.player, face)]


def _end(play: Galaxies) -> None:
    """Where it earns extra dice, the turn takes a second `end`."""
    state, turn, rogue = play.state, play.state.turn, play.state.rogue
    left = plural(turn.pool.count(UNKNOWN), "more die", "more dice")
    play.require(UNKNOWN not in turn.pool, "rogue-turn", f"{rogue.name} must first play {left}.")
    _use_waiting_dice(play)
    if is_decided(state):
        return
    if turn.extra:
        adjust(play, rogue, "culture", -rogue.culture)
    elif rogue.energy == MOST_HELD:
        _rise(play)
    if is_decided(state):
        return
    if rogue.culture == MOST_HELD:
        turn.extra, turn.leads, turn.pool = True, [], [UNKNOWN] * EXTRA_DICE
        play.say(f"With {MOST_HELD} culture, {rogue.name} plays {EXTRA_DICE} extra dice, which can't be followed.")
        return
    play.say(f"{rogue.name}'s turn ends.")
    pass_the_turn(play)
    open_to_late_follows(state, turn)


def _rise(play: Galaxies) -> None:
    state, rogue = play.state, play.state.rogue
    adjust(play, rogue, "energy", -rogue.energy)
    if rogue.level >= len(state.rogue_chart):
        state.skull = True
        play.say(f"{rogue.name}'s level marker reaches the skull, so {state.soloist.name} loses (rule solo-ending).")
        return
    before = state.chart(rogue)
    rogue.level += 1
    play.report(rogue.name, change("level", rogue.level - 1, rogue.level))
    announce_gain(play, rogue, state.chart(rogue).vp - before.vp)
