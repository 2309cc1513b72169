"""A step whose options are tried one at a time, for random play, which needs only one of them."""

from functools import partial

from referee.interpreter.vocabulary import cut
from referee.moves.arguments import Arguments
from referee.moves.lookahead import extended
from referee.moves.speaker import Speaker
from referee.moves.step import Option

LIKING_FOR_OVERRIDES = 0.02


class Drawing(Arguments):
    """The ways on from a command that is begun."""

    def __init__(self, draft, text):
        command, _ = cut(draft.position, text)
        super().__init__(Speaker(draft, command.speaker), command.verb, command.arguments, text)

    def drawn(self, pick, dice, *, may_override):
        """The first legal option that `pick` takes, if there is one. One that needs an override is seldom kept."""
        trials, overrides = self._trials(), []
        while trials:
            option = trials.pop(pick(list(trials)))()
            if option and not option.needs_override:
                return option
            if option and may_override:
                overrides.append(option)
                if dice.random() < LIKING_FOR_OVERRIDES:
                    return option
        return dice.choice(overrides) if overrides else None

    def takes(self, number):
        return self._number(number) is not None

    def _trials(self):
        """Whatever `options` would try, as the option that it would be."""
        ways = dict.fromkeys(self._rests_of_samples(), ()) | self._ways
        trials = {way: partial(self._option, *way, places) for way, places in ways.items()}
        trials |= {(str(it), self._numeric[0][2]): partial(self._number, it) for it in self._numbers[0]}
        return {Option(extended(self.before, word, comma), word): trial for (word, comma), trial in trials.items()}
