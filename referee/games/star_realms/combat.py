"""Attacking the opponent and their bases."""

from collections.abc import Iterator

from referee.engine.play import change
from referee.engine.verbs import Verbs
from referee.english import counted
from referee.games.star_realms import pools
from referee.games.star_realms.naming import CARD, besides
from referee.games.star_realms.state import Realms, State
from referee.games.star_realms.turn import require_main_phase
from referee.language.cursor import Cursor
from referee.language.names import fitting, fold
from referee.language.slots import ListOf, Misfit, Number, Slot

verbs = Verbs()
DAMAGE = Number[State]().offering(lambda at: [Number(0, at.state.turn.combat)])
BASE = CARD.preferring(lambda state: state.bases(state.opponent))


def require_target(play: Realms, base: str, rule: str) -> None:
    state, foe = play.state, play.state.opponent
    bases = state.bases(foe)
    play.insist(base in bases, rule, f"{foe.name} has no base {base} in play (bases: {counted(bases)}).")
    play.require(state.box[base].is_outpost or not state.outposts(foe), "outposts", _shielded(state, base))


def _shielded(state: State, target: str) -> str:
    outposts = [f"{name} (Defense {state.box[name].defense})" for name in state.outposts(state.opponent)]
    return f"{target} is shielded. The outposts must fall first: {counted(outposts)}."


def destroy(play: Realms, base: str) -> None:
    foe = play.state.opponent
    foe.in_play.remove(next(it for it in foe.in_play if it.name == base))
    foe.discard.append(base)
    play.instruct(f"{foe.name}: {base} is destroyed. Put it in your discard pile.")


def _attacks(state: State) -> Iterator[str]:
    if state.turn.combat:
        yield "attack"
    yield from (f"attack {base}" for base in state.bases(state.opponent))


@verbs.add("attack [N]", "hits the opponent with N Combat, or with all of it", candidates=_attacks, n=DAMAGE)
def attack(play: Realms, n: int | None = None) -> None:
    require_main_phase(play)
    state, foe = play.state, play.state.opponent
    damage = state.turn.combat if n is None else n
    if not damage:
        play.say("No Combat is spent, so there is no attack.")
        return
    play.require(not state.outposts(foe), "outposts", _shielded(state, foe.name))
    pools.spend(play, "combat", damage, f"That attack on {foe.name}", "attacking")
    play.say(f"{state.active.name} attacks for {damage}: {change(foe.name, foe.authority, foe.authority - damage)}.")
    foe.authority -= damage


class _NamedPlayer(Slot[str, State]):
    """Only a whole name, and never one that could mean a base under attack."""

    def read(self, text: str, state: State) -> str:
        named = [name for name in state.names if fold(name) == fold(text)]
        if not named or fitting(text, state.bases(state.opponent)):
            raise Misfit("")
        return named[0]

    def options(self, at: Cursor[State]) -> list[str]:
        return [at.state.opponent.name]


@verbs.add("attack PLAYER [N]", "the same, naming the opponent", player=_NamedPlayer(), n=DAMAGE)
def attack_player(play: Realms, player: str, n: int | None = None) -> None:
    require_main_phase(play)
    foe = play.state.opponent
    play.insist(player == foe.name, "attacking", f"{player} can attack only {foe.name}.")
    attack(play, n)


@verbs.add(
    "attack BASES",
    "destroys bases, paying each one's Defense",
    example="attack war world, barter world",
    bases=ListOf(BASE.offering(lambda at: besides(at.state.bases(at.state.opponent), at.items))),
)
def attack_bases(play: Realms, bases: list[str]) -> None:
    require_main_phase(play)
    for base in bases:
        require_target(play, base, "attacking-bases")
        pools.spend(play, "combat", play.state.box[base].defense, f"Destroying {base}", "attacking-bases")
        play.say(f"{play.state.active.name} attacks {base} with {play.state.box[base].defense} Combat.")
        destroy(play, base)
