"""From one turn to the next: the hand limit, the turn's end, the game's end, and recovery."""

from collections.abc import Iterator
from itertools import combinations, islice, takewhile

from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.english import joined, plural
from referee.games.galactic_tableau.naming import Copy, Mention, find_copies
from referee.games.galactic_tableau.offering import Offers
from referee.games.galactic_tableau.piles import Event, Resolution
from referee.games.galactic_tableau.scoring import build_vps, goal, score
from referee.games.galactic_tableau.state import HAND_LIMIT, RECOVERED, Built, Galaxy, State, Turn
from referee.games.galactic_tableau.triggers import follow_up, offers
from referee.language.cursor import Cursor
from referee.language.slots import ListOf

verbs = Verbs()
SLIPPED_CARD = Copy(lambda state: [built.name for built in state.active.slipped])
MOST_TRIOS_LISTED = 4


@verbs.add("end", "ends the turn, after a research or a build", candidates=lambda _: ["end"])
def end(play: Galaxy) -> None:
    player, turn = play.state.active, play.state.turn
    play.require_turn(player.name)
    play.require(turn.acted or turn.built, "main-phase", f"{player.name} must first `research` or `build`.")
    lost = [f"{turn.budget}$ of budget"] if turn.budget else []
    lost += [plural(turn.extra_builds, "extra build")] if turn.extra_builds else []
    losing = f", losing {joined(lost)}" if lost else ""
    play.say(f"{player.name}'s turn ends{losing}.")
    enter_end_phase(play)


def enter_end_phase(play: Galaxy) -> None:
    """The hand limit, and then the triggers."""
    player, turn = play.state.active, play.state.turn
    now = Resolution(play)
    now.discard(player, max(0, player.hand - HAND_LIMIT))
    now.announce("Hand limit:")
    turn.phase, turn.budget, turn.extra_builds = "end", 0, 0
    follow_up(play, [Event("end", player)])


def carry_on(play: Galaxy) -> None:
    """Asks about the offers, and once none is left, leads an ended turn on to the next main phase."""
    state = play.state
    while not state.over:
        if offers(state):
            play.ask(Offers(state))
        elif state.turn.phase == "end":
            _pass_the_turn(play)
        elif state.turn.phase == "recover":
            _recover(play)
        else:
            return


def _pass_the_turn(play: Galaxy) -> None:
    state, player = play.state, play.state.active
    others = [other.name for other in state.rivals(player.name)]
    if state.complete is None and player in state.playing and len(player.tableau) >= goal(state, player).total:
        state.complete = player.name
        last = "" if state.exhausted else f" One more turn for {joined(others)}."
        play.warn(f"{player.name} is Complete, with {plural(len(player.tableau), 'card')}.{last}")
    following, seats = state.next_after(player.name), state.others(player.name)
    reached = [other.name for other in takewhile(lambda it: it is not following, seats)] + [following.name]
    if state.exhausted or state.complete in reached:
        end_the_game(play)
    else:
        state.turn = Turn(following.name, "recover")
        if state.closes_the_round(player.name):
            state.round += 1


def end_the_game(play: Galaxy) -> None:
    play.state.turn.phase = "over"
    play.say("The game is over. `why PLAYER.score` gives a score card by card.")
    for player in play.state.players:
        tallied = f" + {player.tally} tallied" if player.tally else ""
        parts = f"{build_vps(play.state.box, player.cards).total} Build VPs + {player.vp} in the VP pile{tallied}"
        play.say(f"{player.name}: {parts} = {score(play.state, player).total}")


def _recover(play: Galaxy) -> None:
    player = play.state.active
    mentions = play.ask(_Recovery(play))
    if mentions is None and len(player.slipped) <= RECOVERED:
        cards = player.slipped
    else:
        cards = _recovered(play, mentions or [])
    if cards:
        play.instruct(f"{player.name} unslips {joined(player.label(built) for built in cards)}.")
    for built in cards:
        built.slipped = False
    play.state.turn.phase = "main"


def _recovered(play: Galaxy, mentions: list[Mention]) -> list[Built]:
    cards = find_copies(play, play.state.active, mentions, lambda built: built.slipped)
    play.require(len(cards) <= RECOVERED, "recover", f"At most {RECOVERED} cards recover, not {len(cards)}.")
    for built in cards:
        play.require(built.slipped, "recover", f"{play.state.active.label(built)} is not slipped.")
    return cards


class _Recovery(Choice[list[Mention]]):
    """Open only while more cards are slipped than can recover."""

    def __init__(self, play: Galaxy) -> None:
        self.state, self.player = play.state, play.state.active
        super().__init__(
            self.player.name,
            lambda: f"Unslip up to {RECOVERED} of {joined(self._labels())}.",
            "recover",
            ListOf(SLIPPED_CARD.offering(self._unnamed), may_be_empty=True),
            self._sample,
            check=lambda mentions: _recovered(play, mentions),
        )

    def _labels(self) -> list[str]:
        """Cards that gain by standing upright come first."""
        functions = {it.name: self.state.card(it).voluntary for it in self.player.slipped}
        paying = {name for name, function in functions.items() if function and function.pay}
        cards = sorted(self.player.slipped, key=lambda it: it.name not in paying)
        return [self.player.label(built) for built in cards]

    def _unnamed(self, at: Cursor[State]) -> list[str]:
        labels = self._labels() if len(at.items) < RECOVERED else []
        return [label for label in labels if SLIPPED_CARD.read(label, at.state) not in at.items]

    def _sample(self) -> Iterator[str]:
        yield from map(", ".join, islice(combinations(self._labels(), RECOVERED), MOST_TRIOS_LISTED))
        yield from [*self._labels(), "none"]

    def is_open(self, play: Galaxy) -> bool:
        return len(self.player.slipped) > RECOVERED

    def hint(self, play: Galaxy) -> str:
        return "`choose CARD, CARD, CARD`, or `choose none`"
