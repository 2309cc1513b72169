"""The game's options, with the figures of a Rogue Galaxy's mat, so that `keep` saves those too."""

from typing import Annotated, Literal

from referee.engine.state import Record
from referee.errors import Invalid
from referee.games.tiny_epic_galaxies.components import ENDING_VP, MOST_DICE, TOP_LEVEL
from referee.language.cursor import Cursor
from referee.language.keys import Key
from referee.language.slots import ListOf, Name, Number, Offer, Slot

Edition = Literal["print-and-play", "retail"]
MAT = Name[object]("Rogue Galaxy", ("Rothkel", "Artemis", "Zendica", "Hades", "Gamelyn"))


class ByLevel(Slot[str, object]):
    """A number for each level, kept as text: `0 1 2`."""

    def __init__(self, number: Number[object], fewest: int = 1, most: int = TOP_LEVEL) -> None:
        self.number, self.fewest, self.most = number, fewest, most

    def of_length(self, levels: int) -> "ByLevel":
        return ByLevel(self.number, levels, levels)

    def read(self, text: str, state: object) -> str:
        numbers = [self.number.read(word, state) for word in text.replace(",", " ").split()]
        if not self.fewest <= len(numbers) <= self.most:
            wanted = self.most if self.fewest == self.most else f"{self.fewest} to {self.most}"
            raise Invalid(f"Give one number for each level: {wanted} of them, not {len(numbers)}.")
        return " ".join(map(str, numbers))

    def options(self, at: Cursor[object]) -> list[Offer]:
        number = self.number.offering(lambda at: [self.number] if len(at.items) < self.most else [])
        return [ListOf(number, counts=False, enough=lambda at: len(at.items) >= self.fewest, parted_by=" ")]


DICE_BY_LEVEL = ByLevel(Number(1, MOST_DICE))
VP_BY_LEVEL = ByLevel(Number(0, ENDING_VP))


class Options(Record):
    home_energy: Annotated[bool, Key("each ship at home yields 1 energy, as in the retail game")] = False
    mared_ties: Annotated[bool, Key("Mared's cheap upgrade also works when tied for the lowest level")] = False
    edition: Annotated[
        Edition,
        Key(
            "retail takes 1 to 5 players, not 2 to 4, and has secret missions and energy at home",
            question="Which edition is on the table? The retail box has five mats, secret missions and the solo game.",
            rare=True,
        ),
    ] = "print-and-play"
    rogue_mat: Annotated[str | None, Key("solo: which Rogue Galaxy", MAT)] = None
    rogue_dice: Annotated[str | None, Key("solo: its dice at each level before the skull", DICE_BY_LEVEL)] = None
    rogue_vp: Annotated[str | None, Key("solo: its VP at each of those levels", VP_BY_LEVEL)] = None
    rogue_rerolls: Annotated[bool, Key("solo, harder: it rerolls each unusable die once")] = False
