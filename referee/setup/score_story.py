"""Score-only play in sentences, for the report."""

from typing import Any

from referee.engine.sentences import Sentence
from referee.engine.story import Scene, Storyteller
from referee.english import as_label


class ScoreStory(Storyteller[Any]):
    def sentences(self, scene: Scene[Any]) -> list[Sentence]:
        sentences = super().sentences(scene)
        if scene.verb != "score":
            return sentences
        counted = [
            Sentence(f"{new.name} {_moves(value - old.counters[name])} {as_label(name)}.", (f"now {value}",))
            for old, new in zip(scene.before.players, scene.after.players, strict=True)
            for name, value in new.counters.items()
            if value != old.counters[name]
        ]
        return [*counted, *(it for it in sentences if "→" not in it.text)]


def _moves(amount: int) -> str:
    return f"gains {amount}" if amount > 0 else f"loses {-amount}"
