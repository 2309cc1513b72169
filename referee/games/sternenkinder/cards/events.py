"""Event cards beyond a player's own: those for everyone, missions, and three of them for a planet."""

from collections import Counter

from referee.engine.verbs import Verbs
from referee.english import counted, joined, plural
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.effects.events import recall, reward
from referee.games.sternenkinder.galaxy.exploring import YIELD
from referee.games.sternenkinder.model.book import entry, listed
from referee.games.sternenkinder.model.offers import KNOWN_CARD, At, hex_among, named_or_new, not_yet_listed
from referee.games.sternenkinder.model.questions import ask_field
from referee.games.sternenkinder.model.records import Mission
from referee.games.sternenkinder.model.state import Player, Stern
from referee.games.sternenkinder.model.systems import PLANETS
from referee.games.sternenkinder.model.turns import any_time, outside_battle
from referee.games.sternenkinder.model.words import CARD, note_new_name, side_at
from referee.language.slots import ListOf

verbs = Verbs()
CARDS_FOR_A_PLANET = 3
OPEN_MISSION = CARD.offering(lambda at: [it.name for it in at.state.cards.missions])
OWN_CARDS = ListOf(CARD.offering(lambda at: not_yet_listed(at, side_at(at).cards)))


@verbs.add(
    "card NAME for all",
    "puts a gray event card into play, which works for every player",
    "aside",
    example="card solar wind for all",
    name=KNOWN_CARD,
)
def gray_card(play: Stern, name: str) -> None:
    any_time(play)
    note_new_name(play, name)
    play.let_stand()
    play.say(f"{name} stays in play, for everyone.")
    with scoring(play):
        play.state.cards.events.append(name)
    recall(play, name, *play.state.in_turn_order)


def _open_mission(play: Stern, name: str) -> Mission:
    missions = play.state.cards.missions
    found = [it for it in missions if it.name == name]
    play.insist(found, "missions", f"{name} is no open mission. Open: {joined(it.name for it in missions) or 'none'}.")
    return found[0]


@verbs.add("mission NAME met", "you have met one of a mission's conditions", "aside", name=OPEN_MISSION)
def meet_condition(play: Stern, name: str) -> None:
    player, mission = any_time(play), _open_mission(play, name)
    mission.cubes.append(player.name)
    met, wanted = mission.cubes.count(player.name), int(entry(play.state, name, "conditions") or 0)
    if wanted and met >= wanted:
        _finish(play, player, mission)
    else:
        progress = f"{met} of {wanted}" if wanted else f"{met} so far, and `mission {name} done` after the last"
        play.instruct(f"Put {player.name}'s cube on {name}: {progress}.")


@verbs.add("mission NAME done", "you are first to finish a mission", "aside", name=OPEN_MISSION)
def finish_mission(play: Stern, name: str) -> None:
    player, mission = any_time(play), _open_mission(play, name)
    met, wanted = mission.cubes.count(player.name), int(entry(play.state, name, "conditions") or 0)
    text = f"{name} has {plural(wanted, 'condition')}, and {player.name} has met {met}."
    play.require(met + 1 >= wanted, "missions", text)
    _finish(play, player, mission)


def _finish(play: Stern, player: Player, mission: Mission) -> None:
    play.state.cards.missions.remove(mission)
    play.say(f"{player.name} is first to finish {mission.name}.")
    if listed(play.state, mission.name, "reward"):
        reward(play, player, mission.name, "reward", "missions")
    elif not entry(play.state, mission.name, "reward"):
        play.instruct(f"Take its reward, with `{player.name}: gain`.")


@verbs.add(
    "mission NAME",
    "lays out a mission, which every player may pursue",
    "aside",
    example="mission lost probe",
    name=named_or_new(CARD, lambda at: [name for name in at.state.book if entry(at.state, name, "reward")]),
)
def lay_out_mission(play: Stern, name: str) -> None:
    any_time(play)
    missions = play.state.cards.missions
    play.insist(all(it.name != name for it in missions), "missions", f"{name} is open: `mission {name} met` marks it.")
    note_new_name(play, name)
    missions.append(Mission(name))
    play.instruct(f"Lay {name} below the laws. `mission {name} met` marks a condition that you have met.")


def _just_uncovered(at: At) -> list[str]:
    drawing = at.state.cards.drawing
    return [drawing.uncovered] if drawing and drawing.uncovered else []


@verbs.add(
    "swap HEX YIELDS [for CARDS]",
    "gives up three event cards to replace the system that you have just uncovered with a planet",
    example="swap 4.1 2 food, awe",
    needs="map",
    hex=hex_among(_just_uncovered),
    yields=YIELD,
    cards=OWN_CARDS,
)
def swap(play: Stern, hex: str, yields: list[str], cards: list[str] | None = None) -> None:
    state, player, rule = play.state, outside_battle(play), "event-planet"
    system, drawing = state.at(hex), state.cards.drawing
    play.insist(system.kind not in ("unknown", "galactic center", *PLANETS), rule, f"{hex} is no system to replace.")
    just_now = drawing and (drawing.player, drawing.uncovered) == (player.name, hex)
    play.require(just_now, rule, f"That is only for the system that {player.name} has just uncovered.")
    crowding = [near for near in state.neighbors(hex) if state.at(near).kind in PLANETS]
    play.require(not crowding, "finding-planets", f"Planets can't be neighbors, and {joined(crowding)} is one.")
    _discard_three(play, player, cards or [])
    state.chart(hex).kind, state.chart(hex).yields, state.cards.drawing = "planet", yields, None
    play.say(f"{hex}: planet, yielding {counted(yields, 'nothing')}.")


def _discard_three(play: Stern, player: Player, cards: list[str]) -> None:
    """The referee knows only the cards that were entered with `card`, so the rest are on the table's word."""
    if not cards and len(player.cards) >= CARDS_FOR_A_PLANET:
        sample = ", ".join(player.cards[:CARDS_FOR_A_PLANET])
        cards = ask_field(play, "Which three event cards?", OWN_CARDS, [sample], f"Like `{sample}`", "event-planet")
    lacking = counted((Counter(cards) - Counter(player.cards)).elements(), "")
    play.insist(not lacking, "event-planet", f"{player.name} holds no {lacking}.")
    play.require(len(cards) <= CARDS_FOR_A_PLANET, "event-planet", f"It takes three cards, not {len(cards)}.")
    with scoring(play):
        for name in cards:
            player.cards.remove(name)
    play.instruct("Put the three event cards under their decks.")
    if unseen := CARDS_FOR_A_PLANET - len(cards):
        play.warn(f"{plural(unseen, 'card')} of the three: on the table's word.")
