"""The game in sentences, and its battles, for the report."""

import re

from msgspec.structs import replace

from referee.blocks import Line
from referee.engine.sentences import Sentence, subject_of
from referee.engine.story import BattleSummary, Force, Scene, Storyteller
from referee.games.sternenkinder.battles.state import Battle, ongoing
from referee.games.sternenkinder.model.state import State
from referee.games.sternenkinder.model.turns import in_game

KINDS = {"space": "A space battle", "ground": "A ground battle", "fast": "A space battle", "easy": "A battle"}
_OF_THE_FIGHTING = re.compile(r"\b(?:red|blue)\d|^Battle round|\(red\) attacks| owns | also has | wins the battle")


class SternStory(Storyteller[State]):
    rewordings = (
        (r"^Round \d+'s \w+ phase is closed\.|^Nothing is left to do in.*|^These battles must be.*|^\d+\. .*`.*", ""),
        (r"^.* ha(?:s|ve) nothing left to do, and (?:is|are) passed.*|^.* passes, for the rest of .*", ""),
        (r"^.* may `use`.*|^Preventing it would take.*|.* rests on a guessed icon.*", ""),
        (r'^The display: .*|^".*" is new to the referee\.', ""),
        (r"^Income less upkeep:$", "Income is paid, less upkeep."),
        (r"^(.+)'s (\w+): (\d+\.\d+|\S+) → (?:.* → )?(\d+\.\d+)\.$", r"\1 moves \2 from \3 to \4."),
        (r"^(\d+\.\d+): ([^→]+) → ([^→]+)$", r"On \1, \2 becomes \3"),
        (r"^(\d+\.\d+): ([^→]+)$", r"Hex \1 is revealed: \2"),
        (r"^Round \d+: (.+ takes the first player marker)", r"\1"),
    )
    leads = {
        "cabinet": "{player}'s cabinet acts: {arguments}.",
        "gain": "{player} gains {arguments}.",
        "pay": "{player} pays {arguments}.",
        "take": "{player} takes {arguments}.",
        "loot": "{player} spends loot.",
    }
    silent_verbs = ("define", "icon")
    closing_verbs = ("end", "done", "pass")
    map = "galaxy"

    def __init__(self) -> None:
        super().__init__()
        self._open: BattleSummary | None = None

    def stop(self, state: State) -> str:
        """In a skirmish, each round of each battle."""
        battle = ongoing(state)
        if in_game(state):
            return super().stop(state)
        if battle is None:
            return ""
        return f"{f'round {battle.round}' if battle.round else 'the setup'} of battle {max(1, len(self.battles))}"

    def sentences(self, scene: Scene[State]) -> list[Sentence]:
        """Without the text of a policy's card."""
        told = scene.told
        if scene.verb == "policy":
            told = [it for it in told if not isinstance(it, Line) or subject_of(it.text, scene.after.names)]
        return super().sentences(replace(scene, told=told))

    def follow(self, scene: Scene[State]) -> None:
        sentences, battle = self.sentences(scene), scene.after.battle
        if battle is None or not (ongoing(scene.before) or battle != scene.before.battle):
            self.tell(scene, sentences)
            return
        told = [it for it in sentences if scene.verb == "note" or not _OF_THE_FIGHTING.search(it.text)]
        if self._open is None and not ongoing(scene.before) and not ongoing(scene.after) and scene.verb:
            self.tell(scene, sentences)  # the last battle was corrected
            return
        if self._open is None:
            self._open = BattleSummary(scene.before.round, "")
            self.battles.append(self._open)
        summary, engagement = self._open, scene.after.engagement or scene.before.engagement
        place = f" in {engagement.at}" if engagement else ""
        summary.title = f"{KINDS[battle.mode]}{place}: {battle.attacker.player} attacks {battle.defender.player}"
        summary.forces = _forces(battle)
        summary.course += sentences
        if battle.stage == "over":
            summary.outcome, self._open = _outcome(battle), None
            self.tell(scene, [Sentence(f"{summary.title}. {summary.outcome}"), *told])
        elif scene.verb == "note":
            self.tell(scene, told)


def _forces(battle: Battle) -> list[Force]:
    return [
        Force(
            party,
            [unit.type for unit in units],
            [unit.type for unit in units if unit.status == "destroyed"],
            [unit.type for unit in units if unit.status == "withdrawn"],
        )
        for side in (battle.attacker, battle.defender)
        for party in side.parties
        for units in [side.units_of(party)]
    ]


def _outcome(battle: Battle) -> str:
    when = f"in battle round {battle.round}" if battle.round else "without a shot"
    if battle.winner is None:
        return f"It ends {when}, and nobody wins."
    how = " by a stalemate" if battle.stalemate else ""
    return f"{battle.side(battle.winner).player} wins{how} {when}{f', with {battle.loot} loot' if battle.loot else ''}."
