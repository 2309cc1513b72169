"""Action chits: laying them face down, calling each action out, and flipping them."""

from collections.abc import Iterator

from referee.engine.questions import Confirm
from referee.engine.sealing import Sealed, break_seal, collected
from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.galactic_senate.actions import actor, by_anyone, require_no_battle, require_phase
from referee.games.galactic_senate.economy import production, research
from referee.games.galactic_senate.inputs.gap_questions import worked_out
from referee.games.galactic_senate.inputs.offers import At, names_of
from referee.games.galactic_senate.model.reference_sheet import TRANSPORT
from referee.games.galactic_senate.model.state import (
    ACTIONS,
    AT_ONCE,
    CHITS,
    CHITS_A_ROUND,
    WILD,
    Action,
    Player,
    Senate,
    State,
)
from referee.language.slots import ListOf, Misfit, Name, Offer, Slot

verbs = Verbs(needs="chits")
ACTION_VERBS = {
    "production": ("build", "repair", "reserve", "scrap", "halve"),
    "diplomacy": ("treaty", "break", "war", "peace", "sell", "give", "spy"),
    "research": ("research", "miniaturize"),
    "movement": (
        "move",
        "colonize",
        "outpost",
        "fight",
        "bombard",
        "invade",
        "capture",
        "transfer",
        "embark",
        "land",
        "post",
        "link",
    ),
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
    if state.is_brisk:
        _open_for_all(play, [state.player(name) for name in names])
        return
    play.say(f"{state.phase.capitalize()} is called: {joined(names) or 'nobody'} chose it.")
    if names:
        text, free = f"Flip your {state.phase} chit now?", "The chits may be flipped in any order."
        if play.ask(Confirm(names[0], text, "sealed", topic="flip", on_no=free)):
            _flip(play, state.player(names[0]), wild=False)


def _open_for_all(play: Senate, players: list[Player]) -> None:
    state = play.state
    if players:
        _ask_for_figures(play, players)
        order = "" if len(players) == 1 else " at the same time" if state.phase in AT_ONCE else " in turn"
        play.say(f"{state.phase.capitalize()} is called: {joined(names_of(players))} may {_choices(state)}{order}.")
    elif not any(state.phase in player.laid for player in state.playing):
        play.say(f"{state.phase.capitalize()} is called: nobody chose it.")
    for player in players:
        _open(play, player, state.phase)
    if players:
        play.working.clear()  # it would be the last player's alone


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
    called_back = " `flip wild for ACTION` brings back one that has just gone by." if state.this_round.gone_by else ""
    text = f"Chits are flipped in the action phases, and this is {state.phase}.{called_back}"
    play.insist(state.phase in ACTIONS, "turn", text)
    require_no_battle(play)
    chit = WILD if wild else state.phase
    play.require(chit not in player.chits, "chits", f"{player.name}'s {chit} chit is already face up.")
    play.require(
        len(player.chits) < CHITS_A_ROUND, "chits", f"{player.name} has flipped {CHITS_A_ROUND} chits this round."
    )
    closing = [it for it in state.open_actions if it.player == player.name or not state.is_brisk]
    require_closable(play, closing)
    if player.laid and wild:
        break_seal(play, player.name)
    play.require(not player.laid or chit in player.laid, "chits", f"{player.name} sealed no {chit} chit this round.")
    _ask_for_figures(play, [player])
    close_actions(play, closing)
    play.say(f"{player.name} flips {'the wild chit for ' if wild else ''}{state.phase}, and may {_choices(state)}.")
    _open(play, player, chit)
    state.actions.sort(key=lambda it: (not it.begun, it.player != player.name))  # next, after any that is under way


def _choices(state: State) -> str:
    return joined((f"`{verb}`" for verb in verbs_of_use(state)), "or")


def verbs_of_use(state: State) -> list[str]:
    """The verbs of this phase's action, less those for which the board has no pieces yet."""
    has_transports = any(unit.type == TRANSPORT for unit in state.units)
    return [verb for verb in ACTION_VERBS[state.phase] if has_transports or verb not in ("embark", "land", "invade")]


def _ask_for_figures(play: Senate, players: list[Player]) -> None:
    if play.state.phase == "production":
        worked_out(play, lambda gaps: [production.lp_to_spend(gaps, player) for player in players])


def _open(play: Senate, player: Player, chit: str) -> None:
    state = play.state
    player.chits.append(chit)
    if state.is_brisk:
        state.actions.append(action := Action(player.name, state.phase))
        state.this_round.done = [name for name in state.this_round.done if name != player.name]
    else:
        state.action = action = Action(player.name)
    if state.phase == "production":
        production.begin(play, player, action)
    elif state.phase == "research":
        research.begin(play, player, action)
    elif state.phase == "empire":
        play.instruct(
            f"{player.name}: turn over two leader cards." if state.is_brisk else "Turn over two leader cards."
        )


def require_closable(play: Senate, actions: list[Action]) -> None:
    for action in actions if play.state.phase == "production" else ():
        production.require_covered(play, play.state.player(action.player))


def close_actions(play: Senate, actions: list[Action]) -> None:
    state = play.state
    for action in actions:
        if state.phase == "production":
            production.close(play, state.player(action.player))
        elif state.phase == "research":
            research.close(play, state.player(action.player))
        state.drop_action(action)
    state.battle = None
