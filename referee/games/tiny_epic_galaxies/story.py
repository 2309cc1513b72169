"""The game in sentences, for the report."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from referee.blocks import Block, Line
from referee.engine.sentences import Sentence
from referee.engine.story import Scene, Storyteller
from referee.english import joined
from referee.games.tiny_epic_galaxies.state import State

_STEP = re.compile(r"(.+) reaches space \d+ of \d+ at (.+)\.")


class GalaxiesStory(Storyteller[State]):
    rewordings = (
        (r".*'s turn ends\.$|.* rolls \d+ dice from their next turn on\.", ""),
        (r"^(?!.*→)[^:]+ \([\w ]+\): .*planet, .*", ""),  # a planet's card, read out
        (r"a ship flies ", "flies a ship "),
        (r"a ship jumps ", "moves a ship "),
        (r"(?<=[:,] )([^:,]+) \d+ → (\d+) of (\d+)", r"reaches space \2 of \3 at \1"),
        (r"reaches space \d+ of \d+ at [^,]+, (?=colonizes)", ""),
        (r"level \d+ → (\d+)", r"rises to level \1"),
    )
    silent_verbs = ("define",)
    leads = {"energy": "{player} collects energy.", "culture": "{player} collects culture."}

    def sentences(self, scene: Scene[State]) -> list[Sentence]:
        pool = scene.after.turn.pool
        if scene.question and scene.verb in ("dice", "roll") and pool and not scene.told:
            return [Sentence(f"{scene.player}'s dice show {joined(pool)}.")]
        return super().sentences(replace(scene, told=[_with_its_user(it, scene) for it in scene.told]))

    def tell(self, scene: Scene[State], sentences: Sequence[Sentence]) -> None:
        """Of several steps along one track, only the last."""
        told = self.passages[-1].sentences if self.passages and self.passages[-1].round == scene.before.round else []
        if told and sentences and _is_a_step_before(told[-1], sentences[0]):
            told.pop()
        super().tell(scene, sentences)


def _is_a_step_before(last: Sentence, sentence: Sentence) -> bool:
    step = _STEP.fullmatch(last.text)
    if step is None or last.figures:
        return False
    player, planet = step.groups()
    following = _STEP.fullmatch(sentence.text)
    return following.groups() == step.groups() if following else sentence.text == f"{player} colonizes {planet}."


def _with_its_user(block: Block, scene: Scene[State]) -> Block:
    """In place of a planet's action as its card words it."""
    if isinstance(block, Line) and block.tone == "plain":
        planet = block.text.partition(": ")[0]
        if scene.player and planet in scene.after.planets and planet not in scene.after.names:
            return Line(f"{scene.player} uses {planet}.")
    return block
