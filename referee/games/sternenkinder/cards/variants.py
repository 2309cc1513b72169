"""The optional modules whose cards we lack: ethnicities and planetary events."""

import re
from collections.abc import Iterable

from referee.engine.questions import Confirm
from referee.engine.verbs import Verbs
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.bookkeeping.prices import Bill, pay
from referee.games.sternenkinder.data.tables import CAPACITIES, RESOURCES, Amounts, printed_names, worded
from referee.games.sternenkinder.economy.colonies import own_planet
from referee.games.sternenkinder.effects.events import recall
from referee.games.sternenkinder.galaxy.police import strength
from referee.games.sternenkinder.model.offers import OWN_PLANET, At, among, hex_where, only_defined
from referee.games.sternenkinder.model.questions import Field
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import PlanetaryEvent
from referee.games.sternenkinder.model.turns import any_time, during, outside_battle
from referee.games.sternenkinder.model.words import CARD, AmountsOf, OpenName, note_new_name
from referee.language.slots import Misfit, Name, Offer, Slot

verbs = Verbs()
ETHNICITY = OpenName("people", "nomads", lambda: printed_names().ethnicities)
OUTLAY = AmountsOf(Name("resource or capacity", (*RESOURCES, *CAPACITIES)))


@verbs.add(
    "ethnicity NAME [for all]",
    "before the game begins, names your ethnicity, or everyone's",
    "aside",
    example="ethnicity avanter for all",
    name=ETHNICITY.offering(
        lambda at: [*printed_names().ethnicities, *only_defined(at.state), ETHNICITY.new(at.state)]
    ),
)
def ethnicity(play: Stern, name: str, for_all: bool = False) -> None:
    state, rule = play.state, "ethnicities"
    players = state.in_turn_order if for_all else [any_time(play)]
    if for_all:
        play.act_for(None, "choose for everyone")
        play.require(name in printed_names().ethnicities, rule, "Either all play the Avanter, or each has their own.")
    play.require((state.round, state.phase) == (1, "economy"), rule, "Ethnicities are chosen before the game begins.")
    note_new_name(play, name, printed_names().ethnicities)
    with scoring(play):
        for player in players:
            play.require(not player.ethnicity, rule, f"{player.name} plays the {player.ethnicity}, to the end.")
            player.ethnicity = name
    play.say(f"{'Everyone' if for_all else players[0].name} plays the {name}.")
    recall(play, name, *players)


@verbs.add(
    "card NAME on HEX [forced]",
    "draws a colony's next planetary event; `forced`, it works at once, and costs the colony's next income",
    "aside",
    example="card deep mines on 3.1",
    needs="map",
    name=CARD,
    hex=OWN_PLANET,
)
def planetary_event(play: Stern, name: str, hex: str, forced: bool = False) -> None:
    state, player, rule = play.state, outside_battle(play), "planetary-events"
    planet = own_planet(play, player, hex, rule)
    play.require(planet.kind != "homeworld", rule, "Planetary events are for colonies.")
    play.insist(all(it.name != name for it in planet.events), rule, f"{hex} has {name} already.")
    play.require(planet.events or not forced, "forced-development", "Only a card after the first can be forced.")
    if not planet.events and "founded" not in planet.this_round:
        play.warn(f"The first card is drawn as a colony is founded, and {hex} is older.")
    elif len(planet.events) >= planet.level:
        play.warn(f"Unless a card says otherwise, the next comes with level {len(planet.events) + 1}.")
    note_new_name(play, name)
    waits = bool(planet.events) and not forced
    with scoring(play):
        planet.events.append(PlanetaryEvent(name, state.round + waits))
    planet.strained |= forced
    play.say(f"{hex} has {name}, {'from next round' if waits else 'at once'}. It stays with the colony.")
    if forced:
        play.instruct(f"Put a red die on its current card: {hex} gives no income in the next economy phase.")
    if waits and name not in state.definitions:
        play.say(f"If it has a lasting effect, `define {name}` asks for it.")
    elif not waits:
        recall(play, name, player)


class _Option(Slot[str, State]):
    """`a`, or a decision such as `b1`."""

    most_words = 1

    def read(self, text: str, state: State) -> str:
        if not re.fullmatch(r"[abc][1-9]?", text.lower()):
            raise Misfit(f'"{text}" is not an option, such as A or B1.')
        return text.lower()

    def options(self, at: At) -> Iterable[Offer]:
        return [letter + number for number in ("", "1", "2", "3") for letter in "abc"]


@verbs.add(
    "claim HEX OPTION [of NAME] [repeatable] [for OUTLAY]",
    "fulfills an option of a colony's planetary event, by default its latest",
    example="claim 3.1 b1 for 4 awe",
    needs="map",
    hex=hex_where(lambda system: system.events),
    option=_Option(),
    name=among(CARD, lambda at: [it.name for it in at.state.at(at.given["hex"]).events]),
    outlay=OUTLAY,
)
def fulfill(
    play: Stern, hex: str, option: str, name: str = "", repeatable: bool = False, outlay: Amounts | None = None
) -> None:
    state, player, rule = play.state, during(play, "economy"), "event-options"
    active = [it for it in state.at(hex).events if it.since <= state.round and name in ("", it.name)]
    play.insist(active, rule, f"{hex} has no active planetary event {name}".rstrip() + ".")
    card, attempt = active[-1], f"stopped: {hex} {active[-1].name} {option}"
    has_access = state.at(hex).owner == player.name or _has_there(player, hex, "diplomat")
    play.require(has_access, "interventions", f"{hex} is not {player.name}'s, who has no diplomat there either.")
    play.require(repeatable or option not in card.taken, rule, f"{option.upper()} of {card.name} has been rewarded.")
    rival = next((it for it in card.taken if it != option and it[1:] and it[1:] == option[1:]), "")
    play.require(
        not rival, rule, f"The decision on {card.name} went to {rival.upper()}, which excludes {option.upper()}."
    )
    play.require(attempt not in state.this_round, "interventions", "An agent has stopped that for this round.")
    extra = _interventions(play, player, hex, outlay or {})
    text = f"Pay {worded(extra)} more, or else give it up for this round?"
    if extra and not play.ask(Confirm(player.name, text, "interventions", gives_way=False, on_no="It is given up.")):
        state.this_round.append(attempt)
        return
    pay(play, player, "That option", _bill(outlay or {}, extra), rule)
    if option not in card.taken:
        card.taken.append(option)
    play.instruct(f"Put a cube on {option.upper()} of {card.name}. `gain` or `define` enters its reward.")


def _has_there(player: Player, label: str, role: str) -> bool:
    return any(role in player.pieces[name].roles for name in player.pieces_at(label))


def _bill(*parts: Amounts) -> Bill:
    bill = Bill()
    for amounts in parts:
        for resource, amount in amounts.items():
            bill.add(resource, "a planetary event's option", amount, "event-options")
    return bill


def _interventions(play: Stern, player: Player, label: str, outlay: Amounts) -> Amounts:
    """What rival agents spend against it, in what the option itself takes. Police or a guard there prevent that."""
    state, spent = play.state, dict[str, int]()
    is_watched = any(
        strength(state, state.player(name), label) for name in {player.name, state.at(label).owner or player.name}
    )
    for rival in state.others(player.name) if outlay and not is_watched else ():
        if not _has_there(rival, label, "agent"):
            continue

        def within(amounts: Amounts) -> None:
            play.require(amounts.keys() <= outlay.keys(), "interventions", f"The option takes only {worded(outlay)}.")

        sample = f"1 {next(iter(outlay))}"
        text = f"Does your agent intervene? What you spend, {player.name} must pay on top."
        question = Field(
            rival.name,
            text,
            "interventions",
            OUTLAY,
            [sample].copy,
            check=within,
            form=f"Like `{sample}`",
            optional=True,
            gives_way=False,
        )
        amounts = play.ask(question) or {}
        pay(play, rival, "Intervening", _bill(amounts), "interventions")
        spent = {of: spent.get(of, 0) + amounts.get(of, 0) for of in (*spent, *amounts)}
    return spent
