"""`set track score`: the table drops to scores in mid-game."""

import re

from referee.blocks import Line
from referee.engine.play import change
from referee.engine.position import Position
from referee.engine.run import Run, Unforeseeable
from referee.engine.seats import insist_own
from referee.engine.verbs import Verbs
from referee.errors import Refused
from referee.interpreter.draft import Draft
from referee.language.slots import Name
from referee.rules.scoring import main_counter
from referee.storage.log import LoggedCommand

verbs = Verbs()
FEWEST_SCORED = 2


@verbs.add(
    "set track TRACK",
    "drops to scores only, for the rest of the game",
    "aside",
    example="set track score",
    claims=re.compile(r"track \S+", re.IGNORECASE).fullmatch,
    track=Name("track", ("score", "full", "ledger"), aliases={"scores": "score"}),
)
def set_track(draft: Draft, track: str) -> None:
    from referee.setup.scorepad import ScorePad

    game, state = draft.game, draft.state
    insist_own(draft.seat, None, "change how much is tracked")
    if track == game.track:
        raise Refused("score-only", f"The track is already {track}.")
    if track != "score":
        raise Refused("score-only", "A game under way can only drop to scores. To track more, start a new one.")
    if game.winners(state):
        raise Refused("game-over", "The game is over.")
    if len(state.players) < FEWEST_SCORED or not main_counter(game.id):
        raise Refused(
            "score-only", f"Scores are kept only for {FEWEST_SCORED} players or more, in a game that has any."
        )
    pad = ScorePad(game)
    counters = {f"PLAYER.{name}" for name in pad.scoring.counters}
    if draft.blind and any(path.seen_by.is_secret for path in game.paths if path.pattern in counters):
        raise Unforeseeable("Allowed. It would put every score on the table, the secret ones too.")
    if draft.position.question:
        draft.show(Line("The open question is dropped."))
    draft.position = Position(Run(pad, pad.taking_over(state), draft.position.run.seed))
    draft.record(LoggedCommand("set track score", correction="open"))
    draft.show(Line(f"Corrected: {change('track', game.track, track)}."), *pad.introduce(draft.state))
