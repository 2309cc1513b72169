"""When the abilities of cards in play happen, and which of them wait for `use`."""

from referee.games.star_realms.abilities import Source, asks, resolve
from referee.games.star_realms.grammar import Ability
from referee.games.star_realms.powers import ALLIES_NEEDED, Power, powers
from referee.games.star_realms.state import InPlay, Player, Realms, State


def holds(state: State, player: Player, power: Power) -> bool:
    """Whether its condition is met, if it has one."""
    condition = power.when
    return not (condition and condition.does.test) or bool(condition.does.test(state, player, **condition.arguments))


def start_primaries(play: Realms, card: InPlay) -> None:
    """For a card that stays in play: as it arrives, and at the start of its owner's turn."""
    for power in powers(play.state.acts_as(card)).of("primary"):
        if power.when:
            card.armed.append(power.key)
        else:
            trigger(play, card, power)


def resolve_primaries(play: Realms, card: InPlay, player: Player) -> None:
    """For a ship that is played, or a hero that is bought. A condition is checked once."""
    state = play.state
    for power in powers(state.acts_as(card)).of("primary"):
        if holds(state, player, power):
            resolve(play, source_of(state, card, power, player), power.ability)


def catch_up(play: Realms) -> None:
    """Triggers each ability whose ally or condition is there, until that leads to no more."""
    while _trigger_those_due(play):
        pass


def _trigger_those_due(play: Realms) -> bool:
    state, player, found = play.state, play.state.active, False
    box = state.box
    for card in list(player.in_play) if state.turn.bases_started or state.turn.played else ():
        acts_as = box[card.copies or card.name]
        if not (acts_as.ally or acts_as.double or card.armed):
            continue
        own = powers(acts_as)
        for key in list(card.armed):
            if key in own.by_key and holds(state, player, own.by_key[key]):
                card.armed.remove(key)
                trigger(play, card, own.by_key[key])
                found = True
        for power in own.allies:
            if not card.has_triggered(power.key) and has_allies(state, card, power) and holds(state, player, power):
                card.mark_triggered(power.key)
                trigger(play, card, power)
                found = True
    return found


def has_allies(state: State, card: InPlay, power: Power) -> bool:
    cards = sum(
        not state.factions(other).isdisjoint(power.factions) or "ally-to-all" in powers(state.acts_as(other)).traits
        for other in state.active.in_play
        if other is not card
    )
    return cards + sum(it in power.factions for it in state.turn.tally.allies) >= ALLIES_NEEDED[power.timing]


def trigger(play: Realms, card: InPlay, power: Power) -> None:
    """An ability with no question happens at once. Any other waits, whole, for `use`."""
    state = play.state
    manual_draw = power.timing in ALLIES_NEEDED and state.options.draws == "manual" and power.ability.has("draw")
    if manual_draw or asks(state, power.ability):
        card.make_ready([*card.ready, power.key])
    else:
        carry_out(play, card, power)


def carry_out(play: Realms, card: InPlay, power: Power) -> None:
    state = play.state
    if power.timing in ALLIES_NEEDED:
        state.tally.allies_used.append((card.copies or card.name, power.key))
    resolve(play, source_of(state, card, power, state.active), power.ability)


def announce(play: Realms, player: Player, moment: str, about: InPlay | None = None) -> None:
    """Sets off the triggers `on MOMENT` of the player's cards. They work only on their owner's turn."""
    state = play.state
    for card in list(player.in_play) if player is state.active and not state.box.is_plain else ():
        for power in powers(state.acts_as(card)).triggers:
            when = power.when
            test = when.does.test if when and when.name == f"on-{moment}" and card is not about else None
            if when and test and test(state, about, **when.arguments):
                trigger(play, card, power)


def on_arrival(state: State, card: InPlay) -> list[Ability]:
    return [it.ability for it in powers(state.acts_as(card)).triggers if it.when and it.when.name == "on-arrival"]


def put_into_play(play: Realms, player: Player, name: str) -> InPlay:
    """For any card but a ship. Out of its owner's turn, it only lies there."""
    state, card = play.state, InPlay(name)
    player.in_play.append(card)
    for ability in on_arrival(state, card):
        resolve(play, Source(card, player, name, state.box[name].rule), ability)
    if state.box[name].kind == "hero":
        resolve_primaries(play, card, player)
    elif player is state.active and (state.turn.bases_started or name in state.turn.played):
        start_primaries(play, card)
    return card


def source_of(state: State, card: InPlay, power: Power, player: Player) -> Source:
    if power.timing == "ally":
        return Source(card, player, f"{card.label} (ally)", "allies")
    if power.timing == "double":
        return Source(card, player, f"{card.label} (double ally)", "double-allies")
    return Source(card, player, card.label, state.box[card.name].rule)
