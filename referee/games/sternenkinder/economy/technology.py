"""Research."""

from collections.abc import Iterator

from referee.engine.questions import Choice
from referee.engine.verbs import Verbs
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.points import scoring
from referee.games.sternenkinder.bookkeeping.prices import Bill, pay
from referee.games.sternenkinder.data.tables import AREAS, TECHNOLOGIES, Amounts
from referee.games.sternenkinder.effects.events import connecting, recall, reward
from referee.games.sternenkinder.effects.research import available, completed_areas, held_in, lacking_for
from referee.games.sternenkinder.effects.sources import holds, technologies
from referee.games.sternenkinder.model.book import area_of, area_size, entry, listed, tree
from referee.games.sternenkinder.model.offers import At, named_or_new
from referee.games.sternenkinder.model.questions import ask_field, is_news
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.turns import action, on_the_galaxy, on_turn
from referee.games.sternenkinder.model.words import PRICE, TECHNOLOGY, note_new_name, side_at
from referee.language.slots import Name, Number

verbs = Verbs()
FOLLOWERS_DISCOUNT = 2
OUT_OF_FOCUS = 3
FOCUS_COMPLETE = "hyperfocus complete"  # in `once`
AREA = Name("area", AREAS)
_PRICE = "tech "  # how its key in `prices` begins


def require_technology(play: Stern, player: Player, name: str, what: str, rule: str) -> None:
    held = name in technologies(play.state, player)
    play.require(held, rule, f"{what} needs the technology {name}, which {player.name} lacks.")


def _priced(state: State) -> Iterator[str]:
    return (key for key in sorted(state.prices) if key.startswith(_PRICE) and state.phase == "economy")


def _known(at: At) -> list[str]:
    """Those that the tree makes available first, and then those with a price."""
    state = at.state
    priced = [key.removeprefix(_PRICE) for key in sorted(state.prices) if key.startswith(_PRICE)]
    names = [
        *available(state, side_at(at)),
        *priced,
        *(name for player in state.players for name in player.techs),
        *TECHNOLOGIES,
    ]
    return [name for name in names if name not in side_at(at).techs]


UNRESEARCHED = named_or_new(TECHNOLOGY, _known)


@verbs.add(
    "tech NAME [N] [for PRICE]",
    "researches a technology; N is its printed price, which is remembered",
    example="tech basic drives 3",
    candidates=_priced,
    name=UNRESEARCHED,
    n=Number(),
    price=PRICE,
)
def tech(play: Stern, name: str, n: int | None = None, price: Amounts | None = None) -> None:
    with action(play, "economy") as player:
        state = play.state
        play.insist(name not in player.techs, "technologies", f"{player.name} already has {name}.")
        note_new_name(play, name)
        require_prerequisites(play, player, name)
        if n is not None:
            state.prices[_PRICE + name] = {"research": n}
        elif price is None and _PRICE + name not in state.prices:
            text = f"What does {name} cost in research, as printed?"
            state.prices[_PRICE + name] = {"research": ask_field(play, text, Number(), ["3"], "A number, like `3`")}
        printed = state.prices.get(_PRICE + name, {}).get("research", 0)
        bill = Bill().add("research", name, printed, "technologies")
        if pioneers := [it.name for it in state.others(player.name) if name in it.techs and name not in it.secrets]:
            discount = min(FOLLOWERS_DISCOUNT, max(0, printed - 1))
            bill.add("research", f"{pioneers[0]} has it already", -discount, "technologies")
        play.say(f"{player.name} researches {name}.")
        bill = bill.adjusted(state, player, ["technology"])
        if price is None:
            _focus(play, player, name, bill)
        if paid := pay(play, player, name.capitalize(), bill.replaced(price), "technologies"):
            player.receipts[_PRICE + name] = paid
        player.this_round.used.append(f"researched {name}")
        if state.options.secrecy == "printed" and holds(state, player, "secrecy"):
            player.secrets.append(name)
        learn(play, player, name)


@verbs.add("tech", "asks for the technology's name and price", when=on_the_galaxy)
def ask_tech(play: Stern) -> None:
    player = on_turn(play, "economy")
    name = ask_field(play, "Which technology?", UNRESEARCHED, ["basic drives"], "Its name, like `basic drives`")
    with play.speaking(player.name, forced=play.forced):
        tech(play, name)


def _focus(play: Stern, player: Player, name: str, bill: Bill) -> None:
    """Hyperfocus comes after any other discount."""
    state, focus = play.state, player.named_for.get("hyperfocus")
    if not focus or not holds(state, player, "hyperfocus"):
        return
    if not area_of(state, name):
        area = play.ask(Choice(player.name, f"Which area is {name} in?", "hyperfocus", AREA, lambda: AREAS))
        if area:
            state.book.setdefault(name, {})["area"] = area
    if area_of(state, name) == focus:
        bill.add("research", "hyperfocus halves it", bill.due("research") // 2 - bill.due("research"), "hyperfocus")
    elif FOCUS_COMPLETE not in player.once and focus not in completed_areas(state, player):
        bill.add("research", "outside the hyperfocus", OUT_OF_FOCUS, "hyperfocus")


def require_prerequisites(play: Stern, player: Player, name: str) -> None:
    state, lacking = play.state, lacking_for(play.state, player, name)
    play.require(not lacking, "technologies", f"{name} needs {joined(lacking)} first, which {player.name} lacks.")
    if name not in tree(state) and is_news(state, f"tree: {name}"):
        play.warn(f"Its prerequisites go unchecked until `define {name} as technology`.")
    if state.options.mode == "war" and area_of(state, name) in ("domestic", "foreign"):
        play.warn("Outside military and economy, war mode leaves only the drives and sensors.")


def learn(play: Stern, player: Player, name: str, *, quietly: bool = False) -> None:
    """A technocrat's secret leaves the bonus uncovered."""
    state = play.state
    is_first = all(name not in it.techs or name in it.secrets for it in state.others(player.name))
    with connecting(play), scoring(play):
        if name not in player.techs:  # `set` may have entered it while its price was asked for
            player.techs.append(name)
    if is_first:
        _give_bonus(play, player, name)
    if unlocked := listed(state, name, "unlocks"):
        play.say(f"It unlocks {joined(unlocked)}.")
    _point_out_area(play, player, area_of(state, name))
    if name in state.definitions or not (quietly or name in TECHNOLOGIES or name in tree(state)):
        recall(play, name, player)


def _give_bonus(play: Stern, player: Player, name: str) -> None:
    if not entry(play.state, name, "bonus"):
        play.instruct("Nobody had it before: take its bonus, and cover that with your cube.")
    elif listed(play.state, name, "bonus"):
        reward(play, player, name, "bonus", "technologies")
        play.instruct("Cover its bonus with your cube.")


def _point_out_area(play: Stern, player: Player, area: str) -> None:
    """Without its size, the referee can't tell an area that is complete from one that is only partly entered."""
    state = play.state
    if area and not area_size(state, area):
        entered = sum(area_of(state, name) == area for name in tree(state))
        if held_in(state, player, area) >= entered and is_news(state, f"area: {area}"):
            play.warn(f"A whole area is a point. To have it scored: `define {area} = technologies N`.")
