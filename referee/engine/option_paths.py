"""A game's options as paths, so that a table can change its mind with `set`."""

from collections.abc import Mapping

from msgspec import Struct

from referee.engine.paths import Paths
from referee.language.keys import Field, fields_of


def option_paths(options: type[Struct], rules: Mapping[str, str], *, needs: str = "") -> Paths:
    """`rules` names the options that may change during a game, each with the rule entry that explains it."""
    paths = Paths(needs=needs)

    def declare(name: str, rule: str, option: Field) -> None:
        meaning = f"{option.meaning} ({'|'.join(option.choices)})" if option.choices else option.meaning
        paths.value(name, meaning, rule, lambda state: getattr(state.options, option.attribute))
        paths.setter(name, option.slot)(lambda play, value: setattr(play.state.options, option.attribute, value))

    for name, rule in rules.items():
        declare(name, rule, fields_of(options)[name])
    return paths
