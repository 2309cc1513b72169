"""The game in sentences, for the report."""

from referee.engine.story import Storyteller
from referee.games.galactic_tableau.state import State


class TableauStory(Storyteller[State]):
    rewordings = (
        (r".*'s turn ends\b.*|.* unslips .*", ""),
        (r"^Hand limit: ", ""),
        (r"^(.+?)'s ([^:]+): (?:Slip it\. )?", r"\1 uses \2. "),
        (r", slipped \(sideways\),| \(hand \d+ → \d+\)| from the deck| Budget \d+\$ → \d+\$\.", ""),
    )
