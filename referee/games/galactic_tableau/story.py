"""The game in sentences, for the report."""

from referee.engine.sentences import Sentence
from referee.engine.story import Scene, Storyteller
from referee.games.galactic_tableau.state import State


class TableauStory(Storyteller[State]):
    rewordings = (
        (r".*'s turn ends\b.*|.* unslips .*|^Passed: .*", ""),
        (r"^Hand limit: ", ""),
        (r"^(.+?)'s ([^:]+): (?:Slip it\. )?", r"\1 uses \2. "),
        (r", slipped \(sideways\),| \(hand \d+ → \d+\)| from the deck| Budget \d+\$ → \d+\$\.", ""),
    )
    silent_verbs = ("define",)

    def sentences(self, scene: Scene[State]) -> list[Sentence]:
        """An answer that brings nothing about is left out: offers are taken by their numbers."""
        return [] if scene.question and not scene.told else super().sentences(scene)
