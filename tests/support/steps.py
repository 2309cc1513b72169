"""Building a line step by step, as a phone does."""


def labels(seat, text=""):
    return [option.label for option in seat.next(text).options]


def walked(seat, *pieces):
    """The line that the options with those labels make, which must be complete."""
    text = ""
    for piece in pieces:
        (text,) = [option.text for option in seat.next(text).options if option.label == piece]
    assert seat.next(text).complete
    return text
