"""What cards do to opponents and to bases."""

from referee.english import plural
from referee.games.star_realms import combat
from referee.games.star_realms.abilities import Source
from referee.games.star_realms.acquiring import receive
from referee.games.star_realms.choices import choose_one, choose_word
from referee.games.star_realms.grammar import effect
from referee.games.star_realms.happenings import What, note
from referee.games.star_realms.state import Player, Realms
from referee.games.star_realms.targets import owner_of, reachable_bases, victims, whose_bases


def _owe(play: Realms, source: Source, foe: Player, count: int) -> None:
    note(play, What.OWED, foe, source.card.name, "forced-discards", count)
    if foe.owes >= foe.hand:
        play.report(source.label, f"{foe.name} has no card left to discard")
        return
    foe.owes = min(foe.owes + count, foe.hand)
    play.report(source.label, f"{foe.name} owes {plural(foe.owes, 'discard')}")


@effect(
    "foe-discards [N]",
    lambda n=1: f"your opponent discards {'a card' if n == 1 else plural(n, 'card')}",
    see="forced-discards",
    aims=True,
)
def _foe_discards(play: Realms, source: Source, n: int = 1) -> None:
    names = [it.name for it in victims(play.state, source.player)]
    if name := choose_word(play, source.player, f"{source.label}: who must discard?", "targets", names):
        _owe(play, source, play.state.player(name), n)


@effect("each-foe-discards", "each opponent discards a card", see="forced-discards")
def _each_foe_discards(play: Realms, source: Source) -> None:
    for foe in play.state.foes(source.player):
        _owe(play, source, foe, 1)


@effect("destroy-base", "you may destroy an opposing base without Combat", see="destroy-target", asks=True)
def _destroy_base(play: Realms, source: Source) -> None:
    state, player = play.state, source.player
    foes = whose_bases(state, player)
    alone = foes[0].name if len(foes) == 1 else ""
    base = choose_one(
        play,
        player,
        f"{source.label} may destroy a base of {alone or 'an opponent'}'s.",
        "destroy-target",
        lambda: reachable_bases(state, player),
        lambda base: combat.require_target(play, player, base, "destroy-target"),
        optional=True,
        if_none=f"{source.label}: {f'{alone} has no' if alone else 'no opponent has a'} base to destroy.",
        topic="destroy",
    )
    if base and (owner := owner_of(play, player, base, combat.exposed_owners(state, player, base))):
        combat.destroy(play, owner, base)


@effect("bounce-base", "you may return a base in play to its owner's hand", see="returning-bases", asks=True)
def _bounce_base(play: Realms, source: Source) -> None:
    state, player = play.state, source.player

    def check(base: str) -> None:
        if base not in state.bases(player):
            combat.require_target(play, player, base, "returning-bases")

    base = choose_one(
        play,
        player,
        f"{source.label} may return a base, yours or an opponent's, to its owner's hand.",
        "returning-bases",
        lambda: state.bases(player) + reachable_bases(state, player),
        check,
        optional=True,
        if_none=f"{source.label}: no base to return.",
    )
    if not base:
        return
    own = [player] if base in state.bases(player) else []
    owners = own + combat.exposed_owners(state, player, base, at_least_one=not own)
    if (owner := owner_of(play, player, base, owners)) and combat.leave_play(play, owner, base):
        receive(play, owner, base, "hand", f"{base} goes back", quiet=True)


@effect("sacrifice-base", "you may destroy a base of your own", see="events", asks=True)
def _sacrifice_base(play: Realms, source: Source) -> None:
    state, player = play.state, source.player

    def check(base: str) -> None:
        play.insist(base in state.bases(player), "events", f"{player.name} has no base {base} in play.")

    text = f"{source.label}: you may destroy a base of your own. If not, the rest applies."
    base = choose_one(play, player, text, "events", lambda: state.bases(player), check, optional=True, topic="discard")
    if base:
        combat.destroy(play, player, base, What.DISCARDED)
    source.took([base] if base else [], 1)


@effect("steal", "you may move a card from an opponent's discard pile to yours", see="recalling", asks=True)
def _steal(play: Realms, source: Source) -> None:
    player, foes = source.player, victims(play.state, source.player)

    def piles() -> list[str]:
        return [name for foe in foes for name in foe.discard]

    def check(name: str) -> None:
        play.insist(name in piles(), "recalling", f"No opponent's discard pile has {name}.")

    text = f"{source.label} may take a card from an opponent's discard pile."
    name = choose_one(play, player, text, "recalling", piles, check, optional=True, topic="pick")
    if name and (owner := owner_of(play, player, name, [foe for foe in foes if name in foe.discard])):
        owner.discard.remove(name)
        note(play, What.PICKED, player, name, "recalling", quiet=True)
        receive(play, player, name, "discard", f"{owner.name}'s {name} goes")
