"""The ways in which ordinary commands can bring about exactly the facts of one action."""

from collections.abc import Hashable, Iterable, Iterator, Sequence

from msgspec import Struct

from referee.engine.position import Position
from referee.errors import Invalid, Refused
from referee.games.star_realms.happenings import Happening, What
from referee.games.star_realms.importing import proposals
from referee.games.star_realms.importing.accounts import AMOUNTS, Account, in_words
from referee.games.star_realms.importing.actions import Action, Doing, Fact, Place
from referee.games.star_realms.importing.totals import RULES
from referee.games.star_realms.state import State
from referee.language.commands import Command

PATIENCE = 5000  # commands tried without getting further
MOST_COMMANDS = 60  # for one action
_RULES = RULES | {What.DRAWN: "card-draws", What.SHUFFLED: "shuffling", What.OWED: "forced-discards"}


class Progress:
    """How far any attempt has come, and the best account of why it got no further."""

    def __init__(self) -> None:
        self.failure: Refused | None = None
        self._rank, self._reached, self._tried = (0, 0, 0), 0, 0

    def reach(self, line: int) -> None:
        if line > self._reached:
            self._reached, self._tried = line, 0

    def try_once_more(self) -> None:
        self._tried += 1
        if self._tried > PATIENCE and self.failure:
            raise self.failure

    def fail(self, rank: tuple[int, int, int], place: Place, rule: str, ours: str) -> None:
        if self.failure is None or rank > self._rank:
            self._rank, self.failure = rank, place.disagreement(rule, ours)


class Way(Struct, frozen=True):
    """The commands so far, where they lead, what is left to explain, and how many of the leads are done."""

    position: Position[State]
    account: Account
    lines: tuple[str, ...] = ()
    leads_done: int = 0


def gist(state: State) -> Hashable:
    """Alike for states that differ only in the order of things."""
    turn = state.turn
    piles = ((it.certain, it.shuffled, it.discard, list(map(repr, it.in_play)), it.reserved) for it in state.players)
    return (
        *(tuple(sorted(pile)) for own in piles for pile in own),
        *((it.authority, it.owes, it.drawn, *it.top, len(it.events), it.face_down) for it in state.players),
        (turn.trade, turn.combat, turn.topdecks, *sorted(turn.played), repr(turn.tally)),
    )


class Explainer:
    """`later` are the actions from this one on. Only a `thorough` one tries the cards of `Play all` in every order."""

    def __init__(self, action: Action, later: Sequence[Action], progress: Progress, *, thorough: bool) -> None:
        self.action, self.later, self.progress, self.thorough = action, later, progress, thorough
        self._seen: set[Hashable] = set()

    def ways(self, position: Position[State]) -> Iterator[Way]:
        return self._onward(Way(position, Account(self.action.facts)))

    def _onward(self, way: Way) -> Iterator[Way]:
        state, account, leads = way.position.state, way.account, self.action.leads
        key = (gist(state), tuple(account.left), way.leads_done)
        if key in self._seen or len(way.lines) > MOST_COMMANDS:
            return
        self._seen.add(key)
        if way.leads_done < len(leads):
            lead = leads[way.leads_done]
            for line in proposals.for_the_lead(state, lead, account, self.later):
                for after in self._sent(way, line, lead.place) if line else [way]:
                    yield from self._onward(Way(after.position, after.account, after.lines, way.leads_done + 1))
        elif not account.owed:
            yield way
        else:
            self._unexplained(way)
        if way.position.question or state.winners:
            return
        if any(lead.doing is Doing.PLAY_ALL for lead in leads[: way.leads_done]):
            yield from self._played_together(way)
        if state.active.events and not state.active.owes:
            yield from self._each_onward(self._sent(way, f"use {state.active.events[0]}"))
        for line in proposals.besides_the_lead(state, account) if account.owed else ():
            named = (it.place for it in account.owed if it.card and it.card in line and not line.startswith("use "))
            sent = self._sent(way, line, next(named, None))
            yield from self._each_onward(it for it in sent if it.account.left != account.left)

    def _each_onward(self, ways: Iterable[Way]) -> Iterator[Way]:
        for way in ways:
            yield from self._onward(way)

    def _played_together(self, way: Way) -> Iterator[Way]:
        named, silent = proposals.played_together(way.position.state, way.account)
        if not self.thorough and (at_once := proposals.all_at_once(way.position.state, way.account, named)):
            played = [it for it in self._sent(way, at_once) if not it.account.owed]
            yield from self._each_onward(played)
            if played:
                return
        for name in named:
            place = next(fact.place for fact in way.account.owed if fact.card == name)
            played = list(self._sent(way, f"play {name}", place))
            yield from self._each_onward(played)
            if played and not self.thorough:
                return
        for name in silent:
            yield from self._each_onward(self._sent(way, f"play {name}"))

    def _sent(self, way: Way, line: str, place: Place | None = None) -> Iterator[Way]:
        """The command with each chain of answers that the facts allow. Only with a `place` is a failure a finding."""
        self.progress.try_once_more()
        speaker, _, rest = line.rpartition(": ")
        verb, _, arguments = rest.partition(" ")
        try:
            position = way.position.after(Command(verb, arguments, speaker or None))
        except (Refused, Invalid) as error:
            is_an_answer = way.position.question is not None
            rule = error.rule if isinstance(error, Refused) else "components"
            self._fail(
                way.account, 1 if is_an_answer or not place else 2, place or self._first_owed(way), rule, str(error)
            )
            return
        account, unstated = way.account.after(position.run.happened)
        if unstated and not self.action.cut_short:
            if place:
                self._differs(account, unstated[0], place)
            return
        after = Way(position, account, (*way.lines, line), way.leads_done)
        if not position.question or (self.action.cut_short and not account.owed):
            yield after
            return
        if not position.question.optional:
            text = f"The log has no answer to this: {position.question.text}"
            self._fail(account, -1, place or self.action.place, position.question.rule, text)
        for answer in proposals.answers(position, account):
            yield from self._sent(after, answer, place)

    def _first_owed(self, way: Way) -> Place:
        return next((fact.place for fact in way.account.owed), self.action.place)

    def _fail(self, account: Account, weight: int, place: Place, rule: str, ours: str) -> None:
        if not self.action.is_joined:
            self.progress.fail((self.action.place.number, -len(account.owed), weight), place, rule, ours)

    def _differs(self, account: Account, ours: Happening, place: Place) -> None:
        """Blames the line that states such a thing otherwise, if there is one."""
        kinds = (What.DRAWN, What.SHUFFLED) if ours.what in (What.DRAWN, What.SHUFFLED) else (ours.what,)
        alike = (it for it in account.facts if it.what in kinds and (it in account.owed or not it.amount))
        if fact := min(alike, key=lambda it: (not it.amount, it.card != ours.card), default=None):
            self._fail(account, 3, fact.place, ours.rule, f"Our figure is {in_words(ours)}{_total(fact, ours.amount)}.")
        else:
            self._fail(account, 3, place, ours.rule, f"Our figure is {in_words(ours)}, which the log lacks.")

    def _unexplained(self, way: Way) -> None:
        fact, box = way.account.owed[0], way.position.state.box
        rule = box[fact.card].rule if fact.card in box else _RULES.get(fact.what, "main-phase")
        ours = abs(fact.amount) - way.account.left[way.account.facts.index(fact)]
        if fact.what in (*AMOUNTS, What.DRAWN, What.SHUFFLED):
            ours = ours if fact.amount > 0 else -ours
            why = f" No {fact.card} in hand or in play gives it." if fact.card else ""
            text = f"Our figure for {fact.what.value} here is {ours}, not {fact.amount}{_total(fact, ours)}.{why}"
        else:
            text = f"Nothing lets {fact.card} be {fact.what.value} here."
        self._fail(way.account, 0, fact.place, rule, text)


def _total(fact: Fact, ours: int) -> str:
    return "" if fact.total is None else f", for a total of {fact.total - fact.amount + ours}"
