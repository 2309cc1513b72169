"""Moving cards between the deck, the discard pile, hands, VP piles and tableaus."""

from collections import Counter

from msgspec import Struct

from referee.english import plural
from referee.games.galactic_tableau.state import Built, Galaxy, Player


class Event(Struct, frozen=True):
    """Something that can trigger a function: the player does `kind` (slip, build, gain, lose, research or end)."""

    kind: str
    player: Player
    built: Built | None = None


def doubt_discarded(play: Galaxy, cards: list[str], place: str) -> None:
    """Warns of cards that can't be in that place, as the box's other copies are built or lie in the discard pile.

    The table is right, so the pile is no longer taken to hold them.
    """
    state = play.state
    accounted = Counter([*cards, *state.in_tableaus, *state.face_up])
    for name in dict.fromkeys(cards):
        if (excess := min(accounted[name] - state.box[name].copies, state.face_up.count(name))) > 0:
            play.warn(
                f"{name} can't have been in {place}: it was sold to the discard pile, which has not been shuffled "
                f"since, and the box has {state.box[name].copies}. If the name was a slip, `undo` takes the line back."
            )
            state.face_up = list((Counter(state.face_up) - Counter({name: excess})).elements())


class Resolution:
    """One action or function being carried out. It gathers what the table must do, and the events that it raises."""

    def __init__(self, play: Galaxy) -> None:
        self.play, self.state = play, play.state
        self.events: list[Event] = []
        self._told: list[str] = []
        self._was_exhausted = self.state.exhausted

    def tell(self, sentence: str) -> None:
        self._told.append(f"{sentence}.")

    def announce(self, heading: str = "") -> None:
        if self._told:
            self.play.instruct(" ".join([heading, *self._told]).strip())
        if self.state.exhausted and not self._was_exhausted:
            self.play.warn("The deck and the discard pile have run out: the game ends after this turn.")

    def from_deck(self, wanted: int) -> int:
        """How many of the wanted cards the deck can give, after a reshuffle if it is short. The caller places them."""
        state = self.state
        if wanted > state.deck and state.discard:
            when = f"After the deck's last {plural(state.deck, 'card')}" if state.deck else "The deck is empty"
            self.tell(f"{when}: shuffle the discard pile ({state.discard}) into a new deck")
            state.discard, state.face_up = 0, []
        state.exhausted |= wanted > state.deck
        return min(wanted, state.deck)

    def change_hand(self, player: Player, by: int) -> str:
        """Returns the change in words."""
        before, player.hand = player.hand, player.hand + by
        if by < 0:
            self.events.append(Event("lose", player))
        return f"(hand {before} → {player.hand})"

    def change_vp(self, player: Player, by: int) -> str:
        """Returns the change in words, unless VP piles are hidden."""
        before, player.vp = player.vp, player.vp + by
        return "" if self.state.vp_hidden else f" (VP pile {before} → {player.vp})"

    def change_budget(self, by: int) -> None:
        turn = self.state.turn
        before, turn.budget = turn.budget, max(0, turn.budget + by)
        if turn.budget != before:
            self.tell(f"Budget {before}$ → {turn.budget}$")

    def draw(self, player: Player, wanted: int) -> None:
        count = self.from_deck(wanted)
        if count:
            only = "only " if count < wanted else ""
            self.tell(f"{player.name} draws {only}{count} {self.change_hand(player, count)}")
        else:
            self.tell(f"{player.name} finds nothing to draw")

    def reveal(self, player: Player, wanted: int, keep: int, kept_as: str = "", verb: str = "reveals") -> int:
        """The player keeps some of the deck's top cards. Returns how many others are discarded."""
        count = self.from_deck(wanted)
        if not count:
            self.tell(f"{player.name} finds no card in the deck")
            return 0
        kept = min(keep, count)
        keeps = f"{kept_as or kept} {self.change_hand(player, kept)}" if kept else "none"
        self.state.discard += count - kept
        self.tell(f"{player.name} {verb} {plural(count, 'card')}, keeps {keeps} and discards {count - kept}")
        return count - kept

    def discard(self, player: Player, wanted: int) -> int:
        count = min(wanted, player.hand)
        if count:
            self.state.discard += count
            self.tell(f"{player.name} discards {count} {self.change_hand(player, -count)}")
        elif wanted:
            self.tell(f"{player.name} has no card to discard")
        return count

    def give(self, giver: Player, taker: Player, wanted: int) -> None:
        if count := min(wanted, giver.hand):
            given = f"{plural(count, 'card')} {self.change_hand(giver, -count)}"
            self.tell(f"{giver.name} gives {given} to {taker.name} {self.change_hand(taker, count)}")
        else:
            self.tell(f"{giver.name} has no card to give")

    def gain_vp(self, player: Player, wanted: int, *, triggers: bool = True) -> None:
        count = self.from_deck(wanted)
        if count:
            self.tell(f"{player.name} gains {count} VP from the deck{self.change_vp(player, count)}")
        if count < wanted:
            player.tally += wanted - count
            self.tell(f"The referee tallies {wanted - count} VP for {player.name}, as no card is left")
        if wanted and triggers:
            self.events.append(Event("gain", player))

    def lose_vp(self, player: Player, wanted: int, verb: str = "loses") -> None:
        if count := min(wanted, player.vp):
            self.state.discard += count
            self.tell(f"{player.name} {verb} {count} VP to the discard pile{self.change_vp(player, -count)}")
        else:
            self.tell(f"{player.name} has no VP card to lose")

    def slip(self, player: Player, built: Built, called: str) -> None:
        built.slipped = True
        self.events.append(Event("slip", player, built))
        self.tell(f"Slip {called}")

    def return_to_hand(self, player: Player, built: Built, called: str) -> None:
        if not player.owns(built):  # another step has returned it
            return
        player.tableau = [it for it in player.tableau if it is not built]
        cargo = f" and the {plural(built.holds, 'card')} on it" if built.holds else ""
        self.tell(f"{player.name} takes back {called}{cargo} {self.change_hand(player, 1 + built.holds)}")
