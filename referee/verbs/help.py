"""`help`, all of it from the declarations."""

from typing import Any

from referee.blocks import Block, Grid, Line
from referee.engine.verbs import Verb, Verbs
from referee.interpreter.draft import Draft, asking
from referee.interpreter.vocabulary import BUILT_IN, usable, words_of
from referee.language.slots import Name

verbs = Verbs()
MOST_VERBS_UNSORTED = 12
WIDEST_USAGE = 28
IN_EVERY_GAME = [
    ("look", "show, moves, check LINE, get PATH, why, log, calc, odds, peek"),
    ("mend", "undo, redo, force, set PATH VALUE, recount PLAYER, note, keep"),
    ("", "bob -7, adjust, amend, insert, strike, skip, concede, finish"),
    ("ask", "any question, help VERB, help paths, help all, help phones"),
]


TOPIC = Name("verb", lambda position: [*words_of(position.game), "paths", "all", "phones"])


@verbs.add("help [VERB]", "the verbs for now, or one of them; also `help all` and `help paths`", "look", verb=TOPIC)
def help_(draft: Draft, verb: str = "") -> None:
    game = draft.game
    if verb == "paths":
        rows = [
            (f"{path.pattern}*" if path.pattern in game.setters or path.of_the_table else path.pattern, path.meaning)
            for path in game.paths
        ]
        draft.show(Grid(rows), Line("`get` and `why` take them all, and `set` those with a star.", "tip"))
    elif verb == "all":
        draft.show(
            _listed(list(game.verbs)),
            Line("In every game:", "heading"),
            _listed(list(draft.verbs)),
            Grid([*BUILT_IN.values()]),
        )
    elif verb == "phones":
        draft.show(Line("`phones` at the prompt, or `referee serve`, shows a code that seats everyone on their phone."))
    elif verb:
        draft.show(*_one_verb([it for it in (*game.verbs, *draft.verbs) if it.word == verb], verb))
    else:
        draft.show(*_for_now(draft))


def _for_now(draft: Draft) -> list[Block]:
    position = draft.position
    heading = f"Phase {position.game.phase(position.state)}. Say what you did, or type `[PLAYER:] VERB ...; VERB ...`."
    explained, others = _sorted_out(draft)
    question = asking(position, draft.seat)
    return [Line(heading, "heading"), _listed(explained), Line(""), Grid(others + IN_EVERY_GAME), *question]


def _sorted_out(draft: Draft) -> tuple[list[Verb], list[tuple[str, str]]]:
    """The verbs to explain, and a row about the rest. A small game's all fit the screen. Of a large one's, those
    that it calls its main verbs are explained, or else those that could be of use."""
    from referee.moves.speaker import Speaker

    position, speaker = draft.position, Speaker(draft, draft.speaker)
    in_scope = usable(position)
    words = dict.fromkeys(verb.word for verb in in_scope)
    if main := [word for word in position.game.main_verbs(position.state) if word in words]:
        firsts = [_likeliest([verb for verb in in_scope if verb.word == word], position.state) for word in main]
        more = len(words.keys() - main)
        return firsts, [
            ("others", f"{more} more: `moves` lists the legal ones, and `help all` every one")
        ] if more else []
    of_use = words if len(in_scope) <= MOST_VERBS_UNSORTED else [word for word in words if speaker.is_of_use(word)]
    now = [verb for verb in in_scope if verb.word in of_use]
    later = [word for word in words if all(verb.word != word for verb in now)]
    return now, [("not now", ", ".join(later))] if later else []


def _likeliest(forms: list[Verb], state: Any) -> Verb:
    """Of a word's forms, the first that has moves to offer now, or else the first that ever has."""
    listed = [verb for verb in forms if verb.candidates] or forms
    return next((verb for verb in listed if verb.candidates and any(verb.candidates(state))), listed[0])


def _listed(listed: list[Verb]) -> Grid:
    """Long signatures would leave no room for the summaries."""
    from textwrap import shorten

    return Grid([(shorten(verb.usage, WIDEST_USAGE, placeholder=" …"), verb.summary) for verb in listed])


def _one_verb(forms: list[Verb], word: str) -> list[Block]:
    blocks: list[Block] = []
    if word in BUILT_IN:
        usage, summary = BUILT_IN[word]
        blocks += [Line(usage, "heading"), Line(f"  {summary}")]
    for verb in forms:
        blocks += [Line(verb.usage, "heading"), Line(f"  {verb.summary}")]
        blocks += [Line(f"  For example: {verb.example}", "quiet")] if verb.example else []
    if word == "end":
        blocks += [Line("end to PHASE", "heading"), Line("  ends one phase after another, and stops at any question")]
    return blocks
