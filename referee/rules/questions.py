"""Answering `rule`: an entry, a chapter or the contents."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Any

from referee.blocks import Block, Grid, Line
from referee.language.names import fold
from referee.lookup.entries import RuleEntry
from referee.reply import Reply

if TYPE_CHECKING:
    from referee.engine.game import Game
    from referee.lookup.search import Rulebook

MOST_TITLES = 16
MOST_CHAPTERS, LARGE_CHAPTER = 40, 3  # beyond so many, the contents keep those with so many entries
SOURCES = {"referee": "The referee's own rule.", "gap": "The answer is not in the rules that we have."}


def rulebook(game: "Game[Any] | str") -> "Rulebook":
    """Given only its id, the game's code need not be loaded."""
    from referee.rules.rulebooks import open_rulebook

    return open_rulebook(game if isinstance(game, str) else game.id)


def look_up(game: "Game[Any] | str", question: str, phase: str = "", in_use: Collection[str] = ()) -> Reply:
    """The best entry in full and the next ones as titles. A chapter's name also lists its entries.

    `in_use` names the sets, editions and formats on the table, as the game's `variants.toml` does.
    """
    from referee.lookup.answers import Answer, answer

    if not question.strip():
        return _contents(game)
    book = rulebook(game)
    key = _chapter_key(question)
    sections = {it for it in {entry.section for entry in book.entries} if _chapter_key(it) == key}
    chapter = [entry for entry in book.entries if entry.section in sections]
    found = answer(book, question, phase, in_use)
    found = found if found.entries else Answer(chapter[:1])
    if not found.entries:
        return _no_answer(book.search(question, phase, however_far=True, in_use=in_use))
    blocks = entry_in_full(found.entries[0], found.beside)
    others = [entry for entry in found.entries[1:] if entry not in found.beside]
    if chapter:
        blocks += [Line(f'The chapter "{chapter[0].section}" has:', "heading"), _listed(chapter)]
    elif others:
        blocks += [Line("Or perhaps:", "quiet"), _listed(others)]
    if book.trouble:
        blocks.append(Line(book.trouble, "warning"))
    return Reply(blocks=blocks, hits=found.hits())


def _no_answer(nearest: list[RuleEntry]) -> Reply:
    blocks: list[Block] = [Line("Nothing in this game's rules answers that. Try other words.")]
    if nearest:
        blocks += [Line("The nearest are:", "quiet"), _listed(nearest)]
    else:
        blocks.append(Line("`turn` sums up a turn, and with no question you get the contents.", "tip"))
    return Reply(blocks=blocks, hits=[])


def entry_in_full(entry: RuleEntry, beside: Sequence[RuleEntry] = ()) -> list[Block]:
    source = SOURCES.get(entry.kind, f'See "{entry.section}".')
    related = f" Related: {', '.join(entry.see)}." if entry.see else ""
    texts = [line for it in (entry, *beside) for line in (Line(f"{it.title} ({it.id})", "heading"), Line(it.wording))]
    return [*texts[:2], Line(source + related, "quiet"), *texts[2:]]


def _chapter_key(name: str) -> str:
    return fold(re.sub(r"^[\d. ]+|[?:]", "", name))


def _listed(entries: list[RuleEntry]) -> Block:
    if len(entries) > MOST_TITLES:
        return Line(", ".join(entry.title if entry.kind == "component" else entry.id for entry in entries))
    return Grid([(entry.id, entry.title) for entry in entries])


def _contents(game: "Game[Any] | str") -> Reply:
    sizes = Counter(entry.section for entry in rulebook(game).entries)
    listed = [name for name, size in sizes.items() if len(sizes) <= MOST_CHAPTERS or size >= LARGE_CHAPTER]
    how = "Ask in your own words, or type a chapter's name for its entries. `turn` sums up a turn."
    if len(listed) < len(sizes):
        how += " These are the larger chapters: any other, and any card or unit, answers to its name too."
    blocks: list[Block] = [Line("Contents", "heading"), Line(" · ".join(listed)), Line(how, "tip")]
    return Reply(blocks=blocks, hits=[], value=list(sizes))
