"""What tactical objectives earn and cost, settled once the battle is over."""

from referee.engine.questions import Choice
from referee.engine.state import PLAYER_NAME
from referee.english import plural
from referee.games.sternenkinder.battles import independents
from referee.games.sternenkinder.battles.specials import LOST_WITH_THEIR_SUMMONER
from referee.games.sternenkinder.battles.state import Battle
from referee.games.sternenkinder.bookkeeping.prices import credit
from referee.games.sternenkinder.effects.icons import guessed, guesses
from referee.games.sternenkinder.model.state import Stern
from referee.games.sternenkinder.model.systems import NEUTRAL

RULE = "objective-abilities"
KOSME_FEE = 2


def settle_objectives(play: Stern, battle: Battle) -> None:
    """It asks all that it must before it changes anything."""
    state, sides = play.state, (battle.attacker, battle.defender)
    leader = next(side.player for side in sides if side.player != NEUTRAL)
    lost = [it for it in battle.units if it.summoner == LOST_WITH_THEIR_SUMMONER and it.status == "destroyed"]
    fee = f"Who pays {KOSME_FEE} each for {plural(len(lost), 'lost Kosme ship')}: who flew them, or who covers it?"
    payer = _ask(play, battle.holder(lost[0]), fee, state.names) if lost else None
    outsiders = [it.name for it in state.survivors if not any(it.name in side.parties for side in sides)]
    earned = independents.earnings(battle)
    flyers = {name: _ask(play, leader, f"Who flew the {name}?", outsiders or state.names) for name in earned}
    if payer:
        _book(play, payer, LOST_WITH_THEIR_SUMMONER, -KOSME_FEE * len(lost))
    for name, flyer in flyers.items():
        if flyer:
            _book(play, flyer, name, earned[name])
    for side in sides:
        for name, eyes in side.seized.items():
            _book(play, side.commander, name, eyes)
    pilot = battle.defender.pilot
    others = [name for name, flyer in flyers.items() if flyer and flyer != pilot]
    if pilot and len(others) == 1:
        _book(play, pilot, others[0], earned[others[0]])
    elif pilot and others:
        play.instruct(f"{pilot} picks one of those players, and takes as much with `{pilot}: gain`.")


def _ask(play: Stern, who: str, text: str, names: list[str]) -> str | None:
    on_no = "That is left to the table."
    return play.ask(
        Choice(who, text, RULE, PLAYER_NAME, lambda: names, take_sole=True, optional=True, gives_way=False, on_no=on_no)
    )


def _book(play: Stern, player: str, objective: str, amount: int) -> None:
    name = objective.replace("-", " ")
    credit(play, play.state.player(player), {guessed(play, name, guesses()[name][0]): amount}, name)
