"""All the words in which a function's costs and effects are written, and what follows from them."""

from functools import lru_cache

from referee.games.galactic_tableau import own_steps, table_steps
from referee.games.galactic_tableau.cards import Function
from referee.games.galactic_tableau.steps import Step, Steps

STEPS = Steps(own_steps.steps, table_steps.steps)
COSTS = [word for word in STEPS.values() if word.does.place != "effect"]


@lru_cache(maxsize=1024)
def steps(text: str) -> tuple[Step, ...]:
    """Raises Invalid."""
    return STEPS.read_list(text)


def amount_of(word: str, text: str) -> int:
    return sum(step.amount for step in steps(text) if step.name == word)


def targets_of(function: Function) -> set[str]:
    """An opponent who sets the function off needs no naming. An offer knows them only as the active player."""
    cause_known = function.when.startswith("opponent") and (function.must or function.when != "opponent slips")
    aimed = (step for step in steps(function.pay) + steps(function.do) if step.does.target)
    return {step.does.target for step in aimed if not (cause_known and step.name == "they-lose-vp")}


def target_of(function: Function) -> str:
    """The one kind of target that a function has, or empty."""
    return "".join(targets_of(function))
