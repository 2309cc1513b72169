"""Sentences about the players: "Bob gives up", "skip Bob's turn", "Bob loses 3"."""

from collections.abc import Iterator

from referee.language.names import slug
from referee.talk.mending.cues import Cues


def changed_plan(cues: Cues) -> Iterator[str]:
    end = len(cues.sentence)
    name, named = cues.subject(end)
    lead = f"{name}: " if name else ""
    for span in cues.spans("leaving"):
        says_who = named.stop <= span.start if name else cues.words[0] != "we"
        if says_who and not cues.content(0, end, span, named):
            yield f"{lead}concede"
    skipping, turn = cues.places("skipping"), cues.places("turns")
    if skipping and (name or turn) and "my" not in cues.words and not cues.content(0, end, skipping, turn, named):
        yield f"{lead}skip"


def new_score(cues: Cues) -> Iterator[str]:
    """Where only scores are kept: "Bob is down to 30"."""
    tokens, figures = cues.sentence.tokens, cues.draft.game.main_figures(cues.draft.state)
    for span in cues.spans("standing_at")[:1] if figures and cues.draft.game.track == "score" else ():
        name, named = cues.subject(span.start)
        name = name or ((cues.draft.seat or cues.draft.position.active) if cues.words[0] == "i" else None)
        rest = cues.content(0, len(tokens), span, named, cues.places("points"))
        if name and figures and len(rest) == 1 and (amount := tokens[rest[0]].number) is not None:
            yield f"set {slug(next(iter(figures)).replace('PLAYER', name))} {amount}"


def right_figure(cues: Cues) -> Iterator[str]:
    """For "Bob should have 4 energy", where that is one of a player's main figures."""
    tokens, figures = cues.sentence.tokens, cues.draft.game.main_figures(cues.draft.state)
    for span in cues.spans("ought")[:1]:
        name, named = cues.subject(span.start)
        if not name and cues.words[span.start - 1 : span.start] == ("i",):
            name = cues.draft.seat or cues.draft.position.active
        rest = cues.content(0, len(tokens), span, named, cues.places("owning_up"))
        if name and len(rest) == 2 and (amount := tokens[rest[0]].number) is not None:
            paths = (path for path, label in (figures or {}).items() if label.lower() == cues.words[rest[1]])
            yield from (f"set {slug(it.replace('PLAYER', name))} {amount}" for it in paths if "PLAYER" in it)


def counted(cues: Cues) -> str:
    """A player, a gain or a loss, a number and perhaps a counter."""
    tokens = cues.sentence.tokens
    for sign, kind in (("-", "losing"), ("+", "gaining")):
        for span in cues.spans(kind):
            name, named = cues.subject(span.start)
            name = name or (cues.draft.seat if cues.words[0] == "i" else None)
            rest = cues.content(span.stop, len(tokens), cues.places("points"))
            amount = tokens[rest[0]].number if rest else None
            is_plain = len(rest) <= 2 and not (cues.sentence.doubts or cues.sentence.negations)
            if name and amount and amount > 0 and is_plain and not cues.content(0, span.start, named):
                return f"{name} {sign}{amount} {cues.text(rest[1:])}".rstrip()
    return ""
