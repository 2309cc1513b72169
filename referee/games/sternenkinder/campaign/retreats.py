"""Where a beaten fleet goes, and what that costs it."""

from collections import Counter

from referee.engine.questions import Choice
from referee.english import joined
from referee.games.sternenkinder.battles.state import Battle, Combatant
from referee.games.sternenkinder.campaign.parties import engaged_markers, engagement_of, sides_of
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.economy.forces import destroy_units
from referee.games.sternenkinder.effects.holdings import is_warship
from referee.games.sternenkinder.fleets.contents import fleet_hexes
from referee.games.sternenkinder.fleets.holds import troops_in
from referee.games.sternenkinder.galaxy.movement import relocate, require_step
from referee.games.sternenkinder.galaxy.pieces import remove
from referee.games.sternenkinder.galaxy.strength import foes_at
from referee.games.sternenkinder.model.distances import apart
from referee.games.sternenkinder.model.offers import At
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.language.slots import Slot

NOWHERE, RULE = "none", "retreat-to"


class _Refuge(Slot[str]):
    def read(self, text: str, state: State) -> str:
        return NOWHERE if text.lower() == NOWHERE else HEX.read(text, state)

    def options(self, at: At) -> list[str]:
        return [*at.state.neighbors(engagement_of(at.state).at), NOWHERE]


def survivors(battle: Battle, own: list[Combatant]) -> list[Combatant]:
    """Of units that a marker holds."""
    left = (unit for unit in own if unit.status in ("active", "withdrawn") and not unit.extra)
    return [unit for unit in left if battle.mode == "ground" or (is_warship(unit.type) and unit.type != "defense")]


def destroy_fought(play: Stern, party: Player, lost: list[Combatant], enemy: Player) -> None:
    """As far as the party owns them: `force` can place more."""
    owned = Counter(unit.type for unit in lost) & Counter(party.units)
    flag = any(unit.id in engagement_of(play.state).flagships for unit in lost)
    destroy_units(play, party, list(owned.elements()), enemy, flag=flag)


def retreat(play: Stern, battle: Battle, party: Player, winner: Player) -> None:
    """Of its fleets that are still there. None retreats twice in a round."""
    state = play.state
    side = sides_of(battle, party.name)[0]
    fleets = engaged_markers(state, battle, party)
    if not fleets or (party.name == NEUTRAL and not survivors(battle, side.units)):
        return
    if all(party.pieces[name].retreated == state.round for name in fleets):
        play.say(f"{party.name} has retreated once this round, and can't again.")
        refuge: str | None = NOWHERE
    else:
        refuge = _ask_refuge(play, battle, party)
    fleets = engaged_markers(state, battle, party)
    if refuge == NOWHERE:
        _perish(play, battle, party, fleets, winner)
    elif refuge:
        for name in fleets:
            party.pieces[name].retreated = state.round
            relocate(play, party, name, refuge)
        play.say("It draws no event card, and has 1 less speed next round, though at least 1.")


def _perish(play: Stern, battle: Battle, party: Player, fleets: list[str], winner: Player) -> None:
    troops = troops_in(play.state, party, fleets)
    for name in fleets:
        remove(play, party, name, to=winner)
    destroy_fought(play, party, survivors(battle, sides_of(battle, party.name)[0].units_of(party.name)), winner)
    if play.state.at(engagement_of(play.state).at).owner != party.name:
        destroy_units(play, party, troops, winner)


def _ask_refuge(play: Stern, battle: Battle, party: Player) -> str | None:
    state, label = play.state, engagement_of(play.state).at
    side, enemy = sides_of(battle, party.name)

    def require_open(at: str) -> None:
        require_step(play, label, at, RULE)
        attackers = (state.side(name) for name in enemy.parties)
        trails = (it.pieces[name].trail for it in attackers for name in it.fleets_at(label))
        play.require(not any(at in trail for trail in trails), RULE, f"The attack came from {at}.")
        foes = [it.name for it in map(state.side, enemy.parties) if it.fleets_at(at)]
        foes += [] if party.name == NEUTRAL else [it.name for it in foes_at(state, party, at)]
        play.require(not foes, RULE, f"{joined(dict.fromkeys(foes))} has a fleet in {at}.")

    def require_homeward(at: str) -> None:
        if at != NOWHERE:
            require_open(at)
            goals = _nearest_havens(state, party, label)
            ways = {it: min((apart(it, goal) for goal in goals), default=0) for it in state.neighbors(label)}
            better = [it for it, left in ways.items() if left < ways.get(at, 0) and play.allows(require_open, it)]
            text = f"A retreat heads for the nearest colony or fleet, in {joined(goals, 'or')}"
            play.require(not better, RULE, f"{text}, so it goes to {joined(better, 'or')}.")

    def refuges() -> list[str]:
        return [*state.neighbors(label), NOWHERE] if engaged_markers(state, battle, party) else []

    text = "Retreat to which neighbor? It must lead toward your nearest colony or fleet; `none` loses the ships."
    return play.ask(Choice(side.pilot or party.name, text, RULE, _Refuge(), refuges, check=require_homeward))


def _nearest_havens(state: State, party: Player, label: str) -> list[str]:
    """Its closest planets and fleets, outside the hex."""
    havens = [at for at in dict.fromkeys([*state.planets(party), *fleet_hexes(party)]) if at != label]
    return [at for at in havens if apart(at, label) == min(apart(it, label) for it in havens)]
