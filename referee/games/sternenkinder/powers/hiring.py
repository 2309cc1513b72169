"""Which mercenaries can be hired, when and where, and which can be bid for."""

from referee.engine.sums import Sum
from referee.games.sternenkinder.bookkeeping.allowances import spend_action
from referee.games.sternenkinder.bookkeeping.income import mercenaries_of, mercenary_upkeep
from referee.games.sternenkinder.data.tables import SEELE_COUNSELORS, SEELE_SHIPS
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.economy.accounts import army_pay
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.model.state import Phase, Player, State, Stern
from referee.games.sternenkinder.model.turns import count_action, on_turn, outside_battle

SEELE = (*SEELE_COUNSELORS, *SEELE_SHIPS)
RULE = "mercenaries"


def for_hire(state: State, unit: str) -> bool:
    return unit == "mercenary" if state.easy else units()[unit].kind == "standard" and units()[unit].size != "MC"


def phase_for(state: State, player: Player, names: list[str], *, army: bool) -> Phase:
    """Seele's belong to the economy phase. The others belong to politics, or with Seele's partnership to either."""
    partner = not army and state.phase == "economy" and has_trait(state, player, "seele-partner")
    return "economy" if partner or {*names} <= {*SEELE} else "politics"


def take_time(play: Stern, names: list[str], what: str, *, army: bool = False) -> Player:
    """An economy action, or in politics a contract action."""
    player = outside_battle(play)
    phase = phase_for(play.state, player, names, army=army)
    text = "Seele's mercenaries belong to the economy phase, others to politics."
    play.require(phase == "economy" or {*names}.isdisjoint(SEELE), "seele", text)
    if phase == "economy":
        count_action(play, on_turn(play, phase))
    else:
        spend_action(play, on_turn(play, phase), "contract", what)
    return player


def total_upkeep(state: State, owner: Player, resource: str) -> int:
    """Of all that can be bid for: ordinary mercenaries, easy combat's, and hired armies."""
    ordinary = Sum(list(mercenary_upkeep(state, owner, resource))).total
    easy = owner.units.count("mercenary") * units()["mercenary"].upkeep
    return ordinary + easy + sum(army_pay(it.unit) for it in owner.hired if it.lender)


def lot_of(owner: Player) -> list[str]:
    return [name for name in mercenaries_of(owner) if name not in SEELE]


def posts(state: State, player: Player) -> list[str]:
    """Where the Veterans Council can put a mercenary."""
    return [*state.planets(player), *(player.pieces[name].at for name in player.named("f"))]
