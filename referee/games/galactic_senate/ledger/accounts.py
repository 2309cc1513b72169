"""The verbs that differ in a ledger: those that name a system, flip a chit or end a phase."""

from collections.abc import Sequence
from typing import Any

from referee.engine.paths import Paths
from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.games.galactic_senate.actions import (
    actor,
    by_anyone,
    pay,
    require_means,
    require_means_still,
    require_own,
    require_phase,
)
from referee.games.galactic_senate.board import placing, settling
from referee.games.galactic_senate.board.colony_form import (
    JOBS_SECRET,
    NEW_OUTPOST,
    NEW_PLANET,
    PEOPLE,
    TERRAIN,
    ColonyForm,
    People,
)
from referee.games.galactic_senate.diplomacy import trade
from referee.games.galactic_senate.economy import civilian, gains_and_losses, production, provisions, research
from referee.games.galactic_senate.inputs.gap_questions import gap_value, worked_out
from referee.games.galactic_senate.inputs.naming import NEW_UNITS, SIGNED, require_unused
from referee.games.galactic_senate.inputs.offers import OWN_PLANET
from referee.games.galactic_senate.ledger.books import SPENDING, STAGES, books_of
from referee.games.galactic_senate.model.pieces import Planet
from referee.games.galactic_senate.model.state import EVERYWHERE, WILD, Action, Player, Senate
from referee.games.galactic_senate.paths.setters import set_phase
from referee.games.galactic_senate.rounds import phase_order
from referee.games.galactic_senate.senate import achievements
from referee.language.slots import ListOf, Name, Number

verbs = Verbs()
setters = Paths()
_COLONY: dict[str, Any] = {"planet": NEW_PLANET, "terrain": TERRAIN, "people": PEOPLE, "seen_by": JOBS_SECRET}


@verbs.add("end", "ends the phase; a new round starts with income", sent_by=Sender.TURN, candidates=lambda _: ["end"])
def end(play: Senate) -> None:
    books = play.state
    phase_order.announce_end(play)
    if books.phase == "civilian":
        books.phase = phase_order.end_civilian_phase(play)
    elif books.phase == "provisions":
        provisions.feed(play)
        books.phase = STAGES[SPENDING]
    elif books.phase == "setup":
        phase_order.require_homeworlds(play)
        civilian.collect_revenue(play)
        books.phase = "civilian"
    else:
        for player in books.players:
            _close_production(play, player)
            _close_research(play, player)
        civilian.collect_revenue(play)
        phase_order.next_round(books)
        books.phase, books.winners = "civilian", []


@verbs.add(
    "produce",
    "counts LP, and pays maintenance",
    example="produce",
    candidates=lambda books: by_anyone(books, lambda _: ["produce"]),
)
def produce(play: Senate) -> None:
    require_phase(play, "Producing", "production")
    player = actor(play)
    _use_chit(play, player, "production")
    worked_out(play, lambda gaps: production.lp_to_spend(gaps, player))
    _close_production(play, player)
    books_of(play.state).producing.append(action := Action(player.name))
    production.begin(play, player, action)


def _use_chit(play: Senate, player: Player, action: str) -> None:
    """The action's own chit, and after that the wild one."""
    used = play.state.this_round.chits.setdefault(player.name, [])
    chit = WILD if action in used else action
    spent = "the wild chit" if action == WILD else f"both the {action} chit and the wild one"
    play.require(chit not in used, "chits", f"{player.name} has used {spent} this round.")
    used.append(chit)
    if chit == WILD:
        play.say(f"That takes {player.name}'s wild chit.")


def _close_production(play: Senate, player: Player) -> None:
    if action := play.state.action_of(player.name, "production"):
        production.require_covered(play, player)
        production.close(play, player)
        books_of(play.state).producing.remove(action)


@verbs.add(
    "study",
    "counts RP",
    example="study",
    candidates=lambda books: by_anyone(books, lambda _: ["study"]),
)
def study(play: Senate) -> None:
    require_phase(play, "Research", "research")
    player = actor(play)
    _use_chit(play, player, "research")
    _close_research(play, player)
    books_of(play.state).researching.append(action := Action(player.name))
    research.begin(play, player, action)


def _close_research(play: Senate, player: Player) -> None:
    if action := play.state.action_of(player.name, "research"):
        research.close(play, player)
        books_of(play.state).researching.remove(action)


@verbs.add("sell N [wild]", "sells cards: 4 CR, 2, then 1 each; `wild` starts afresh", example="sell 2", n=Number(1))
def sell(play: Senate, n: int, wild: bool = False) -> None:
    require_phase(play, "Selling cards", "diplomacy")
    player, sold = actor(play), play.state.this_round.sold
    if wild:
        _use_chit(play, player, WILD)
    before = 0 if wild else sold.get(player.name, 0)
    trade.sell_cards(play, player, n, before)
    sold[player.name] = before + n


@verbs.add(
    "score CATEGORY [TOTALS] [against RIVALS]",
    "ranks the empires; RIVALS are the totals of any others",
    sent_by=Sender.TURN,
    example="score colonies against 3, 5",
    category=achievements.CATEGORY,
    totals=achievements.TOTALS,
    rivals=ListOf(SIGNED, counts=False),
)
def score(
    play: Senate, category: str, totals: list[achievements.Total] | None = None, rivals: Sequence[int] = ()
) -> None:
    achievements.score(play, category, totals, rivals)
    if len(play.state.players) == 1 and not rivals:
        play.warn(f"Nobody else was ranked. To count other empires, `undo`, and `score {category} against 3, 5`.")


@verbs.add(
    "home PLANET TERRAIN [PEOPLE]",
    settling.HOME_SUMMARY,
    example="home Terra ocean f=2 w=2 s=1 p=1",
    candidates=lambda _: ["home"],
    **_COLONY,
)
def home(play: Senate, planet: str, terrain: str, people: People | None = None) -> None:
    settling.home(play, planet, EVERYWHERE, terrain, people)


@verbs.add("home", settling.BY_FIELD)
def home_by_field(play: Senate) -> None:
    player = settling.next_to_settle(play)
    form = ColonyForm(play, player.name, "homeworld")
    planet = form.name()
    settling.found_home(play, player, planet, EVERYWHERE, form.terrain(planet), form.people(planet))


def _settle(play: Senate, price: str | None, planet: str, terrain: str | None, people: People | None) -> None:
    player = actor(play)
    if price and play.state.phase != "setup":
        require_phase(play, "Settling", "movement")
        require_unused(play, planet, "planet")
        pay(play, player, "cr", gap_value(play, price, "cost"), f"pays for the {price}", "colonizing")
    settling.found(play, player, planet, EVERYWHERE, terrain, people or People())


def _colony_verb(word: str, summary: str, price: str | None) -> None:
    @verbs.add(
        f"{word} PLANET TERRAIN [PEOPLE]",
        summary,
        example=f"{word} Eden gaia f=1 p=1",
        candidates=lambda books: by_anyone(books, lambda _: [word]),
        **_COLONY,
    )
    def settle(play: Senate, planet: str, terrain: str, people: People | None = None) -> None:
        _settle(play, price, planet, terrain, people)

    @verbs.add(word, settling.BY_FIELD)
    def settle_by_field(play: Senate) -> None:
        player = actor(play)
        due = None if play.state.phase == "setup" else price
        if due:
            require_phase(play, "Settling", "movement")
            require_means(play, player, "cr", gap_value(play, due, "cost"), "colonizing")
        form = ColonyForm(play, player.name)
        planet = form.name()
        terrain, people = form.terrain(planet), form.people(planet)
        if due:
            require_means_still(play, player, gap_value(play, due, "cost"))
        _settle(play, due, planet, terrain, people)


_colony_verb("colonize", "founds a colony, typed like `home`", "colony")
_colony_verb("base", "founds one with a Colony Base", "base")
_colony_verb("annex", "enters one that was captured or given, free", None)


@verbs.add("outpost PLANET", "places an outpost", example="outpost Watch", planet=NEW_OUTPOST)
def outpost(play: Senate, planet: str) -> None:
    _settle(play, "outpost", planet, None, None)


@verbs.add(
    "abandon PLANET",
    "strikes out a lost planet, with its troops and station",
    candidates=lambda books: by_anyone(books, lambda name: (f"abandon {it.name}" for it in books.planets_of(name))),
    planet=OWN_PLANET,
)
def abandon(play: Senate, planet: Planet) -> None:
    books, owner = play.state, play.state.player(planet.owner)
    require_own(play, actor(play), planet)
    for player in books.players:
        text = f"{planet.name} is {player.name}'s homeworld, whose terrain decides the upkeep of other colonies."
        play.insist(player.home != planet.name, "ledger", text)
    if units := [unit for unit in books.units if unit.at == planet.name]:
        placing.remove(play, units)
    placing.vacate(books, planet)
    books.planets.remove(planet)
    play.say(f"{owner.name} loses {planet.name}.")


@verbs.add("add UNITS [at PLANET]", "enters units, free", example="add 2 scout", units=NEW_UNITS, planet=OWN_PLANET)
def add(play: Senate, units: list[str], planet: Planet | None = None) -> None:
    place = planet.name if planet else actor(play).home
    play.insist(place, "setup", f"{actor(play).name} needs a `home` first.")
    gains_and_losses.add(play, units, str(place))


@verbs.add("finish", "ends the game: most GA wins", sent_by=Sender.TURN, example="finish")
def finish(play: Senate) -> None:
    set_stage(play, "over")


@setters.setter("phase", Name("phase", STAGES))
def set_stage(play: Senate, stage: str) -> None:
    set_phase(play, STAGES[stage])
    books = books_of(play.state)
    books.producing, books.researching = [], []
    books.this_round.chits, books.this_round.sold = {}, {}
