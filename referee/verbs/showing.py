"""The verbs that show and explain: `show`, `rule`, `calc` and `odds`."""

from typing import Any

from referee.blocks import Line
from referee.engine.sums import Family
from referee.engine.verbs import Verbs
from referee.interpreter.draft import Draft, Memory, asking
from referee.language.keys import fields_of, split_keys
from referee.language.names import fitting, fold
from referee.language.slots import Name, Text

verbs = Verbs()
THING = Name(
    "player or thing",
    lambda position: position.game.things(position.state),
    prefer=lambda position: position.state.names,
)


@verbs.add("show [THING]", "the table, or one player, card or other thing", "look", thing=THING)
def show(draft: Draft, thing: str | None = None) -> None:
    draft.show(
        *draft.game.show_to(draft.state, thing, draft.seat), *([] if thing else asking(draft.position, draft.seat))
    )


@verbs.add("rule [QUESTION]", "looks up a rule; `? QUESTION` does too", "look", question=Text())
def rule(draft: Draft, question: str = "") -> None:
    from referee.rules.questions import look_up, rulebook

    game, state = draft.game, draft.state
    asked = rulebook(game).without_names(question, state.names)
    reply = look_up(game, asked, game.phase(state), game.variants_in_use(state))
    named = [name for name in game.things(state) if fold(name) == fold(question.strip(" ?"))]
    for name in dict.fromkeys([*named, *(hit.title for hit in (reply.hits or [])[:1])]):
        if own := game.describe(state, name):
            draft.show(Line(f"{name}, as this table has defined it: {own}", "warning"))
    draft.take(reply)


class _Figures(Text):
    """A calculator's name and keys, left as typed."""

    def __init__(self, family: Family) -> None:
        super().__init__()
        self.family = family

    def completions(self, start: str, state: Any) -> list[str]:
        from referee.calculating import calculators

        known = calculators(state.game, self.family)
        return fitting(start, known) or fitting(
            start, [f"{key}=" for it in known.values() for key in fields_of(it.keys, it.without)]
        )


@verbs.add("calc [SUM]", "a sum, from this game's values and any KEY=VALUE", "look", sum=_Figures("calc"))
def calc(draft: Draft, sum: str = "") -> None:
    _calculate(draft, "calc", sum)


@verbs.add("odds [MODE]", "chances, from this game's values and any KEY=VALUE", "look", mode=_Figures("odds"))
def odds(draft: Draft, mode: str = "") -> None:
    _calculate(draft, "odds", mode)


def _calculate(draft: Draft, family: Family, text: str) -> None:
    from referee.calculating import calculate, find_calculator

    words = split_keys(text)
    if words:
        draft.reply.secret |= find_calculator(draft.game, family, words[0]).seen_by.is_secret
    draft.take(calculate(draft.game, family, words, draft.game.for_sums(draft.state), seat=draft.seat))
    if not draft.reply.secret:
        draft.memory = Memory(draft.memory.refused, working=list(draft.reply.working or []), secret=draft.memory.secret)
