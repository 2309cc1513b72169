"""A ledger is a game with only its accounts kept. It has the game's verbs and paths, less those that `needs` marks."""

from collections.abc import Iterable, Sequence

from referee.engine.paths import Paths
from referee.engine.verbs import Verb


def ledger_verbs(of_game: Iterable[Verb], own: Sequence[Verb]) -> tuple[Verb, ...]:
    """The ledger's `own` verbs, each replacing all the game's forms of its word, then those that need nothing."""
    replaced = {verb.word for verb in own}
    return (*own, *(verb for verb in of_game if not verb.needs and verb.word not in replaced))


def ledger_hints(of_game: Iterable[Verb], kept: Iterable[Verb], hint: str) -> dict[str, str]:
    """The `hint` for each of the game's verbs that the ledger lacks."""
    words = {verb.word for verb in kept}
    return {verb.word: hint for verb in of_game if verb.word not in words}


def ledger_paths(of_game: Sequence[Paths]) -> Paths:
    """The game's paths and setters that need nothing. A setter goes with its path, whichever group declares that."""
    declared = [path for group in of_game for path in group.declared]
    left_out = {path.pattern for path in declared if path.needs}
    kept = Paths()
    kept.declared = [path for path in declared if not path.needs]
    kept.setters = {
        pattern: setter
        for group in of_game
        for pattern, setter in group.setters.items()
        if not setter.needs and pattern not in left_out
    }
    return kept
