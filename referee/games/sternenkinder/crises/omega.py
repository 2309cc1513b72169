"""The Omega crisis: the Hegemony, or the Kosme fleet."""

from referee.engine.questions import Choice
from referee.engine.state import PLAYER_NAME
from referee.english import counted
from referee.games.sternenkinder.bookkeeping.endings import check_last_survivor, knock_out, win
from referee.games.sternenkinder.crises.crisis import Crisis, end_crisis
from referee.games.sternenkinder.data.geometry import CENTER
from referee.games.sternenkinder.data.units import units
from referee.games.sternenkinder.effects.holdings import is_kosme
from referee.games.sternenkinder.fleets.neutrals import band_of, crew
from referee.games.sternenkinder.galaxy.pieces import lay_marker
from referee.games.sternenkinder.model.offers import not_yet_listed
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL
from referee.language.slots import ListOf

SQUADRON = {"kosme-fighter": 6, "kosme-bomber": 6}  # and one of every other ship


def start(play: Stern) -> None:
    if "omega" not in play.state.crisis:
        play.state.crisis.append("omega")
        play.warn("The Omega crisis begins. Points, the round limit and the sovereign win nothing now (rule omega).")


def summon_kosme(play: Stern) -> None:
    state, neutral = play.state, play.state.neutral
    tyrant = next((it.name for it in state.survivors if it.government == "kakistocracy"), None)
    target, state.kosme_target = tyrant or state.kosme_target, None
    if not any(map(is_kosme, neutral.units)):
        kinds = ["kosme"] if state.easy else [unit for unit in units() if unit.startswith("kosme-")]
        ships = [unit for unit in kinds for _ in range(SQUADRON.get(unit, 1))]
        neutral.pieces[piece := lay_marker(play, neutral, CENTER, apart=True)].band = "kosme"
        crew(state, piece, ships)
        neutral.units += ships
        play.say(
            f"The Kosme fleet appears: {counted(ships)}. If its card starts it elsewhere, `set neutral.{piece}.at HEX`."
        )
    if target:
        play.warn(f"It comes for {target} first.")
    start(play)


def enter_movement(play: Stern) -> None:
    if any(map(is_kosme, play.state.neutral.units)):
        play.instruct("Move the Kosme fleet as the law card Challenge Heaven says: `neutral: move PIECE HEX`.")


def hegemony_falls(play: Stern, owner: Player, by: Player | None) -> None:
    state, neutral = play.state, play.state.neutral
    if not (by and by.name == NEUTRAL and any(map(is_kosme, neutral.units))):
        win(play, (it.name for it in state.players if it is not owner), "The Hegemony is destroyed")
        return
    neutral.pieces = {name: it for name, it in neutral.pieces.items() if band_of(state, it) != "kosme"}
    neutral.units = [unit for unit in neutral.units if not is_kosme(unit)]
    play.instruct("The Kosme fleet goes down with it: take both off the map.")
    knock_out(play, owner, f"{owner.name} has lost the Hegemony")
    end_crisis(play, "omega")
    check_last_survivor(play)


def kosme_falls(play: Stern, victor: Player | None) -> None:
    state = play.state
    if victor is None:
        text = "Whoever destroys the last Kosme unit wins, so add `to PLAYER`."
        play.insist("omega" not in state.crisis, "omega", text)
        return

    def survive(names: list[str]) -> None:
        play.insist(not any(state.player(name).out for name in names), "omega", "A player who is out shares no win.")

    def others() -> list[str]:
        return [it.name for it in state.survivors if it is not victor]

    def options() -> list[str]:
        return [*others(), "none"]

    sharer = PLAYER_NAME.offering(lambda at: not_yet_listed(at, others()))
    slot, text = ListOf(sharer, may_be_empty=True, counts=False), "You have won. With whom do you share that?"
    sharers = play.ask(Choice(victor.name, text, "omega", slot, options, check=survive, form="PLAYER[, PLAYER]"))
    win(play, [*state.federation(victor), *(sharers or ())], "The Kosme fleet is defeated")


CRISIS = Crisis(start=start, enter_movement=enter_movement)
