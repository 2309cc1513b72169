"""Vault, a guessing game written against the first plug-in interface. It must keep working without any change."""

import re

from referee.engine.defining import Blank, Form
from referee.engine.figures import Concealed
from referee.engine.game import Game
from referee.engine.paths import Paths, possible
from referee.engine.questions import Question
from referee.engine.restoring import known, sound
from referee.engine.state import PLAYER, GameState, Record, Seat
from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.language.effects import effects_text, read_effects
from referee.language.names import fitting
from referee.language.slots import Name, Number, Slot
from referee.views import Grid, Line, joined, plural


class Options(Record):
    pass


class Player(Seat):
    code: str = ""
    gold: int = 5


class Tool(Record):
    name: str
    effects: str


class State(GameState[Player], kw_only=True):
    options: Options
    turn: str
    defined: list[Tool] = []


class Code(Slot[str]):
    most_words = 1

    def read(self, text, state):
        if not re.fullmatch(r"[xyz]{3}", text.lower()):
            raise Invalid("A code is three letters of x, y and z.")
        return text.lower()

    def completions(self, start, state):
        return fitting(start, ["xxx", "yyy", "zzz"])


class Stake(Question[int]):
    verbs = ("choose",)

    def __init__(self, player):
        super().__init__(player.name, "How much gold do you stake?", "cracking", secret=True)
        self.most = player.gold

    def hear(self, play, command):
        self.answer = Number(1).read(command.arguments, play.state)
        play.insist(self.answer <= self.most, "cracking", f"{self.who} has less gold than that.")
        return True

    def answers(self, play):
        return ["choose 1"]


class Effects(Slot[str]):
    def read(self, text, state):
        return effects_text(read_effects(text, {"gain-gold": True, "wait": False}, 9))


class ToolForm(Form[Tool]):
    kind, record = "tool", Tool
    blanks = (Blank("effects", "what it does", Effects(), "gain-gold 1"),)

    def names(self, state):
        return [tool.name for tool in state.defined]

    def present(self, state, name):
        return next(tool for tool in state.defined if tool.name == name)

    def reserved(self, state):
        return state.names

    def text(self, state, name):
        return f"{name}: {self.present(state, name).effects}."


FORM = ToolForm()
verbs, paths = Verbs(), Paths()
paths.field("PLAYER.code", "the code of the vault", "cracking", Code(), secret=lambda state: True)
paths.value("PLAYER.gold", "the gold held", "cracking", lambda state, player: player.gold)


@paths.setter("PLAYER.gold", Number(-99))
def set_gold(play, gold, player):
    possible(play, gold >= 0, "Nobody owes gold.")
    player.gold = gold


@verbs.add("lock CODE", "sets your code", "aside", secret=True, example="lock xyz", code=Code())
def lock(play, code):
    player = play.state.player(play.speaker or play.state.turn)
    player.code = code
    play.say(f"{player.name} locks the vault.")


@verbs.add(
    "crack VICTIM with CODE [twice]",
    "guesses a code for a stake",
    candidates=lambda state: [f"crack {player.name} with xxx" for player in state.players],
    victim=PLAYER,
    code=Code(),
)
def crack(play, victim, code, twice=False):
    state, thief = play.state, play.state.player(play.state.turn)
    play.require_turn(thief.name)
    play.require(victim is not thief, "cracking", "Nobody cracks their own vault.")
    stake = play.ask(Stake(thief)) * (2 if twice else 1)
    winner, loser = (thief, victim) if code == victim.code else (victim, thief)
    stake = min(stake, loser.gold)
    winner.gold, loser.gold = winner.gold + stake, loser.gold - stake
    play.say(f"{winner.name} wins {plural(stake, 'coin')}.")
    state.turn = state.others(thief.name)[0].name


@verbs.add("use TOOL", "uses a tool", tool=Name("tool", FORM.names))
def use(play, tool):
    effects = dict(read_effects(FORM.present(play.state, tool).effects, {"gain-gold": True, "wait": False}, 9))
    play.state.player(play.state.turn).gold += effects.get("gain-gold", 0)


class Vault(Game[State]):
    id, title, seats = "vault", "Vault", range(2, 3)
    state_type, options, path_groups = State, Options, (paths,)
    verbs = (*verbs, *FORM.verbs("define drill effects=gain-gold 1"))
    definitions = staticmethod(FORM.definitions)
    adopt = staticmethod(FORM.adopt)
    describe = staticmethod(FORM.describe)

    def set_up(self, names, options):
        return State(players=[Player(name) for name in names], options=options, turn=names[0])

    def introduce(self, state):
        return [Line("Each of you: `lock` a code.", "hands")]

    def restore(self, state):
        FORM.restore(state)
        state.turn = known(state.turn, state.names, "player", "turn")
        sound(all(player.gold >= 0 for player in state.players), "players", "nobody owes gold")

    def turn(self, state):
        return state.turn

    def phase(self, state):
        return "over" if self.winners(state) else "play"

    def winners(self, state):
        return [state.others(player.name)[0].name for player in state.players if not player.gold]

    def scores(self, state):
        return joined(f"{player.name} {player.gold}" for player in state.players)

    def standing(self, state):
        return "".join(f"{name} wins!" for name in self.winners(state)) or f"{state.turn} to crack."

    def figures(self, state):
        codes = {f"{player.name}'s code length": Concealed(len(player.code)) for player in state.players}
        return {"Turn": state.turn} | {player.name: player.gold for player in state.players} | codes

    def things(self, state):
        return []

    def show(self, state, thing):
        return [Grid([(player.name, player.gold) for player in state.players])]


GAME = Vault()
