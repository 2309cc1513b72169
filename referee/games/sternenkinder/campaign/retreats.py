"""Where a beaten fleet goes, and what that costs it."""

from collections import Counter

from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.battles.state import Battle, Combatant
from referee.games.sternenkinder.campaign.parties import engaged_markers, engagement_of, fighting_civilians, sides_of
from referee.games.sternenkinder.data.geometry import HEX
from referee.games.sternenkinder.economy.forces import destroy_units
from referee.games.sternenkinder.effects.holdings import is_warship
from referee.games.sternenkinder.fleets.contents import fleet_hexes
from referee.games.sternenkinder.fleets.holds import troops_in
from referee.games.sternenkinder.galaxy.movement import relocate, require_step
from referee.games.sternenkinder.galaxy.pieces import remove
from referee.games.sternenkinder.galaxy.strength import foes_at
from referee.games.sternenkinder.model.distances import apart
from referee.games.sternenkinder.model.offers import At, hex_among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL, Piece
from referee.games.sternenkinder.model.turns import outside_battle
from referee.games.sternenkinder.model.words import PIECE, side_at
from referee.language.names import slug
from referee.language.slots import Slot

verbs = Verbs(needs="battles")
NOWHERE, RULE, WITHDRAWAL = "none", "retreat-to", "withdrawal from "
PENALTY = "It draws no event card, and has 1 less speed next round, though at least 1."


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
    fleets = _retreating(state, battle, party)
    if not fleets or (party.name == NEUTRAL and not survivors(battle, side.units)):
        return
    if all(party.pieces[name].retreated == state.round for name in fleets):
        play.say(f"{party.name} has retreated once this round, and can't again.")
        refuge: str | None = NOWHERE
    else:
        refuge = _ask_refuge(play, battle, party)
    fleets = _retreating(state, battle, party)
    if refuge == NOWHERE:
        _perish(play, battle, party, fleets, winner)
    elif refuge:
        for name in fleets:
            party.pieces[name].retreated = state.round
            relocate(play, party, name, refuge)
        play.say(PENALTY)


def _perish(play: Stern, battle: Battle, party: Player, fleets: list[str], winner: Player) -> None:
    troops = troops_in(play.state, party, [name for name in fleets if name[0] == "f"])
    for name in fleets:
        remove(play, party, name, to=winner)
    destroy_fought(play, party, survivors(battle, sides_of(battle, party.name)[0].units_of(party.name)), winner)
    if play.state.at(engagement_of(play.state).at).owner != party.name:
        destroy_units(play, party, troops, winner)


def _retreating(state: State, battle: Battle, party: Player) -> list[str]:
    return [*engaged_markers(state, battle, party), *fighting_civilians(state, battle, party)]


def _require_open(play: Stern, party: Player, enemies: list[Player], label: str, at: str) -> None:
    require_step(play, label, at, RULE)
    trails = (it.pieces[name].trail for it in enemies for name in it.fleets_at(label))
    play.require(not any(at in trail for trail in trails), RULE, f"The attack came from {at}.")
    foes = [it.name for it in enemies if it.fleets_at(at)]
    foes += [] if party.name == NEUTRAL else [it.name for it in foes_at(play.state, party, at)]
    play.require(not foes, RULE, f"{joined(dict.fromkeys(foes))} has a fleet in {at}.")


def _require_homeward(play: Stern, party: Player, enemies: list[Player], label: str, at: str) -> None:
    """A retreat from the hex `label` to its neighbor `at`."""
    _require_open(play, party, enemies, label, at)
    goals = _nearest_havens(play.state, party, label)
    ways = {it: min((apart(it, goal) for goal in goals), default=0) for it in play.state.neighbors(label)}
    nearer = (it for it, left in ways.items() if left < ways.get(at, 0))
    better = [it for it in nearer if play.allows(_require_open, play, party, enemies, label, it)]
    text = f"A retreat heads for the nearest colony or fleet, in {joined(goals, 'or')}"
    play.require(not better, RULE, f"{text}, so it goes to {joined(better, 'or')}.")


def _ask_refuge(play: Stern, battle: Battle, party: Player) -> str | None:
    state, label = play.state, engagement_of(play.state).at
    side, enemy = sides_of(battle, party.name)

    def check(at: str) -> None:
        if at != NOWHERE:
            _require_homeward(play, party, [state.side(name) for name in enemy.parties], label, at)

    def refuges() -> list[str]:
        return [*state.neighbors(label), NOWHERE] if _retreating(state, battle, party) else []

    who = side.pilot or party.name
    text = "Retreat to which neighbor? It must lead toward your nearest colony or fleet; `none` loses the ships."
    on_no = f"The retreat is left to the table: `set {slug(party.name)}.PIECE.at HEX` moves a marker."
    return play.ask(
        Choice(who, text, RULE, _Refuge(), refuges, check=check, optional=True, gives_way=False, on_no=on_no)
    )


def note_withdrawal(player: Player, label: str) -> None:
    """Ships have left a battle there that their side went on to win."""
    player.this_round.used.append(WITHDRAWAL + label)


def _left_early(player: Player) -> str | None:
    """The hex of the latest such battle."""
    marks = (it for it in reversed(player.this_round.used) if it.startswith(WITHDRAWAL))
    return next((it.removeprefix(WITHDRAWAL) for it in marks), None)


def _leavers(at: At) -> list[str]:
    player = side_at(at)
    return [player.free_name("f"), *player.pieces_at(label)] if (label := _left_early(player)) else []


@verbs.add(
    "withdraw PIECE to HEX",
    "ships that left a battle which their side won retreat, under a free marker or their own",
    example="withdraw f2 to 4.10",
    when=lambda state: not state.engagement and state.phase == "battle" and any(map(_left_early, state.players)),
    piece=PIECE.offering(_leavers),
    hex=hex_among(lambda at: at.state.neighbors(label) if (label := _left_early(side_at(at))) else []),
)
def fall_back(play: Stern, piece: str, hex: str) -> None:
    state, player = play.state, outside_battle(play)
    label = _left_early(player) or ""
    play.insist(label, RULE, f"No ship of {player.name}'s has left a battle early.")
    is_new = piece[0] == "f" and piece not in player.pieces
    play.insist(is_new or piece in player.pieces_at(label), RULE, f"{player.name} has no {piece} in {label}.")
    _require_homeward(play, player, [], label, hex)
    if is_new:
        player.pieces[piece] = Piece(label, moved=True)
        play.instruct(f"Note those ships under {piece}" + (", with `roster`." if state.options.rosters else "."))
    play.require(player.pieces[piece].retreated != state.round, RULE, f"{piece} has retreated once this round.")
    player.pieces[piece].retreated = state.round
    relocate(play, player, piece, hex)
    play.say(PENALTY)


def _nearest_havens(state: State, party: Player, label: str) -> list[str]:
    """Its closest planets and fleets, outside the hex."""
    havens = [at for at in dict.fromkeys([*state.planets(party), *fleet_hexes(party)]) if at != label]
    return [at for at in havens if apart(at, label) == min(apart(it, label) for it in havens)]
