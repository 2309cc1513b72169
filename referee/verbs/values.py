"""The verbs about single values: `get`, `peek` and `why`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from referee.blocks import Grid, Line
from referee.engine.paths import Found, every_path, find, plain
from referee.engine.position import Position, read_state
from referee.engine.seats import insist_own
from referee.engine.sums import Sum, working
from referee.engine.verbs import Verbs
from referee.engine.visibility import EVERYONE
from referee.english import shown
from referee.errors import Invalid
from referee.interpreter.draft import Draft
from referee.interpreter.path_text import PathText
from referee.language.slots import Name
from referee.reply import Term
from referee.storage.log import LogEntry

verbs = Verbs()
SEATED = Name("player", lambda position: position.state.names)
MOST_CHANGES = 12
MOST_LINES_SEARCHED = 300


@verbs.add("get PATH", "one value; `help paths` lists them", "look", example="get round", path=PathText())
def get(draft: Draft, path: str) -> None:
    found = _asked_for(draft, path)
    draft.reply.value = plain(found.read(draft.state, draft.position.question))
    draft.reply.fleeting |= found.seen_by(draft.state).is_secret
    draft.show(Line(f"{path}: {shown(draft.reply.value)}"))


def _asked_for(draft: Draft, path: str) -> Found:
    """The host may ask for any path, and a seat for those that it may see."""
    found = find(draft.game.paths, path, draft.state)
    if found.seen_by(draft.state) != EVERYONE:
        insist_own(draft.seat, draft.game.owner_of(draft.state, found), "see that")
    return found


@verbs.add("peek PLAYER", "a player's secrets, on a screen that clears itself", "look", player=SEATED)
def peek(draft: Draft, player: str) -> None:
    insist_own(draft.seat, player, f"see {player}'s secrets")
    rows = secrets_of(draft.position, player)
    draft.show(Grid(rows) if rows else Line(f"The referee holds no secret of {player}'s."))
    draft.reply.fleeting = bool(rows)


def secrets_of(position: Position[Any], player: str) -> list[tuple[str, str]]:
    """Each secret path of that player's that holds something, with its value."""
    game, state = position.game, position.state
    secret = [path for path in game.paths if path.seen_by.is_secret]
    rows = []
    for typed in every_path(secret, state):
        found = find(secret, typed, state)
        is_own_secret = found.seen_by(state).is_secret and game.owner_of(state, found) == player
        if is_own_secret and (value := plain(found.read(state, position.question))):
            rows.append((typed, shown(value)))
    return rows


@verbs.add("why [PATH]", "the working behind a value, or behind the last answer", "look", path=PathText())
def why(draft: Draft, path: str = "") -> None:
    if not path:
        _explain_last_answer(draft)
        return
    found = _asked_for(draft, path)
    draft.reply.working, is_secret = [], found.seen_by(draft.state).is_secret
    if is_secret and not draft.seat:
        draft.show(Line(f"{path} is secret, and so is its working. `get {path}` gives the value."))
        return
    draft.reply.fleeting |= is_secret
    value = found.read(draft.state, draft.position.question)
    draft.reply.value = total = plain(value)
    draft.show(Line(f"{path} is {shown(total)}: {found.path.meaning} (rule {found.path.rule}).", "heading"))
    if isinstance(value, Sum):
        draft.reply.working = value.terms
    elif found.path.explain and (terms := found.path.explain(draft.state, *found.named)):
        draft.reply.working = terms
        draft.show(working(terms))
        return
    elif isinstance(value, list):
        draft.reply.working = [Term(str(item), count, found.path.rule) for item, count in Counter(value).items()]
        return
    elif type(value) is int and not found.path.of_question:
        draft.reply.working = _changes(draft, path, found, value)
    if draft.reply.working:
        draft.show(working(draft.reply.working, (path, total)))


def _changes(draft: Draft, path: str, found: Found, value: int) -> list[Term]:
    """A number that is no sum is explained by the lines that changed it.

    It looks no further back than a correction of a secret that changed it, whose size it would give away.
    """
    terms: list[Term] = []
    label = "at the start"
    for number, entry, earlier in _earlier_values(draft, path):
        is_far_enough = len(terms) == MOST_CHANGES or len(draft.log) - number == MOST_LINES_SEARCHED
        if is_far_enough or earlier is None or (entry.corrects_a_secret and earlier != value):
            label = f"as of line {number}"
            break
        if earlier != value:
            terms.append(Term(entry.line, value - earlier, found.path.rule))
        value = earlier
    return [Term(label, value, found.path.rule), *reversed(terms)]


def _earlier_values(draft: Draft, path: str) -> Iterator[tuple[int, LogEntry, int | None]]:
    """Each logged line, newest first, with the value before it: None where it had none."""
    for number, entry, saved in draft.earlier():
        try:
            state, _ = read_state(draft.game, saved)
            value = plain(find(draft.game.paths, path, state).read(state))
        except Invalid:
            value = None
        yield number, entry, value


def _explain_last_answer(draft: Draft) -> None:
    from referee.rules.questions import entry_in_full, rulebook

    memory, question = draft.memory, draft.position.question_for(draft.seat) or draft.position.question
    rule = memory.rule or (question.rule if question and not memory.working else "")
    draft.reply.working = memory.working
    if rule in rulebook(draft.game).by_id:
        draft.show(*entry_in_full(rulebook(draft.game).by_id[rule]))
        draft.reply.working = [Term(rulebook(draft.game).by_id[rule].title, 0, rule)]
    elif memory.working:
        draft.show(working(memory.working))
    else:
        draft.show(Line("The last answer had no sum or refusal to explain. `why PATH` explains a value."))
