"""The heads that govern other effects: conditions, counts, fees, triggers, and whom an event touches."""

from collections.abc import Callable, Iterable, Iterator, Set
from itertools import permutations
from typing import Any

from referee.engine.questions import Confirm
from referee.games.star_realms import pools
from referee.games.star_realms.abilities import Source, resolve
from referee.games.star_realms.cards import FACTIONS
from referee.games.star_realms.grammar import HEADS, MOST, Ability, Clause, Deed, head
from referee.games.star_realms.powers import powers
from referee.games.star_realms.state import InPlay, Player, Realms, State
from referee.games.star_realms.targets import whose_bases
from referee.language.effects import Effect
from referee.language.names import fold
from referee.language.slots import Number, Text

Test = Callable[..., object]


def condition(usage: str, english: str, see: str = "conditions", **slots: Any) -> Callable[[Test], Test]:
    """Declares `if ...:` from a test of the state, the player and the arguments."""

    def declare(test: Test) -> Test:
        def action(play: Realms, source: Source, body: Ability, **arguments: object) -> None:
            if test(play.state, source.player, **arguments):
                resolve(play, source, body)

        HEADS.declare(f"if-{usage}", f"if {english},", Deed(action, test=test), see=see, **slots)
        return test

    return declare


@condition("bases N", "you have {n} or more bases in play")
def _bases(state: State, player: Player, n: int) -> bool:
    return len(state.bases(player)) >= n


@condition("foe-bases N", "an opponent has {n} or more bases in play")
def _foe_bases(state: State, player: Player, n: int) -> bool:
    return any(len(state.bases(foe)) >= n for foe in whose_bases(state, player))


@condition("base-played", "you have played a base this turn, this one included")
def _base_played(state: State, player: Player) -> bool:
    return any(state.box[name].is_base for name in state.turn.played)


@condition("own-scrapped", "you have scrapped a card from your hand or discard pile this turn")
def _own_scrapped(state: State, player: Player) -> bool:
    return bool(state.turn.tally.own_scrapped)


def _different(cards: Iterable[Set[str]], count: int) -> bool:
    """Whether that many of the cards can each stand for another faction."""
    kinds = [it for it in cards if it]

    def can_stand_for(factions: tuple[str, ...], left: list[Set[str]]) -> bool:
        fitting = (at for at, it in enumerate(left) if factions[0] in it)
        return not factions or any(can_stand_for(factions[1:], left[:at] + left[at + 1 :]) for at in fitting)

    return any(can_stand_for(factions, kinds) for factions in permutations(FACTIONS, count))


def _in_play(state: State, player: Player, kind: str) -> list[set[str]]:
    return [state.factions(it) for it in player.in_play if state.box[it.name].is_a(kind)]


def _ships_played(state: State, player: Player) -> Iterator[Set[str]]:
    """The factions of each. Those still in play may have gained some."""
    played = [name for name in state.turn.played if state.box[name].is_ship]
    for card in player.in_play:
        if card.name in played:
            played.remove(card.name)
            yield state.factions(card)
    yield from (set(state.box[name].factions) for name in played)


@condition("ally-factions N", "you have used ally abilities of {n} factions this turn", "missions")
def _ally_factions(state: State, player: Player, n: int) -> bool:
    used = (powers(state.box[name]).by_key.get(key) for name, key in state.turn.tally.allies_used)
    return _different((set(power.factions) for power in used if power), n)


@condition("ships-played N", "you have played {n} ships this turn", "missions")
def _ships(state: State, player: Player, n: int) -> bool:
    return len(list(_ships_played(state, player))) >= n


@condition("ship-factions N", "you have played {n} ships of different factions this turn", "missions")
def _ship_factions(state: State, player: Player, n: int) -> bool:
    return _different(_ships_played(state, player), n)


@condition("base-factions N", "you have bases of {n} factions in play", "missions")
def _base_factions(state: State, player: Player, n: int) -> bool:
    return _different(_in_play(state, player, "base"), n)


@condition("kindred-bases N", "you have {n} bases of one faction in play", "missions")
def _kindred_bases(state: State, player: Player, n: int) -> bool:
    return any(sum(faction in it for it in _in_play(state, player, "base")) >= n for faction in FACTIONS)


@condition("kindred-cards N", "you have {n} ships or bases of one faction in play", "missions")
def _kindred_cards(state: State, player: Player, n: int) -> bool:
    return any(sum(faction in it for it in _in_play(state, player, "card")) >= n for faction in FACTIONS)


@condition("outposts N", "you have {n} outposts in play", "missions")
def _outposts(state: State, player: Player, n: int) -> bool:
    return len(state.outposts(player)) >= n


@condition("ship-and-base FACTION", "you have a {faction} ship and a {faction} base in play", "missions")
def _ship_and_base(state: State, player: Player, faction: str) -> bool:
    return all(any(faction in it for it in _in_play(state, player, kind)) for kind in ("ship", "base"))


@condition("ship-joins-base FACTION", "you play a {faction} ship while you have a {faction} base in play", "missions")
def _ship_joins_base(state: State, player: Player, faction: str) -> bool:
    """Cards lie in the order in which they were played."""
    kin = [state.box[it.name].is_base for it in player.in_play if faction in state.factions(it)]
    return True in kin and False in kin[kin.index(True) :]


@condition(
    "gained TRADE COMBAT AUTHORITY",
    "you have gained {trade} Trade, {combat} Combat and {authority} Authority this turn",
    "missions",
    **dict.fromkeys(("trade", "combat", "authority"), Number(0, MOST)),
)
def _gained(state: State, player: Player, trade: int, combat: int, authority: int) -> bool:
    gains = {pool: sum(max(0, term.amount) for term in terms) for pool, terms in state.turn.working.items()}
    return gains.get("trade", 0) >= trade and gains.get("combat", 0) >= combat and state.tally.authority >= authority


def count(usage: str, english: str, *, timed: bool = False) -> Callable[[Callable[..., int]], Callable[..., int]]:
    """Declares `per ...:` from a function of the state, the source and the arguments."""

    def declare(counting: Callable[..., int]) -> Callable[..., int]:
        def action(play: Realms, source: Source, body: Ability, **arguments: object) -> None:
            _repeat(play, source, body, counting(play.state, source, **arguments))

        HEADS.declare(f"per-{usage}", f"for each {english}:", Deed(action, timed=timed), see="conditions")
        return counting

    return declare


def _repeat(play: Realms, source: Source, body: Ability, times: int) -> None:
    """Mere amounts are multiplied, and anything else is done again and again."""
    steps = [step for step in body.sides[0] if not isinstance(step, Clause) and step.arguments.keys() == {"n"}]
    if body.either or len(steps) < len(body.sides[0]):
        for _ in range(times):
            resolve(play, source, body)
    elif times:
        resolve(play, source, Ability((tuple(Effect(it.word, {"n": it.amount * times}) for it in steps),)))


@count("those", "of those cards")
def _those(state: State, source: Source) -> int:
    return len(source.those)


@count("short", "card short of that")
def _short(state: State, source: Source) -> int:
    return source.short


@count("its-cost", "Trade of its cost")
def _its_cost(state: State, source: Source) -> int:
    return sum(state.box[name].cost for name in source.those)


@count("own-scrapped", "card scrapped from your hand or discard pile this turn", timed=True)
def _each_own_scrapped(state: State, source: Source) -> int:
    return len(state.turn.tally.own_scrapped)


@count("all-scrapped", "card of yours scrapped this turn, this one included", timed=True)
def _each_scrapped(state: State, source: Source) -> int:
    return state.turn.tally.scrapped


@count("in-play FACTION", "{faction} card that you have in play", timed=True)
def _each_in_play(state: State, source: Source, faction: str) -> int:
    cards = sum(faction in it for it in _in_play(state, source.player, "card"))
    return cards + state.turn.tally.stand_ins.count(faction)


@count("chosen-in-play", "card of that faction that you have in play")
def _each_chosen(state: State, source: Source) -> int:
    return _each_in_play(state, source, source.card.faction or "")


@head("may", "if you wish,", asks=True)
def _may(play: Realms, source: Source, body: Ability) -> None:
    if body.either or play.ask(Confirm(source.player.name, f"{source.label}: {body.english}?", source.rule)):
        resolve(play, source, body, optional=True)


@head("pay N", "once a turn, pay {n} Trade:", see="tech", timed=True)
def _pay(play: Realms, source: Source, body: Ability, n: int) -> None:
    pools.spend(play, "trade", n, f"Using {source.label}", "tech")
    play.report(source.label, f"-{n} Trade")
    resolve(play, source, body)


def _always(state: State, about: InPlay | None) -> bool:
    return True


def _is_ship_of(state: State, about: InPlay, faction: str = "") -> bool:
    return not faction or faction in state.factions(about)


def _is_named(state: State, about: InPlay, card: str) -> bool:
    return fold(about.name) == fold(card)


def _ship_played(faction: str = "") -> str:
    return f"whenever you play a {faction} ship:".replace("  ", " ")


HEADS.declare("on-ship [FACTION]", "", Deed(None, test=_is_ship_of, english=_ship_played), see="triggers")
HEADS.declare("on-playing CARD", "whenever you play a {card}:", Deed(None, test=_is_named), see="triggers", card=Text())
for _moment, _english in (
    ("own-scrapped", "whenever you scrap a card from your hand or discard pile"),
    ("first-authority", "the first time that you gain Authority in your turn"),
    ("scrap-ability", "whenever you use the scrap ability of a ship or base"),
    ("splinter", "whenever you use a splinter ability"),
    ("arrival", "as it is revealed or put into play"),
):
    HEADS.declare(f"on-{_moment}", f"{_english}:", Deed(None, test=_always), see="triggers")

# `powers.py` and `events.py` read these, which only say when and for whom.
HEADS.declare("with FACTIONS", "with a {factions} ally:", Deed(None), see="two-factions")
HEADS.declare("splinter", "discard three of these from play:", Deed(None), see="splinters")
HEADS.declare("all", "each player:", Deed(None), see="events")
HEADS.declare("active", "the player on turn:", Deed(None), see="events")
HEADS.declare("others", "each other player:", Deed(None), see="events")
