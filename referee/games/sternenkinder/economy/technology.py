"""Research."""

from collections.abc import Iterator

from referee.engine.verbs import Verbs
from referee.errors import Invalid
from referee.games.sternenkinder.economy.prices import Bill, pay
from referee.games.sternenkinder.effects.cards import recall
from referee.games.sternenkinder.effects.standing import technologies
from referee.games.sternenkinder.rounds.turns import action
from referee.games.sternenkinder.state import Player, State, Stern
from referee.games.sternenkinder.tables import TECHNOLOGIES, Amounts
from referee.games.sternenkinder.words import AMOUNTS, TECHNOLOGY, note_new_name
from referee.language.slots import Number

verbs = Verbs()
FOLLOWERS_DISCOUNT = 2
_PRICE = "tech "  # how its key in `prices` begins


def require_technology(play: Stern, player: Player, name: str, what: str, rule: str) -> None:
    held = name in technologies(play.state, player)
    play.require(held, rule, f"{what} needs the technology {name}, which {player.name} lacks.")


def _priced(state: State) -> Iterator[str]:
    return (key for key in sorted(state.prices) if key.startswith(_PRICE) and state.phase == "economy")


@verbs.add(
    "tech NAME [N] [for PRICE]",
    "researches a technology; N is its printed price, which is remembered",
    example="tech basic drives 3",
    candidates=_priced,
    name=TECHNOLOGY,
    n=Number(),
    price=AMOUNTS,
)
def tech(play: Stern, name: str, n: int | None = None, price: Amounts | None = None) -> None:
    with action(play, "economy") as player:
        state = play.state
        play.insist(name not in player.techs, "technologies", f"{player.name} already has {name}.")
        if n is not None:
            state.prices[_PRICE + name] = {"research": n}
        elif price is None and _PRICE + name not in state.prices:
            raise Invalid(f"The tech tree is in a book that we lack, so type the price this once: `tech {name} 5`.")
        printed = state.prices.get(_PRICE + name, {}).get("research", 0)
        bill = Bill().add("research", name, printed, "technologies")
        pioneers = [other.name for other in state.others(player.name) if name in other.techs]
        if pioneers:
            less = min(FOLLOWERS_DISCOUNT, max(0, printed - 1))
            bill.add("research", f"{pioneers[0]} has it already", -less, "technologies")
        note_new_name(play, name)
        play.say(f"{player.name} researches {name}.")
        bill = bill.adjusted(state, player, ["technology"]).replaced(price)
        pay(play, player, name.capitalize(), bill, "technologies")
        player.techs.append(name)
        if not pioneers:
            play.instruct("Nobody had it before: take its bonus, and cover that with your cube.")
        if name in state.definitions or name not in TECHNOLOGIES:
            recall(play, name)
