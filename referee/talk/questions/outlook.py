"""Questions about how the game stands: whose turn it is, who leads, what was played and what can be."""

from collections.abc import Callable, Iterable

from referee.blocks import Line
from referee.english import joined
from referee.interpreter.draft import Draft, asking, closing
from referee.interpreter.lines import perform
from referee.interpreter.vocabulary import usable
from referee.moves.stepping import next_step
from referee.talk import doubt
from referee.talk.english import english
from referee.talk.naming import Naming
from referee.talk.questions.figures import main_figures, ranking
from referee.talk.questions.query import Query

LINES_RECALLED = 3
MOST_OPTIONS = 30


def answer(query: Query) -> bool:
    """By the longest of the common wordings' `[questions]` that leaves no word over."""
    said = {kind: query.places(query.wordings.questions[kind]) for kind in _ANSWERS}
    kind = max(said, key=lambda kind: (query.content <= said[kind], len(said[kind])))
    if said[kind] and query.content <= said[kind] and not _verbs_said(query, said[kind]) and _ANSWERS[kind](query):
        return True
    return _options_of_a_verb(query)


def _turn(query: Query) -> bool:
    draft, position = query.draft, query.draft.position
    if not draft.game.winners(draft.state):
        draft.show(Line(f"The table waits for {joined(position.awaited)}."))
    draft.show(*closing(position, draft.seat))
    return True


def _round(query: Query) -> bool:
    draft, phase = query.draft, query.draft.game.phase(query.draft.state)
    draft.show(Line(f"It is round {draft.state.round}, {phase}, and {draft.position.active} has to act."))
    return True


def _standings(query: Query) -> bool:
    draft = query.draft
    winners, leaders = draft.game.winners(draft.state), ranking(query)
    if winners:
        lead = f"The game is over, and {joined(winners)} won. "
    elif len(leaders) == 1:
        lead = f"{leaders[0]} leads. "
    else:
        how = "are level" if len(leaders) == len(draft.state.names) else "share the lead"
        lead = f"{joined(leaders)} {how}. " if leaders else ""
    draft.show(Line(f"{lead}{draft.position.scores}."))
    return True


def _holdings(query: Query) -> bool:
    lines = [main_figures(query, player) for player in query.players]
    query.draft.show(*map(Line, filter(None, lines)))
    return any(lines)


def _last_lines(query: Query) -> bool:
    draft = query.draft
    entries = [it for it in draft.log if not query.players or it.who in query.players][-LINES_RECALLED:]
    draft.show(*(Line(it.as_read_by(draft.seat)) for it in reversed(entries)))
    if not entries:
        draft.show(Line("Nothing has been played so far."))
    return True


def _moves(query: Query) -> bool:
    draft = query.draft
    draft.show(*([] if draft.position.question else closing(draft.position, draft.seat)))
    perform(draft, f"{_lead(query)}moves")
    draft.show(*(Line(text, "warning") for text in draft.position.advice_for(draft.seat)))
    return True


def _affordable(query: Query) -> bool:
    verbs = [word for word in query.wordings.buying if word in _words(query.draft)]
    if not verbs:
        return _moves(query)
    return _show_options(query, verbs, "", "nothing can be bought")


def _options_of_a_verb(query: Query) -> bool:
    """For a question such as "what can I build" or "where can r1 go", from the steps."""
    asked, able = query.places(english().questions.for_options), query.places(english().questions.able)
    if query.sentence.opening not in asked or not able:
        return False
    verbs = _verbs_said(query, asked)
    lightly = [word for word in _words(query.draft) if query.places(query.wordings.of_verb(word))]
    for word in verbs or (lightly if query.content - able else []):
        rest = query.content - asked - query.places(query.wordings.of_verb(word)) - able
        if (first := _first_argument(query, word, rest)) is not None:
            return _show_options(query, [word], first, f"`{word}` is not legal")
    return False


def whether_a_verb_is_legal(query: Query) -> bool:
    """For "can Bob follow" or "can I build anything", which name no whole move."""
    leave = query.places(english().questions.for_leave)
    for word in _verbs_said(query, leave) if query.sentence.opening in leave and query.players else ():
        if query.content <= leave | query.places(query.wordings.of_verb(word)):
            step = next_step(query.draft, f"{_lead(query)}{word}")
            query.draft.show(Line("Yes." if step.typed or any(not it.needs_override for it in step.options) else "No."))
            return _show_options(query, [word], "", f"`{word}` is not legal")
    return False


def _verbs_said(query: Query, besides: set[int]) -> list[str]:
    """The verb that is named by its own word comes first. A light wording such as "do" names none."""
    content = query.content - besides
    said = [word for word in _words(query.draft) if query.places(query.wordings.of_verb(word)) & content]
    return sorted(said, key=lambda word: not query.places([word]))


def _first_argument(query: Query, word: str, places: set[int]) -> str | None:
    """The verb's option that those words name. Empty if there are none, and None if they name something else."""
    if not places - query.places(english().questions.kinds_of_thing):
        return ""
    options = [it.label for it in next_step(query.draft, f"{_lead(query)}{word}").options]
    named = Naming(query.mentions, query.draft.position, places, (), query.asker, query.asker).options(options, None)
    return next((it.option for it in named if it.doubt < doubt.PREFIX and places <= set(it.places)), None)


def _show_options(query: Query, verbs: Iterable[str], first: str, otherwise: str) -> bool:
    draft, lines = query.draft, []
    for word in verbs:
        begun = f"{word} {first}".strip()
        step = next_step(draft, f"{_lead(query)}{begun}")
        labels = [it.label for it in step.options if not it.needs_override]
        labels += [step.typed.what] if step.typed else []
        more = f", and {len(labels) - MOST_OPTIONS} more" if len(labels) > MOST_OPTIONS else ""
        if labels or step.complete:
            lines.append(f"`{begun}`{': ' if labels else ''}{', '.join(labels[:MOST_OPTIONS])}{more}.")
    draft.show(*map(Line, lines or [f"Right now {otherwise}."]))
    draft.show(*(closing(draft.position, draft.seat) if not lines else asking(draft.position, draft.seat)))
    return True


def _lead(query: Query) -> str:
    """Whose moves are asked for, unless it is a seat's own or whoever has to act."""
    player = query.named[0].option if query.named else query.speaker
    return f"{player}: " if player and not query.draft.seat else ""


def _words(draft: Draft) -> list[str]:
    return list(dict.fromkeys(verb.word for verb in usable(draft.position)))


_ANSWERS: dict[str, Callable[[Query], bool]] = {
    "turn": _turn,
    "round": _round,
    "standings": _standings,
    "holdings": _holdings,
    "last": _last_lines,
    "moves": _moves,
    "affordable": _affordable,
}
