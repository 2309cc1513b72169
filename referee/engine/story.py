"""How a game's story is told in the report. `Storyteller` tells any game's; a subclass can tell its own better."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic

from msgspec import Struct

from referee.blocks import Block, Line
from referee.engine.sentences import Rewording, Sentence, retold, spelt_out, subject_of
from referee.engine.state import S
from referee.reply import Term

OVERRULED = Sentence("A rule is overruled.")


class Scene(Struct, Generic[S], frozen=True, kw_only=True):
    """One command of the log, played again. The states hold secrets, and nothing else here does.

    `player` is empty for the table's command. `question` is the public one that it answers, and `changes` says how
    the public figures differ. A whole line that can't be played again is one scene, with no `verb` and nothing `told`.
    """

    before: S
    after: S
    player: str
    changes: Callable[[], list[str]]
    verb: str = ""
    arguments: str = ""
    question: str = ""
    corrects: bool = False
    overrules: bool = False
    told: Sequence[Block] = ()
    happened: Sequence[Any] = ()


class Passage(Struct, frozen=True):
    """What one player did at a stretch. `seat` is None for the table."""

    round: int
    seat: int | None
    sentences: list[Sentence]


class Force(Struct, frozen=True):
    """One side of a battle. Its `units` are all that fought."""

    name: str
    units: list[str]
    lost: list[str]
    withdrawn: list[str] = []


class BattleSummary(Struct):
    round: int
    title: str
    outcome: str = "It is still being fought."
    forces: list[Force] = []
    course: list[Sentence] = []


class Series(Struct, frozen=True):
    """For a chart: each seat's values by round."""

    title: str
    by_seat: Sequence[Mapping[int, int | None]]


class Section(Struct, frozen=True):
    """A part of the report that only this game has."""

    title: str
    charts: Sequence[Series] = ()
    blocks: Sequence[Block] = ()


class Storyteller(Generic[S]):
    """It follows the scenes in order, and is then asked for what it has made of them.

    The `rewordings` are applied to each thing that the table was told. For a verb that announces only figures, or
    nothing, `leads` has a sentence, with the fields `player` and `arguments`. The `silent_verbs` are no part of the
    story, and what the `closing_verbs` bring about is the whole table's.
    """

    rewordings: Sequence[Rewording] = ()
    leads: Mapping[str, str] = {}
    silent_verbs: Sequence[str] = ()
    closing_verbs: Sequence[str] = ()
    map = "map"  # the one of the game's `things` that the slider steps through

    def __init__(self) -> None:
        self.passages: list[Passage] = []
        self.battles: list[BattleSummary] = []

    def follow(self, scene: Scene[S]) -> None:
        self.tell(scene, self.sentences(scene))

    def stop(self, state: S) -> str:
        """The stop of the slider that this state belongs to. Empty for none."""
        return f"round {state.round}"

    def sections(self, state: S) -> list[Section]:
        """Given the last state."""
        return []

    def working(self, seat: int) -> list[Term] | None:
        """For a score that is no Sum: what has changed it. None leaves that to the report."""
        return None

    def tell(self, scene: Scene[S], sentences: Sequence[Sentence]) -> None:
        names, number = scene.after.names, scene.before.round
        player = scene.player or (subject_of(sentences[0].text, names) if sentences else "")
        seat = names.index(player) if player in names and scene.verb not in self.closing_verbs else None
        if self.passages and (self.passages[-1].round, self.passages[-1].seat) == (number, seat):
            self.passages[-1].sentences.extend(sentences)
        elif sentences:
            self.passages.append(Passage(number, seat, list(sentences)))

    def sentences(self, scene: Scene[S]) -> list[Sentence]:
        if scene.verb == "note":
            return [Sentence(f"A note: “{scene.arguments}”")]
        if scene.verb in self.silent_verbs:
            return []
        if scene.corrects:
            told = [it.text for it in scene.told if isinstance(it, Line) and it.tone == "plain"] or scene.changes()
            return [Sentence("A correction is made.", tuple(it.removeprefix("Corrected: ").rstrip(".") for it in told))]
        sentences = retold(scene.told, scene.after.names, self.rewordings)
        if not (sentences and sentences[0].text):
            sentences = self._unannounced(scene, sentences[0].figures if sentences else ())
        return [OVERRULED, *sentences] if scene.overrules else sentences

    def _unannounced(self, scene: Scene[S], figures: tuple[str, ...]) -> list[Sentence]:
        """For a command of which the referee said nothing, or only which figures changed."""
        player = scene.player or subject_of("".join(figures[:1]), scene.after.names) or "The table"
        if scene.verb in self.leads:
            return [Sentence(self.leads[scene.verb].format(player=player, arguments=scene.arguments), figures)]
        if scene.told:
            return spelt_out(figures)
        if scene.verb in ("dice", "roll") and scene.arguments:
            return [Sentence(f"{player} rolls {scene.arguments}.")]
        if scene.question and scene.verb in ("choose", "yes", "no"):
            asked = scene.question.partition("\n")[0].partition(" (`")[0].removesuffix(".")
            return [Sentence(f"Asked “{asked}”, {player} answers {scene.arguments or scene.verb}.")]
        return spelt_out(scene.changes())
