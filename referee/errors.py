"""The ways in which the referee turns something down."""


class RefereeError(Exception):
    """Something was turned down, and nothing changed. `str()` is the message for the players."""


class Invalid(RefereeError):
    """Not understood: unreadable, unknown or ambiguous."""


class SeveralMeanings(Invalid):
    """A sentence could mean any of the strict `lines`."""

    def __init__(self, message: str, lines: list[str]) -> None:
        super().__init__(message)
        self.lines = lines


class BadFile(Invalid):
    """A file can't be read or written."""


class Refused(RefereeError):
    """Understood, but against the rule with the id `rule`."""

    def __init__(self, rule: str, message: str, *, forcible: bool = False) -> None:
        super().__init__(message)
        self.rule = rule
        self.forcible = forcible
