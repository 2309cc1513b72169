"""Giving a function its target: as typed, as the only legal one, or by asking."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from msgspec.structs import replace

from referee.engine.defining import NONE
from referee.engine.play import Play
from referee.engine.questions import Choice
from referee.engine.state import PLAYER
from referee.errors import Invalid, Refused
from referee.games.galactic_tableau.effects import amount_of, target_of
from referee.games.galactic_tableau.naming import CARD, each_copy
from referee.games.galactic_tableau.resolving import pointless, unpayable
from referee.games.galactic_tableau.state import Galaxy, State, Use
from referee.games.galactic_tableau.targets import ANY_NUMBER, BACK, TARGETS
from referee.language.cursor import Cursor
from referee.language.names import fold
from referee.language.slots import Text


def aimed(play: Galaxy, use: Use, text: str) -> Use:
    """The Use with that target. A target of another kind is understood, and so refused."""
    target, use = TARGETS[target_of(use.function)], replace(use)
    try:
        target.aim(play, use, text)
    except Invalid:
        if _is_some_target(use, text):
            raise Refused(use.source.rule, f'{use.built.name} needs {target.wanted}, not "{text}".') from None
        raise
    return use


def _is_some_target(use: Use, text: str) -> bool:
    for slot in (PLAYER, CARD, ANY_NUMBER):
        with suppress(Invalid):
            slot.read(text, use.state)
            return True
    return fold(text) in (BACK, NONE)


def _is_discreet(use: Use) -> bool:
    """Whether the number of targets would give away a VP pile."""
    return target_of(use.function) == "vp-count" and use.state.vp_hidden


def targets_to_offer(use: Use, at: Cursor[State]) -> list[str]:
    """Anybody but the owner gets only the first of those that would give away a VP pile."""
    target = TARGETS.get(target_of(use.function))
    if target is None:
        return []
    options = each_copy(use.owner, target.copies(use)) if target.copies else list(target.options(use))
    return options[:1] if _is_discreet(use) and not (at.private and at.player == use.owner.name) else options


class _TargetChoice(Choice[str]):
    """With `discreet`, the number of legal answers would give away a VP pile, so only the first is listed."""

    discreet = False

    def answers(self, play: Play[Any]) -> Iterator[str]:
        return islice(super().answers(play), 1 if self.discreet else None)

    def hint(self, play: Play[Any]) -> str:
        return f"`choose {self.form}`" if self.discreet else super().hint(play)


def can_aim(play: Galaxy, use: Use) -> bool:
    """Whether the function needs no target, or has a legal one."""
    target = TARGETS.get(target_of(use.function))
    return not target or any(play.allows(aimed, play, use, option) for option in target.options(use))


def ask_target(play: Galaxy, use: Use) -> Use | None:
    """Takes a sole legal target, or asks. None if a correction spoils the function meanwhile."""
    target, overruled = TARGETS[target_of(use.function)], play.forced
    options = list(target.options(use))
    if not can_aim(play, use):
        play.insist(options, "lower-limit", f"{use.title} needs {target.wanted}, and there is none.")
        first = aimed(play, use, options[0])  # refused with its reason, unless overruled
        play.insist(len(options) == 1, use.source.rule, f"Name the target: `force use {use.built.name}, TARGET`.")
        return first

    def still_open() -> Iterable[str]:
        usable = use.owner.owns(use.built) and (overruled or not (unpayable(use) or pointless(use)))
        return target.options(use) if usable else ()

    revealed = amount_of("reveal-for-target", use.function.do)
    question = _TargetChoice(
        use.owner.name,
        f"{use.built.name}. {target.question.format(n=revealed)}",
        use.source.rule,
        Text[State]().offering(lambda at: targets_to_offer(use, at)),
        still_open,
        check=lambda text: aimed(play, use, text),
        take_sole=True,
        form=target.form,
    )
    question.discreet = _is_discreet(use)
    answer = play.ask(question)
    return None if answer is None else aimed(play, use, answer)
