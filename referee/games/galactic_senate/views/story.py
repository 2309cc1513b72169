"""The game in sentences, and its battles, for the report."""

from collections import Counter

from referee.engine.sentences import Sentence
from referee.engine.story import BattleSummary, Force, Scene, Storyteller
from referee.games.galactic_senate.model.pieces import Planet, Unit
from referee.games.galactic_senate.model.state import State


class SenateStory(Storyteller[State]):
    rewordings = (
        (r"^The \w+ phase ends\b.*|.* is a new terrain\.|^Every chit is face up.*|^Everyone has a homeworld.*", ""),
        (r"^[^:]+: labour \d+, .*|^\w+ is called: nobody .*|^A wild chit can .*|.* is done\.|.*'s action ends\.", ""),
        (r"^(\w+) is called: (.+?) may .*", r"\1 is chosen by \2."),
        (r"^([^:]+): put \d+ civilians? on ([^,]+), population \d+ → (\d+)\.", r"\1's \2 grows to \3 civilians."),
        (r"^([^:]+): put (.+)", r"\1 puts \2"),
        (r"^(?:Building Max|Labour \d+|Next is).*| Unused MP adds .*", ""),
        (r"^(.+?) flips (?:the wild chit for )?(\w+), and may .*", r"\1 takes the \2 action."),
        (r"^([^:]+): move (.+), (.+) → (.+) \(.*", r"\1 moves \2 from \3 to \4."),
        (r"^([^:]+): place (.+)", r"\1 places \2"),
        (r"^Take (.+ and .+) off the board\.", r"\1 are lost."),
        (r"^Take (.+) off the board\.", r"\1 is lost."),
        (r"^([^:]+): (.+ loses a \w+), population.*", r"\1's \2."),
        (r".* is a new system\.|.*: counts research points, .*", ""),
        (r"^([^:]+) to ([^:]+): distance (\d+)\.", r"A link of distance \3 joins \1 and \2."),
        (r": revenue (\d+) − upkeep (\d+),", r": collects \1 revenue less \2 upkeep,"),
        (r": (gains|loses) (\d+), (\w+) (?=-?\d+ →)", r": \1 \2 \3, \3 "),
        (r": rank (\d+) in ", r": takes rank \1 in "),
        (r"(explores [^:]+): look at .*", r"\1."),
    )
    closing_verbs = ("end",)
    silent_verbs = ("define",)

    def __init__(self) -> None:
        super().__init__()
        self._fielded: list[list[Unit]] = []  # by side, in the open battle
        self._assault: BattleSummary | None = None

    def follow(self, scene: Scene[State]) -> None:
        was, now, sentences = scene.before.battle, scene.after.battle, self.sentences(scene)
        goes_on = was and now and (was.system, was.sides) == (now.system, now.sides)
        if was and self._fielded:
            self.battles[-1].course += sentences
            self._count_losses(scene.after)
            if goes_on and scene.verb != "note":
                return
            if not goes_on:
                sentences = [Sentence(self._conclude(was.system)), *(sentences[:1] if now else [])]
        if now and not (goes_on and self._fielded):
            self._fielded = [scene.after.forces(side, now.system) for side in now.sides]
            forces = [Force(side, [], []) for side in now.sides]
            title = f"{now.sides[0]} attacks {now.sides[1]} at {now.system}"
            self.battles.append(BattleSummary(scene.before.round, title, forces=forces))
            self._count_losses(scene.after)
        if not (was or now):
            self._follow_the_assault(scene, sentences)
        self.tell(scene, sentences)

    def _follow_the_assault(self, scene: Scene[State], sentences: list[Sentence]) -> None:
        """From `bombard`, `invade` or `capture` on, for as long as the lines go on with it."""
        number = scene.before.round
        if scene.verb in ("bombard", "invade", "capture") and (planet := _assaulted(scene)):
            title = f"{scene.player} assaults {planet.owner}'s {planet.name}"
            if not (self._assault and (self._assault.round, self._assault.title) == (number, title)):
                self._assault = BattleSummary(number, title, f"{planet.owner} holds it.")
                self.battles.append(self._assault)
        elif scene.verb not in ("choose", "lose", "note", "dice", "roll", "no", "define"):
            self._assault = None
        if self._assault:
            for planet in scene.after.planets:
                if any(it.name == planet.name and it.owner != planet.owner for it in scene.before.planets):
                    self._assault.outcome = f"{planet.owner} captures it."
            self._assault.course += sentences

    def _count_losses(self, state: State) -> None:
        left, battle = {unit.name for unit in state.units}, self.battles[-1]
        battle.forces = [
            Force(force.name, [it.type for it in units], [it.type for it in units if it.name not in left])
            for force, units in zip(battle.forces, self._fielded, strict=True)
        ]

    def _conclude(self, system: str) -> str:
        battle, self._fielded = self.battles[-1], []
        standing = [force.name for force in battle.forces if len(force.lost) < len(force.units)]
        result = f"{standing[0]} wins the battle" if len(standing) == 1 else "Nobody wins the battle"
        battle.outcome = f"{result} at {system}."
        return battle.outcome


def _assaulted(scene: Scene[State]) -> Planet | None:
    """The planet that has just been bombarded or invaded, or has changed hands, as it was."""
    owners = {it.name: it.owner for it in scene.after.planets}
    old, new = (
        Counter(name for action in state.open_actions for name in (*action.bombarded, *action.invaded))
        for state in (scene.before, scene.after)
    )
    hit = (it for it in scene.before.planets if it.name in new - old or owners.get(it.name) != it.owner)
    return next(hit, None)
