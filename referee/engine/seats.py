"""What a player's own seat may send. The host, who has no seat, may send anything."""

from enum import Enum, auto

from referee.errors import Refused

OWN_SEAT = "own-seat"


class Sender(Enum):
    """Whose seat may send a verb."""

    TURN = auto()  # whoever has to act
    SPEAKER = auto()  # any: the rule function acts for `play.speaker`, and says when they may
    TABLE = auto()  # any: it reports what lies on the table, or starts something that everybody takes part in
    HOST = auto()  # none: it decides for several players


def insist_own(seat: str | None, owner: str | None, doing: str) -> None:
    """Refuses a seat that is not the owner's. With no owner, it is for the host alone."""
    if seat is not None and seat != owner:
        allowed = f"{owner} or the host" if owner else "the host"
        raise Refused(OWN_SEAT, f"Only {allowed} can {doing}.")
