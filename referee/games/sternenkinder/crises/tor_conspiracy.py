"""The Tor Conspiracy, and its ransom. The routes' upkeep and income are its effects."""

from referee.engine.play import change
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.allowances import book, left
from referee.games.sternenkinder.bookkeeping.points import award
from referee.games.sternenkinder.crises.crisis import Crisis, end_crisis
from referee.games.sternenkinder.data.tables import ACTIONS
from referee.games.sternenkinder.effects.events import connecting
from referee.games.sternenkinder.model.offers import At, hex_among
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.words import side_at
from referee.games.sternenkinder.procedures.declaring import Procedures
from referee.games.sternenkinder.procedures.use import Use
from referee.language.slots import Number

procedures = Procedures()

NAME = "tor conspiracy"
RANSOM_PER_PLAYER = 15


def _conspirator(state: State) -> Player | None:
    return next((it for it in state.players if "tor" in it.factions), None)


def _require_tor(use: Use) -> None:
    use.expects(_conspirator(use.state) is use.player, "That is for the player who has Tor.")


def _as_a_political_turn(use: Use) -> None:
    use.phases, use.needs_turn = ("politics",), True


@procedures.used(NAME, "end", terms=_as_a_political_turn)
def call_off(use: Use) -> None:
    state, player = use.state, use.player
    _require_tor(use)
    spent = any(
        it.amount < 0 and it.rule != "new-government"
        for kind in ACTIONS
        for it in player.this_round.bookings.get(kind, ())
    )
    use.expects(not spent, f"That takes all of the round's political actions, and {player.name} has spent some.")
    use.begin(f"{player.name} gives up every political action to end the conspiracy.")
    for kind in ACTIONS:
        book(state, player, kind, -left(state, player, kind).total, "ending the conspiracy", use.rule)
    end_crisis(use.play, "tor", _clear_away)


def _routes(at: At) -> list[str]:
    return [label for label, it in at.state.charted() if it.route] if "tor" in side_at(at).factions else []


@procedures.used(NAME, "HEX", hex=hex_among(_routes))
def switch(use: Use, hex: str) -> None:
    system = use.state.at(hex)
    _require_tor(use)
    use.needs(system.route, f"{hex} has no route.")
    use.begin(f"{use.player.name} {'closes' if system.open_route else 'reopens'} the route in {hex}.")
    with connecting(use.play):
        system.marks = [*system.marks, "closed"] if system.open_route else [it for it in system.marks if it != "closed"]


@procedures.used("ransom", "N", n=Number(1))
def ransom(use: Use, n: int) -> None:
    play, state, tor = use.play, use.state, _conspirator(use.state)
    had, needed = state.eyes.get("ransom", 0), RANSOM_PER_PLAYER * (len(state.players) - 1)
    use.bill.add("awe", "ransom", n, use.rule)
    use.begin(f"{change('The ransom', had, had + n)}, of {needed}.")
    state.eyes["ransom"] = had + n
    if had + n >= needed:
        end_crisis(play, "tor", _clear_away)
        freed = [it for it in state.survivors if not tor or it.name not in state.federation(tor)]
        for player in freed:
            award(play, player, 1, "the ransom", use.rule)
        play.instruct(
            f"Every drive technology goes to {joined(it.name for it in freed)}: enter each with `set PLAYER.techs`."
        )


def _clear_away(play: Stern) -> None:
    for system in play.state.systems.values():
        system.marks = [mark for mark in system.marks if mark != "closed"]
    play.say("Every route is open, and free of upkeep.")


CRISIS = Crisis()
