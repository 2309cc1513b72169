"""Intel actions. The table rolls for success and reports it; the referee does what follows."""

from collections.abc import Iterator
from itertools import combinations

from msgspec import Struct

from referee.engine.verbs import Verbs
from referee.errors import Invalid, Refused
from referee.games.galactic_senate.actions import gain, in_action, open_action, require_another
from referee.games.galactic_senate.board.galaxy import require_contact
from referee.games.galactic_senate.diplomacy.intel_effects import succeed, suffer_repercussions
from referee.games.galactic_senate.diplomacy.intel_targets import Target, TargetText, defenders, is_at_home, take_aim
from referee.games.galactic_senate.inputs.gap_questions import gap_value
from referee.games.galactic_senate.inputs.gaps import defined
from referee.games.galactic_senate.inputs.naming import WrongKind
from referee.games.galactic_senate.inputs.offers import At
from referee.games.galactic_senate.inputs.questions import OpenChoice
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.reference_sheet import INTEL_ACTIONS, SHEET, Mission
from referee.games.galactic_senate.model.state import Action, Player, Senate, State
from referee.language.signature import Parts
from referee.language.slots import Name, Number, Offer, Slot

verbs = Verbs(needs="map")
INTEL_ACTION = Name("intel action", INTEL_ACTIONS, aliases={"assassinate": "subdue"})
_SAMPLE_OUTCOMES = ("success", "fail", "fail 1", "fail 2", "fail card")


class Outcome(Struct, frozen=True):
    success: bool
    defence: int = 0
    card: bool = False
    caught: bool = False


class _Outcome(Slot[Outcome, State]):
    _WORD = Name("outcome", ("success", "fail", "card", "caught"), aliases={"failure": "fail", "failed": "fail"})

    def read(self, text: str, state: State) -> Outcome:
        typed = text.replace(",", " ").split()
        words = ["N" if word.isdigit() else self._WORD.read(word, state) for word in typed]
        caught = words[-1:] == ["caught"]
        match words[: len(words) - caught]:
            case ["success"]:
                return Outcome(True, caught=caught)
            case ["fail"] | ["fail", "card"]:
                return Outcome(False, card="card" in words, caught=caught)
            case ["fail", "N"]:
                return Outcome(False, Number().read(typed[1], state), caught=caught)
        raise Invalid("The outcome is `success`, `fail`, `fail N` or `fail card`, perhaps followed by `, caught`.")

    def options(self, at: At) -> list[Offer]:
        defence = Number[State]().offering(lambda _: ["card", Number(1)])
        return [Parts("success [, caught]"), Parts("fail [DEFENCE] [, caught]", defence=defence)]


def _stakes(at: At) -> list[Offer]:
    """Where neither the sheet nor the table has fixed the stake, any that the player holds."""
    action = at.given["action"]
    stakes = (row.intel or defined(at.state, action, "intel") for row in SHEET.spy if row.action == action)
    return [Number(1, at.state.player(at.player).intel) if stake is None else str(stake) for stake in stakes]


@in_action("diplomacy")
def _missions(state: State, name: str) -> Iterator[str]:
    others = [it.name for it in state.others(name)]
    targets = {
        "system": state.systems,
        "player": others,
        "units": [it.name for it in state.units if it.owner != name],
        "leader": [it.name for it in state.leaders],
        "pair": [", ".join(pair) for pair in combinations(others, 2)],
        "colony": [it.name for other in others for it in state.colonies_of(other)],
    }
    for row in SHEET.spy:
        stake = row.intel or int(defined(state, row.action, "intel") or 1)
        if stake <= state.player(name).intel:
            yield from (f"spy {row.action} {stake} {target}" for target in targets[row.target])


@verbs.add(
    "spy ACTION INTEL TARGET",
    "an intel action; `? intel` lists them",
    example="spy steal 1 Bob",
    candidates=_missions,
    action=INTEL_ACTION,
    intel=Number().offering(_stakes),
    target=TargetText(),
)
def spy(play: Senate, action: str, intel: int, target: str) -> None:
    player, turn = open_action(play, "Spying", "diplomacy")
    mission = sums.mission(action, intel)
    try:
        aim = take_aim(play, player, mission, target)
    except WrongKind as error:
        raise Refused(f"spy-{action}", str(error)) from None
    for victim in aim.victims:
        require_another(play, player, victim)
        require_contact(play, player.name, victim)
    free = max(0, player.intel - turn.staked)
    unused = " that has not worked in this action" if turn.staked else ""
    play.require(intel <= free, "intel-chits", f"{player.name} has {free} Intel{unused}, not {intel}.")
    if action == "subdue":
        stake = gap_value(play, "subdue", "intel")
        play.require(intel == stake, "spy-subdue", f"Subduing takes {stake} Intel, not {intel}.")
    if aim.colony:
        play.state.this_round.incited.append(aim.colony.name)
    _attempt(play, player, turn, mission, intel, aim)


def _attempt(play: Senate, player: Player, turn: Action, mission: Mission, stake: int, aim: Target) -> None:
    outcome = _ask_outcome(play, player, mission, stake, aim)
    if outcome is None:
        return
    defence = sums.intel_defence(outcome.defence, is_at_home(play.state, aim)).total
    lost = 0 if outcome.success else sums.intel_lost(stake, defence, outcome.card)
    turn.staked += stake - lost
    if lost:
        against = "a card" if outcome.card and not defence else f"defence {defence}"
        gain(play, player, "intel", -lost, f"fails against {against}", "intel-chits")
    else:
        play.say(f"{player.name} {'succeeds' if outcome.success else 'fails unopposed'}, and keeps the Intel.")
    if outcome.caught and mission.caught:
        suffer_repercussions(play, player, mission.caught, aim.victims)
    if outcome.success:
        succeed(play, player, mission, stake, aim)


def _ask_outcome(play: Senate, player: Player, mission: Mission, stake: int, aim: Target) -> Outcome | None:
    def check(outcome: Outcome) -> None:
        play.insist(mission.caught or not outcome.caught, "intel-procedure", "A passive action has no repercussions.")
        held = sum(play.state.player(name).intel for name in defenders(play.state, aim, player.name))
        play.require(outcome.defence <= held, "intel-chits", f"The defence holds {held} Intel, not {outcome.defence}.")

    def options() -> list[str]:
        return [*_SAMPLE_OUTCOMES, *(f"{outcome}, caught" for outcome in _SAMPLE_OUTCOMES)]

    home = f" (+{sums.HOME_DEFENCE} defence: a home system)" if is_at_home(play.state, aim) else ""
    text = f"Roll for {mission.action} with {stake} Intel on {aim.name}{home}. How does it go?"
    form = "`success`, `fail`, `fail N` (against N Intel) or `fail card`"
    if mission.caught:
        form += "; add `, caught` for repercussions"
    return play.ask(
        OpenChoice[Outcome](
            player.name, text, "gap-intel-roll", _Outcome(), options, check=check, form=form, topic="intel"
        )
    )
