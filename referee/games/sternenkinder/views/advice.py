"""What the table would be sorry to miss. Each is said when its text first appears, so none holds a passing figure."""

from collections.abc import Iterator

from msgspec.structs import replace

from referee.english import joined
from referee.games.sternenkinder.battles.state import Battle, ongoing
from referee.games.sternenkinder.bookkeeping.allowances import left
from referee.games.sternenkinder.bookkeeping.income import net, skips_income
from referee.games.sternenkinder.data.tables import ACTIONS, RESOURCES, spelt
from referee.games.sternenkinder.economy.bankruptcy import coverable
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.turns import active, in_game


def advice(state: State) -> list[str]:
    battle = ongoing(state)
    found = [_odds(state, battle)] if battle and battle.round == 1 and not battle.begun else []
    if in_game(state) and not state.winners:
        for player in state.players:
            found += [*_next_income(state, player), *_lapsing(state, player), *_unrostered(state, player)]
    return list(dict.fromkeys(found))


def _after_income(state: State, player: Player) -> Player:
    return replace(player, accounts={it: max(0, player.accounts[it]) + net(state, player, it) for it in RESOURCES})


def _next_income(state: State, player: Player) -> Iterator[str]:
    if skips_income(state, player):
        yield f"{player.name} is over the state size, and will skip the next income."
    after = _after_income(state, player)
    short = joined(map(spelt, after.debts))
    if coverable(after) < sum(after.debts.values()):
        yield f"{player.name}'s next income means bankruptcy: the other accounts can't cover the {short}."
    elif short:
        yield f"{player.name}'s next income leaves a debt in {short}, to `cover` from the other accounts."


def _lapsing(state: State, player: Player) -> Iterator[str]:
    """For the player who is to act, while there is still time."""
    if player is not active(state) or player.name in state.turn.passed:
        return
    if state.phase == "politics" and any(left(state, player, kind).total for kind in ACTIONS):
        yield f"{player.name}'s unused political actions lapse on `pass`; `cabinet bureaucracy` pays for each."
    for treaty in state.contracts if state.phase == "economy" else ():
        if treaty.kind == "trade" and player.name in treaty.parties and treaty.used != state.round:
            yield f"The exchange of {joined(treaty.parties)} under their trade treaty lapses with this phase."


def _unrostered(state: State, player: Player) -> Iterator[str]:
    for name in player.named("f") if state.options.rosters else ():
        if not player.pieces[name].roster:
            yield f"`{player.name}: roster {name}` takes that fleet's ships in secret."


def _odds(state: State, battle: Battle) -> str:
    if battle.mode == "space":
        return "`odds fast` gives the chances of these fleets without the map."
    from referee.games.sternenkinder.views.chances import quick_odds

    if verdict := quick_odds(state, battle.mode, (battle.attacker.player, battle.defender.player)):
        return f"{verdict} `odds {battle.mode}` says what that assumes."
    return f"`odds {battle.mode}` gives the chances of this battle."
