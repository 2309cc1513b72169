"""Booking a battle in a game once it is over: losses, weariness, conquest and the retreat."""

from collections import Counter

from referee.engine.questions import Choice
from referee.games.sternenkinder.battles.state import Battle, Combatant, Side
from referee.games.sternenkinder.bookkeeping.endings import check_last_planet
from referee.games.sternenkinder.bookkeeping.wars import suffer
from referee.games.sternenkinder.campaign.conquest import take_planet
from referee.games.sternenkinder.campaign.engagements import defenses
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.economy.buildings import demolish
from referee.games.sternenkinder.economy.forces import destroy_units
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.events import fire
from referee.games.sternenkinder.effects.holdings import is_warship
from referee.games.sternenkinder.galaxy.movement import relocate
from referee.games.sternenkinder.galaxy.pieces import remove
from referee.games.sternenkinder.model.state import Engagement, Player, State, Stern
from referee.language.names import slug
from referee.language.slots import Slot

NOWHERE = "none"


def conclude(play: Stern, engagement: Engagement, battle: Battle) -> None:
    """Runs again after each question, so the books are done only once."""
    state = play.state
    role = battle.winner or "defender"
    won, lost = battle.side(role), battle.enemy(role)
    winner, loser = state.player(won.player), state.player(lost.player)
    in_space = battle.mode != "ground"
    conquers = not in_space and role == "attacker"
    if not engagement.booked:
        engagement.booked = True
        _book_losses(play, engagement, won, loser)
        _book_losses(play, engagement, lost, winner)
        if in_space:
            fire(play, winner, "damage", Occasion(counted=won.dealt))
            fire(play, loser, "damage", Occasion(counted=lost.dealt))
        suffer(play, loser, winner)
        if conquers and state.at(engagement.at).owner == loser.name:
            take_planet(play, engagement.at, winner)
        if in_space and won.units and not _ships_left(won):  # a surrender may come before it has placed any
            _remove_markers(play, winner, engagement.at)
        if in_space and not _ships_left(lost):
            _remove_markers(play, loser, engagement.at)
    if conquers and not state.winners:
        check_last_planet(play, loser)
    if in_space and not state.winners:
        _retreat(play, engagement, lost, winner)
    state.engagement = None


def _book_losses(play: Stern, engagement: Engagement, side: Side, enemy: Player) -> None:
    player, label = play.state.player(side.player), engagement.at
    for building in _ruins(defenses(play.state, player, label), side):
        demolish(play.state.systems[label], building)
        play.instruct(f"Take the {building} off {label}.")
    fallen = [unit for unit in side.units if unit.status == "destroyed" and not unit.extra]
    _destroy(play, engagement, player, fallen, enemy)


def _ruins(standing: list[str], side: Side) -> list[str]:
    """The defensive buildings destroyed. In easy combat each has fought as a `defense`, in the same order."""
    guards = [unit for unit in side.units if unit.type == "defense"]
    if guards:
        return [building for building, unit in zip(standing, guards, strict=False) if unit.status == "destroyed"]
    return [building for building in standing if slug(building) in side.types("destroyed")]


def _destroy(play: Stern, engagement: Engagement, player: Player, lost: list[Combatant], enemy: Player) -> None:
    """As far as the player owns them: `force` can place more."""
    owned = Counter(unit.type for unit in lost) & Counter(player.units)
    flag = any(unit.id in engagement.flagships for unit in lost)
    destroy_units(play, player, list(owned.elements()), enemy, flag=flag)


def _ships_left(side: Side) -> list[Combatant]:
    survivors = (unit for unit in side.units if unit.status in ("active", "withdrawn"))
    return [unit for unit in survivors if is_warship(unit.type) and unit.type != "defense"]


def _remove_markers(play: Stern, player: Player, label: str) -> None:
    for name in player.pieces_at(label, "f"):
        remove(play, player, name)


class _Refuge(Slot[str]):
    def read(self, text: str, state: State) -> str:
        return NOWHERE if text.lower() == NOWHERE else HEX.read(text, state)


def _retreat(play: Stern, engagement: Engagement, side: Side, winner: Player) -> None:
    """Of the loser's markers that are still there."""
    state, label = play.state, engagement.at
    loser = state.player(side.player)

    def refuges() -> list[str]:
        if not loser.pieces_at(label, "f"):
            return []
        revealed = (at for at in state.neighbors(label) if state.at(at).kind != "unknown")
        return [*(at for at in revealed if not state.at(at).impassable), NOWHERE]

    text = "Retreat to which face-up neighbor? Head for your nearest colony or fleet; `none` loses the ships."
    refuge = play.ask(Choice(loser.name, text, "retreat-to", _Refuge(), refuges))
    if refuge == NOWHERE:
        _destroy(play, engagement, loser, _ships_left(side), winner)
        _remove_markers(play, loser, label)
    elif refuge:
        for name in loser.pieces_at(label, "f"):
            relocate(play, loser, name, refuge)
