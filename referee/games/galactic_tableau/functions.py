"""A function as `define` takes it: `when opponent builds, if type Military, slip, give 1 to draw 2`.

Its target follows from its words. Whatever is accepted here can be resolved, and can't trigger itself for ever.
"""

from referee.english import joined
from referee.errors import Invalid
from referee.games.galactic_tableau.cards import Function
from referee.games.galactic_tableau.effects import COSTS, steps, target_of, targets_of
from referee.games.galactic_tableau.triggers import GIVEN, WHEN
from referee.language.effects import written
from referee.language.names import resolve


def read_function(text: str) -> Function:
    """With every word spelt out. Raises Invalid."""
    typed = Function.outlined(text.lower().strip())
    when = resolve(typed.when, WHEN, "event") if typed.when else ""
    pay, do = written(steps(typed.pay)), written(steps(typed.do))
    function = Function(do, pay, when, _condition(typed.given, when), typed.must)
    targets = targets_of(function)
    _need(len(targets) < 2, f"A function has one target, and this needs {joined(sorted(targets))}.")
    _check_words(function)
    _check_timing(function)
    return function


def _need(holds: object, otherwise: str) -> None:
    if not holds:
        raise Invalid(otherwise)


def _condition(text: str, when: str) -> str:
    if not text.strip():
        return ""
    condition = GIVEN.read(text)
    _need(when, "A condition goes with an event: `when you end, if no-build, ...`.")
    if condition.name in ("type", "named"):
        _need(WHEN[when].kind in ("build", "slip"), f"`if {condition.name}` is about a card built or slipped.")
    return str(condition)


def _check_words(function: Function) -> None:
    pay, do = ([step.name for step in steps(part)] for part in (function.pay, function.do))
    _need(do, "A function needs an effect.")
    _need(len({*pay, *do}) == len(pay + do), "A function uses each word once.")
    for step in steps(function.pay):
        costs = joined(word.name for word in COSTS)
        _need(step.does.place != "effect", f"`{step.name}` is no cost. The costs are {costs}.")
    for step in steps(function.do):
        word = step.name
        _need(step.does.place != "cost", f"`{word}` is a cost, and goes before `to`: `slip to draw 1`.")
        if word in ("draw-as-many", "vp-as-many"):
            _need("discard-hand" in pay, f"`{word}` counts the cards of the cost `discard-hand`.")
        if word in ("stow", "vp-to-hand"):
            _need(do == [word] and set(pay) <= {"slip"}, f"`{word}` goes with no other word than `slip`.")
    aimed_at_a_player = target_of(function) in ("opponent", "fullest-hand", "vp-pile")
    _need("give-builder" not in pay or not aimed_at_a_player, "`give-builder` goes with no other player as a target.")


def _check_timing(function: Function) -> None:
    pay, when = [step.name for step in steps(function.pay)], function.when
    _need(when or pay, "Without `when`, a function needs a cost, or it could be used for ever: `slip to draw 1`.")
    if function.must:
        _need(when and not pay and not target_of(function), "`must` goes with an event, and with no cost or target.")
    for step in steps(function.pay) + steps(function.do):
        if events := step.does.only_when:
            times = joined((f"`when {it}`" if it else "no `when`" for it in events), "or")
            _need(when in events, f"`{step.name}` goes with {times}.")
        endless = when in ("you gain", "you lose") and step.does.triggers and "slip" not in pay
        _need(not endless, f"`when {when}` with `{step.name}` could go on for ever, unless it costs `slip`.")
