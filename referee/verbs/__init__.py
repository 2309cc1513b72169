"""The verbs that every game has. Each gets the draft in place of a play, and its slots the position as their state."""

from referee.verbs import (
    check_and_force,
    help,
    history,
    keep,
    loose_dice,
    mending,
    moves,
    renaming,
    showing,
    tracking,
    values,
)

TABLE_VERBS = tuple(
    verb
    for module in (
        showing,
        moves,
        check_and_force,
        values,
        history,
        mending,
        renaming,
        tracking,
        loose_dice,
        keep,
        help,
    )
    for verb in module.verbs
)
