"""The rules announce an event here, and each effect that it triggers is carried out."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from referee.english import plural
from referee.games.sternenkinder.data.tables import printed_card
from referee.games.sternenkinder.effects.consequences import consequences
from referee.games.sternenkinder.effects.counts import Occasion, Source
from referee.games.sternenkinder.effects.routes import connected
from referee.games.sternenkinder.effects.sources import effects, sources
from referee.games.sternenkinder.model.book import listed
from referee.games.sternenkinder.model.records import Grant
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL


def fire(
    play: Stern, player: Player, event: str, occasion: Occasion | None = None, only: Collection[str] | None = None
) -> None:
    """For all the player's cards, or `only` those named."""
    if player.name == NEUTRAL or player.out:
        return
    for source in sources(play.state, player):
        listens = any(it.on == event for it in effects(play.state, source))
        if listens and not source.shared and (only is None or source.name in only):
            consequences(play).carry_out(
                play, player, replace(source, occasion=occasion) if occasion else source, event
            )


def fire_for_all(play: Stern, event: str) -> None:
    for player in play.state.in_turn_order:
        fire(play, player, event)


def reward(play: Stern, player: Player, name: str, key: str, rule: str) -> None:
    """Carries out what the table has entered under that key, such as a technology's `bonus`."""
    source = Source(f"{name}, {key}", rule, printed=tuple(listed(play.state, name, key)))
    consequences(play).carry_out(play, player, source, "use")


def grant(play: Stern, player: Player, free: Grant, count: int = 1) -> None:
    if count > 0:
        player.grants += [replace(free) for _ in range(count)]
        until = ", this round only" if free.lapses else ""
        play.report(f"{player.name} ({free.source})", f"{plural(count, f'{free.kind} grant')} to `take`{until}")


def connected_colonies(state: State) -> list[str]:
    return [label for player in state.players for label in connected(state, player, state.colonies(player))]


@contextmanager
def connecting(play: Stern, *, always: bool = False) -> Iterator[list[str]]:
    """Fires `connection` for what happens inside, and afterwards lists the colonies that it has connected.

    Unless told `always`, it spares itself the search where no card would care.
    """
    state = play.state
    new: list[str] = []
    defined = any(" on connection" in text for texts in state.definitions.values() for text in texts)
    cares = always or defined or any("tor" in player.factions for player in state.players)
    before = connected_colonies(state) if cares else []
    yield new
    for label in connected_colonies(state) if cares else ():
        was_linked, state.systems[label].linked = state.systems[label].linked, True
        if label not in before:
            new.append(label)
            if not was_linked:
                fire_for_all(play, "connection")


def recall(play: Stern, name: str, *holders: Player) -> None:
    """Says what a card that has just come into play does, or how to tell the referee."""
    if effects := play.state.definitions.get(name):
        play.say(f"It counts from now on: {', '.join(effects)}.")
    elif effects is None and not printed_card(name):
        play.say(f"If it has a lasting effect, `define {name}` asks for it.")
    for holder in holders:
        fire(play, holder, "adoption", only=[name])
