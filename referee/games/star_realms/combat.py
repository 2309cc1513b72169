"""Attacking opponents and their bases."""

from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.english import counted, joined
from referee.errors import Invalid
from referee.games.star_realms import market, pools
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.naming import CARD, besides
from referee.games.star_realms.powers import trait
from referee.games.star_realms.state import Player, Realms, State
from referee.games.star_realms.targets import owner_of, reachable_bases, shields, victims, whose_bases
from referee.games.star_realms.turn import require_main_phase
from referee.language.cursor import Cursor
from referee.language.names import fitting, fold
from referee.language.slots import ListOf, Misfit, Number, Slot

verbs = Verbs()
DAMAGE = Number[State]().offering(lambda at: [Number(0, at.state.turn.combat)])
BASE = CARD.preferring(lambda state: reachable_bases(state, state.active))


def defense(state: State, owner: Player, base: str) -> int:
    """Against the player on turn."""
    return max(1, state.box[base].defense + trait(state, owner, "fortify") - trait(state, state.active, "fortify"))


def exposed_owners(state: State, attacker: Player, base: str, *, at_least_one: bool = True) -> list[Player]:
    """The opponents with such a base that no outpost shields. Where that is overruled, all who have one."""
    owners = [foe for foe in whose_bases(state, attacker) if base in state.bases(foe)]
    exposed = [foe for foe in owners if state.box[base].is_outpost or not shields(state, foe)]
    return exposed or (owners if at_least_one else [])


def require_target(play: Realms, attacker: Player, base: str, rule: str) -> None:
    state = play.state
    foes, bases = whose_bases(state, attacker), reachable_bases(state, attacker)
    lack = f"{foes[0].name} has no base" if len(foes) == 1 else f"{joined(it.name for it in foes)} have no base"
    play.insist(base in bases, rule, f"{lack} {base} in play (bases: {counted(bases)}).")
    owner = exposed_owners(state, attacker, base)[0]
    play.require(state.box[base].is_outpost or not shields(state, owner), "outposts", _shielded(state, owner, base))


def _shielded(state: State, foe: Player, target: str) -> str:
    outposts = [f"{name} (Defense {defense(state, owner, name)})" for owner, name in shields(state, foe)]
    return f"{target} is shielded. The outposts must fall first: {counted(outposts)}."


def leave_play(play: Realms, owner: Player, base: str) -> bool:
    """Returns whether the card is still in the game, which a token is not. Of two copies, a spent one goes."""
    copies = [it for it in owner.in_play if it.name == base]
    owner.in_play.remove(min(copies, key=lambda it: len(it.ready)))
    if play.state.box[base].pile != "token":
        return True
    note(play, What.SCRAPPED, owner, base, "tokens", quiet=True)
    play.instruct(f"{owner.name}: put {base} {market.put_on_scrap_heap(play.state, base)}.")
    return False


def destroy(play: Realms, owner: Player, base: str, what: What = What.DESTROYED) -> None:
    note(play, what, owner, base, "destroying")
    if leave_play(play, owner, base):
        owner.discard.append(base)
        play.instruct(f"{owner.name}: {base} is destroyed. Put it in your discard pile.")


def _sole_victim(state: State) -> Player | None:
    """The one whom a bare `attack` means. A team is one target."""
    foes = victims(state, state.active)
    return foes[0] if len(foes) == 1 or state.options.format == "hydra" else None


def attacks(state: State) -> Iterator[str]:
    if state.turn.combat:
        yield from ["attack"] if _sole_victim(state) else (f"attack {it.name}" for it in victims(state, state.active))
    yield from (f"attack {base}" for base in reachable_bases(state, state.active))


def can_attack(state: State) -> bool:
    """Whether the Combat is enough to hurt a player or to destroy a base."""
    attacker, combat = state.active, state.turn.combat
    costs = [1 for foe in victims(state, attacker) if not shields(state, foe)]
    for base in reachable_bases(state, attacker):
        costs += [defense(state, owner, base) for owner in exposed_owners(state, attacker, base, at_least_one=False)]
    return any(cost <= combat for cost in costs)


@verbs.add("attack [N]", "hits the opponent with all your Combat; or with N of it", candidates=attacks, n=DAMAGE)
def attack(play: Realms, n: int | None = None) -> None:
    require_main_phase(play)
    state, foe = play.state, _sole_victim(play.state)
    if foe is None and (state.turn.combat if n is None else n):
        lines = (f"`attack {it.name}{'' if n is None else f' {n}'}`" for it in victims(state, state.active))
        raise Invalid(f"Attack whom? Type {joined(lines, 'or')}.")
    _hit(play, foe or state.opponent, n)


def _hit(play: Realms, foe: Player, spent: int | None) -> None:
    state = play.state
    spent = state.turn.combat if spent is None else spent
    if not spent:
        play.say("No Combat is spent, so there is no attack.")
        return
    play.require(not shields(state, foe), "outposts", _shielded(state, foe, foe.name))
    pools.spend(play, "combat", spent, f"That attack on {foe.name}", "attacking")
    stopped = min(spent, shield_of(state, foe))
    result = pools.change_authority(play, foe, stopped - spent, "attacking")
    play.say(
        f"{state.active.name} attacks for {spent}{f', less {stopped} for the shield' if stopped else ''}: {result}."
    )
    if foe.authority <= 0 and not state.winners:
        play.say(f"{foe.name} is out of the game.")


def shield_of(state: State, foe: Player) -> int:
    return sum(trait(state, member, "shield") for member in state.side(foe))


class _NamedPlayer(Slot[str, State]):
    """Never a name that could mean a base under attack. With two players, who need none, only a whole name."""

    def read(self, text: str, state: State) -> str:
        named = [name for name in state.names if fold(name) == fold(text)]
        if not named and len(state.players) > 2 and fold(text) not in state.box.by_folded_name:
            named = fitting(text, state.names)
        if len(named) != 1 or fitting(text, reachable_bases(state, state.active)):
            raise Misfit("")
        return named[0]

    def options(self, at: Cursor[State]) -> list[str]:
        return [it.name for it in at.state.foes(at.state.active)]


@verbs.add("attack PLAYER [N]", "the same, naming the opponent", player=_NamedPlayer(), n=DAMAGE)
def attack_player(play: Realms, player: str, n: int | None = None) -> None:
    require_main_phase(play)
    state, attacker = play.state, play.state.active
    allowed = [it.name for it in victims(state, attacker)]
    text = f"{attacker.name} can attack only {joined(allowed, 'or')}."
    rule = "attacking" if len(state.players) == 2 else state.options.format
    play.insist(player in [it.name for it in state.foes(attacker)], rule, text)
    play.require(player in allowed, rule, text)
    _hit(play, state.player(player), n)


@verbs.add(
    "attack BASES",
    "destroys bases, paying each one's Defense",
    example="attack war world, barter world",
    must_finish=True,
    bases=ListOf(BASE.offering(lambda at: besides(reachable_bases(at.state, at.state.active), at.items))),
)
def attack_bases(play: Realms, bases: list[str]) -> None:
    require_main_phase(play)
    state, attacker = play.state, play.state.active
    for base in bases:
        require_target(play, attacker, base, "attacking-bases")
        if owner := owner_of(play, attacker, base, exposed_owners(state, attacker, base)):
            cost = defense(state, owner, base)
            pools.spend(play, "combat", cost, f"Destroying {base}", "attacking-bases")
            play.say(f"{attacker.name} attacks {base} with {cost} Combat.")
            destroy(play, owner, base)
