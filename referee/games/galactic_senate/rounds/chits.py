"""Action chits: laying them face down, calling each action out, and flipping them."""

from collections.abc import Iterator

from referee.engine.questions import Confirm
from referee.engine.sealing import Sealed, break_seal, collected
from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.galactic_senate.actions import actor, by_anyone, require_no_battle, require_phase
from referee.games.galactic_senate.economy import production, research
from referee.games.galactic_senate.inputs.gaps import worked_out
from referee.games.galactic_senate.inputs.offers import At
from referee.games.galactic_senate.model.state import ACTIONS, CHITS, CHITS_A_ROUND, WILD, Action, Player, Senate, State
from referee.language.slots import ListOf, Misfit, Name, Offer, Slot

verbs = Verbs(needs="chits")
ACTION_VERBS = {
    "production": ("build", "repair", "reserve", "scrap", "halve"),
    "diplomacy": ("treaty", "break", "war", "peace", "sell", "give", "spy"),
    "research": ("research",),
    "movement": ("move", "colonize", "outpost", "fight", "bombard", "capture", "transfer", "post", "link"),
    "empire": ("hire", "activate", "fire", "post", "upgrade", "strip", "morale", "capital", "colonize"),
}


class _Chits(Slot[list[str], State]):
    """`production, move, wild`, or `p m w`."""

    _CHIT = Name[State]("chit", CHITS)

    def read(self, text: str, state: State) -> list[str]:
        if not (words := text.replace(",", " ").split()):
            raise Misfit("Name a chit.")
        return [self._CHIT.read(word, state) for word in words]

    def options(self, at: At) -> list[Offer]:
        chit = self._CHIT.offering(lambda at: [it for it in CHITS if it not in at.items])
        return [ListOf(chit, counts=False, parted_by=" ")]


@verbs.add(
    "seal chits",
    "each player types their action chits unseen",
    sent_by=Sender.TABLE,
    example="seal chits",
    candidates=lambda _: ["seal chits"],
)
def seal_chits(play: Senate) -> None:
    require_phase(play, "Choosing actions", "events")
    players = play.state.playing
    play.require(not all(it.laid for it in players), "chits", "This round's chits are already sealed.")

    def check(chits: list[str]) -> None:
        text = f"Choose at most {CHITS_A_ROUND} chits, all different. The wild chit can repeat an action."
        play.insist(len({*chits}) == len(chits) <= CHITS_A_ROUND, "chits", text)

    text, form = f"Which {CHITS_A_ROUND} of {joined(CHITS)}?", "First letters will do, as in `p m w`"
    questions = [
        Sealed(it.name, text, "sealed", _Chits(), form=form, options=CHITS, samples=True, check=check) for it in players
    ]
    for name, chits in collected(play, questions).items():
        play.state.player(name).laid = chits
    play.say("All chits are sealed. Each action is called out as its phase begins.")


def call_out(play: Senate) -> None:
    """As an action phase begins, its sealed chits are revealed together. The question stops an `end to`."""
    state = play.state
    if not any(player.laid for player in state.playing):
        return
    break_seal(play)
    names = state.still_to_flip
    play.say(f"{state.phase.capitalize()} is called: {joined(names) or 'nobody'} chose it.")
    if names:
        text, free = f"Flip your {state.phase} chit now?", "The chits may be flipped in any order."
        if play.ask(Confirm(names[0], text, "sealed", topic="flip", on_no=free)):
            _flip(play, state.player(names[0]), wild=False)


def require_all_flipped(play: Senate) -> None:
    names = play.state.still_to_flip
    text = f"Sealed {play.state.phase} chits are still face down: {joined(f'`{name}: flip`' for name in names)}."
    play.require(not names, "sealed", text)


def _flips(state: State) -> Iterator[str]:
    return by_anyone(state, lambda _: ("flip", "flip wild") if state.phase in ACTIONS else ())


@verbs.add("flip [wild]", "reveals a chit, and opens that action", example="flip", candidates=_flips)
def flip(play: Senate, wild: bool = False) -> None:
    _flip(play, actor(play), wild)


def _flip(play: Senate, player: Player, wild: bool) -> None:
    state = play.state
    play.insist(state.phase in ACTIONS, "turn", f"Chits are flipped in the action phases, and this is {state.phase}.")
    require_no_battle(play)
    chit = WILD if wild else state.phase
    play.require(chit not in player.chits, "chits", f"{player.name}'s {chit} chit is already face up.")
    play.require(
        len(player.chits) < CHITS_A_ROUND, "chits", f"{player.name} has flipped {CHITS_A_ROUND} chits this round."
    )
    require_closable(play)
    if player.laid and wild:
        break_seal(play, player.name)
    play.require(not player.laid or chit in player.laid, "chits", f"{player.name} sealed no {chit} chit this round.")
    if state.phase == "production":
        worked_out(play, lambda gaps: production.lp_to_spend(gaps, player))
    close_action(play)
    player.chits.append(chit)
    state.action = action = Action(player.name)
    choices = joined((f"`{verb}`" for verb in ACTION_VERBS[state.phase]), "or")
    play.say(f"{player.name} flips {'the wild chit for ' if wild else ''}{state.phase}, and may {choices}.")
    if state.phase == "production":
        production.begin(play, player, action)
    elif state.phase == "research":
        research.begin(play, player, action)
    elif state.phase == "empire":
        play.instruct("Turn over two leader cards.")


def require_closable(play: Senate) -> None:
    if play.state.action and play.state.phase == "production":
        production.require_covered(play, play.state.player(play.state.action.player))


def close_action(play: Senate) -> None:
    state = play.state
    if state.action and state.phase == "production":
        production.close(play, state.player(state.action.player))
    elif state.action and state.phase == "research":
        research.close(play, state.player(state.action.player))
    state.action = state.battle = None
