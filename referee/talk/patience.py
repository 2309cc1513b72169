"""The check while typing must not hold up the next key, so it gives up on a sentence that takes long to read."""

from time import thread_time

from referee.errors import Invalid

SECONDS_WHILE_TYPING = 0.04


class OutOfPatience(Invalid):
    def __init__(self) -> None:
        super().__init__("Enter reads this sentence.")


class Patience:
    """A line that is entered is always read to the end, so what is played never depends on the machine's speed."""

    def __init__(self, *, is_typing: bool) -> None:
        self._until = thread_time() + SECONDS_WHILE_TYPING if is_typing else None

    def check(self) -> None:
        if self._until is not None and thread_time() > self._until:
            raise OutOfPatience
