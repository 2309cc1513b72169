"""A function as `define` takes it: `when opponent builds, if type Military, slip, give 1 to draw 2`.

Its target follows from its words. Whatever is accepted here can be resolved, and can't trigger itself for ever.
"""

import re
from functools import lru_cache

from referee.english import joined
from referee.errors import Invalid
from referee.games.galactic_tableau.cards import TYPES, Function, steps
from referee.games.galactic_tableau.effects import STEPS
from referee.games.galactic_tableau.triggers import GIVEN, WHEN
from referee.language.effects import effects_text, read_effects
from referee.language.names import resolve
from referee.language.slots import Number

MOST = 99
COUNTED = {word: "{" in step.words for word, step in STEPS.items()}
COSTS = ("slip", "slip-target", "return", "pay-vp", "give", "give-builder", "discard-hand")
AIMED_AT = {
    "give": "opponent",
    "they-lose-vp": "opponent",
    "swap": "fullest-hand",
    "take-vp": "vp-pile",
    "stow": "cargo",
    "vp-to-hand": "vp-count",
    "return-target": "own-card",
    "slip-target": "upright-card",
    "unslip-target": "slipped-card",
    "reveal-for-target": "religion-card",
}
# The only `when`s with which a word makes sense. An empty one is `use`.
TIMED = {
    "give-builder": ("opponent builds",),
    "take-research": ("opponent researches",),
    "budget": ("", "you build"),
    "extra-build": ("", "you build"),
}
# The words that can set off `you gain` or `you lose`.
TRIGGERING = ("gain-vp", "vp-as-many", "all-discard", "full-hands-discard", "full-hands-give", "swap", "stow")
_FUNCTION = re.compile(
    r"(?:when (?P<when>[^,]+), ?)?(?:if (?P<given>[^,]+), ?)?(?P<must>must,? )?(?:(?P<pay>.+?),? to )?(?P<do>.+)"
)


def function_words(function: Function) -> str:
    when, given = function.when and f"when {function.when}", function.given and f"if {function.given}"
    deed = f"{function.pay} to {function.do}" if function.pay else function.do
    return ", ".join(filter(None, [when, given, "must" * function.must, deed]))


@lru_cache(maxsize=256)
def read_function(text: str) -> Function:
    """Raises Invalid."""
    found = _FUNCTION.fullmatch(text.lower().strip())
    if not found or re.search(r"\b(when|if|must)\b", f"{found['pay']} {found['do']}"):
        raise Invalid("A function reads `[when EVENT,] [if CONDITION,] [must,] [COSTS to] EFFECTS`.")
    when = resolve(found["when"], WHEN, "event") if found["when"] else ""
    must = bool(found["must"])
    pay, do = (effects_text(read_effects(found[part] or "", COUNTED, MOST)) for part in ("pay", "do"))
    targets = {AIMED_AT[word] for word, _ in steps(pay) + steps(do) if _is_aimed(word, when, must)}
    _need(len(targets) < 2, f"A function has one target, and this needs {joined(sorted(targets))}.")
    function = Function(do, pay, "".join(targets), when, _condition(found["given"] or "", when), must)
    _check_words(function)
    _check_timing(function)
    return function


def _need(holds: object, otherwise: str) -> None:
    if not holds:
        raise Invalid(otherwise)


def _is_aimed(word: str, when: str, must: bool) -> bool:
    """An opponent who sets the function off needs no naming. An offer knows them only as the active player."""
    cause_known = when.startswith("opponent") and (must or when != "opponent slips")
    return word in AIMED_AT and not (word == "they-lose-vp" and cause_known)


def _condition(text: str, when: str) -> str:
    if not text.strip():
        return ""
    typed, _, value = text.strip().partition(" ")
    word = resolve(typed, filter(None, GIVEN), "condition")
    _need(when, "A condition goes with an event: `when you end, if no-build, ...`.")
    about_a_card = word in ("type", "named")
    _need(not about_a_card or WHEN[when].kind in ("build", "slip"), f"`if {word}` is about a card built or slipped.")
    if "{}" not in GIVEN[word].words:
        _need(not value, f"`if {word}` stands alone.")
        return word
    return f"{word} {resolve(value, TYPES, 'type') if 'type' in word else Number(0, MOST).read(value, None)}"


def _check_words(function: Function) -> None:
    pay, do = ([word for word, _ in steps(part)] for part in (function.pay, function.do))
    _need(do, "A function needs an effect.")
    _need(len({*pay, *do}) == len(pay + do), "A function uses each word once.")
    for word in pay:
        _need(word in COSTS, f"`{word}` is no cost. The costs are {joined(COSTS)}.")
    for word in do:
        _need(word == "return" or word not in COSTS, f"`{word}` is a cost, and goes before `to`: `slip to draw 1`.")
        _need("as-many" not in word or "discard-hand" in pay, f"`{word}` counts the cards of the cost `discard-hand`.")
        if word in ("stow", "vp-to-hand"):
            _need(do == [word] and set(pay) <= {"slip"}, f"`{word}` goes with no other word than `slip`.")
    aimed_at_a_player = function.target in ("opponent", "fullest-hand", "vp-pile")
    _need("give-builder" not in pay or not aimed_at_a_player, "`give-builder` goes with no other player as a target.")


def _check_timing(function: Function) -> None:
    pay, when = [word for word, _ in steps(function.pay)], function.when
    _need(when or pay, "Without `when`, a function needs a cost, or it could be used for ever: `slip to draw 1`.")
    if function.must:
        _need(when and not pay and not function.target, "`must` goes with an event, and with no cost or target.")
    for word in pay + [word for word, _ in steps(function.do)]:
        if word in TIMED:
            times = joined((f"`when {it}`" if it else "no `when`" for it in TIMED[word]), "or")
            _need(when in TIMED[word], f"`{word}` goes with {times}.")
        endless = when in ("you gain", "you lose") and word in TRIGGERING and "slip" not in pay
        _need(not endless, f"`when {when}` with `{word}` could go on for ever, unless it costs `slip`.")
