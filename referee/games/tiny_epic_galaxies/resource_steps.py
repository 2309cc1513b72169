"""The steps that limit an action, move resources, upgrade, or change what following costs."""

from referee.engine.state import PLAYER_NAME
from referee.games.tiny_epic_galaxies.choices import choose
from referee.games.tiny_epic_galaxies.components import CULTURE, ENERGY, TOP_LEVEL
from referee.games.tiny_epic_galaxies.resources import adjust
from referee.games.tiny_epic_galaxies.state import Galaxies, Toll, Use
from referee.games.tiny_epic_galaxies.steps import Actor, Step, Steps
from referee.games.tiny_epic_galaxies.upgrading import level_up, price, shortfall, sufficient, upgrade
from referee.games.tiny_epic_galaxies.wording import other_resource
from referee.language.slots import LARGEST_NUMBER, Number

steps = Steps()
AMOUNT = Number(-LARGEST_NUMBER)
DISCOUNT = 1


@steps.add(
    "own-turn",
    "not when following",
    lambda actor, _: "It can't be used when following." if actor.following else "",
    see="planet-limits",
    is_limit=True,
)
def own_turn(play: Galaxies, actor: Actor, step: Step) -> None:
    """A limit, and no deed."""


def _used(actor: Actor, _: Step) -> str:
    used = Use(actor.name, actor.chain[-1]) in actor.state.turn.used
    return f"It works once a turn, and {actor.name} has used it." if used else ""


@steps.add("once", "once a turn", _used, see="planet-limits", is_limit=True)
def once(play: Galaxies, actor: Actor, step: Step) -> None:
    play.state.turn.used.append(Use(actor.name, actor.chain[-1]))


@steps.add("text WORDS", "{words}", takes_rest=True)
def text(play: Galaxies, actor: Actor, step: Step) -> None:
    play.instruct(f"{actor.name}: carry that out yourself, and enter what it changes with `set`.")


def unaffordable(actor: Actor, resource: str, amount: int) -> str:
    held = actor.player.held(resource)
    return f"It takes {amount} {resource}, and {actor.name} has {held}." if held < amount else ""


@steps.add(
    "pay N RES",
    "pay {n} {res}",
    lambda actor, step: unaffordable(actor, step.res, step.n),
    lambda actor, step: actor.player.add(step.res, -step.n),
    is_cost=True,
)
def pay(play: Galaxies, actor: Actor, step: Step) -> None:
    adjust(play, actor.player, step.res, -step.n)


@steps.add("gain N RES", "gain {n} {res}", forecast=lambda actor, step: actor.player.add(step.res, step.n))
def gain(play: Galaxies, actor: Actor, step: Step) -> None:
    adjust(play, actor.player, step.res, step.n)


@steps.add(
    "home-culture",
    "gain 1 culture per ship of yours at home",
    forecast=lambda actor, _: actor.player.add(CULTURE, actor.player.home),
)
def home_culture(play: Galaxies, actor: Actor, step: Step) -> None:
    adjust(play, actor.player, CULTURE, actor.player.home)


def _forecast_gifts(actor: Actor, step: Step) -> None:
    for opponent in actor.opponents:
        opponent.add(step.res, step.n)


@steps.add("others N RES", "every opponent gains {n} {res}", forecast=_forecast_gifts)
def others(play: Galaxies, actor: Actor, step: Step) -> None:
    for opponent in actor.opponents:
        adjust(play, opponent, step.res, step.n)


def _victims(actor: Actor, step: Step) -> list[str]:
    return [opponent.name for opponent in actor.opponents if opponent.held(step.res)]


@steps.add(
    "steal N RES",
    "steal {n} {res} from an opponent",
    lambda actor, step: "" if _victims(actor, step) else f"No opponent has any {step.res}.",
    lambda actor, step: actor.player.add(step.res, min(step.n, max(it.held(step.res) for it in actor.opponents))),
)
def steal(play: Galaxies, actor: Actor, step: Step) -> None:
    question, otherwise = f"Steal {step.res} from whom?", f"Name an opponent who has some {step.res}."
    name = choose(play, actor.name, question, "planet-actions", PLAYER_NAME, lambda: _victims(actor, step), otherwise)
    if name:
        victim = play.state.player(name)
        loot = min(step.n, victim.held(step.res))
        adjust(play, victim, step.res, -loot)
        adjust(play, actor.player, step.res, loot)


def _forecast_exchange(actor: Actor, step: Step) -> None:
    """The best case for either resource."""
    actor.player.add(other_resource(step.res), actor.player.held(step.res))
    actor.player.add(step.res, -1)


@steps.add(
    "exchange RES",
    "turn any amount of {res} into {other}",
    lambda actor, step: unaffordable(actor, step.res, 1),
    _forecast_exchange,
)
def exchange(play: Galaxies, actor: Actor, step: Step) -> None:
    player, other = actor.player, other_resource(step.res)
    amount = choose(
        play,
        actor.name,
        f"How much {step.res} becomes {other}?",
        "planet-actions",
        AMOUNT,
        lambda: range(1, player.held(step.res) + 1),
        lambda _: f"{actor.name} can exchange from 1 to {player.held(step.res)} {step.res}.",
    )
    if amount:
        adjust(play, player, step.res, -amount)
        adjust(play, player, other, amount)


def _energy_parts(actor: Actor) -> range:
    player = actor.player
    if player.level == TOP_LEVEL:
        return range(0)
    return range(max(0, price(player) - player.culture), min(player.energy, price(player)) + 1)


def _no_mix(actor: Actor, _: Step) -> str:
    return "" if _energy_parts(actor) else shortfall(actor.player, how="in any mix")


@steps.add("upgrade-mixed", "upgrade, paying with any mix of energy and culture", _no_mix, see="upgrading")
def upgrade_mixed(play: Galaxies, actor: Actor, step: Step) -> None:
    player = actor.player
    energy = choose(
        play,
        actor.name,
        f"Level {player.level + 1} costs {price(player)}. How much of it is paid in energy?",
        "upgrading",
        AMOUNT,
        lambda: _energy_parts(actor),
        lambda _: shortfall(player, how="in any mix"),
    )
    if energy is not None:
        adjust(play, player, ENERGY, -energy)
        adjust(play, player, CULTURE, energy - price(player))
        level_up(play, player)


def _no_discount(actor: Actor, _: Step) -> str:
    player, lowest = actor.player, min(opponent.level for opponent in actor.opponents)
    if player.level > lowest:
        return f"{actor.name} is not on the lowest level."
    if player.level == lowest and not actor.state.options.mared_ties:
        return f"{actor.name} is only tied for the lowest level, which by our ruling is not enough (mared-ties)."
    return "" if sufficient(player, DISCOUNT) else shortfall(player, DISCOUNT)


@steps.add("upgrade-cheap", "upgrade for 1 less if you alone have the lowest level", _no_discount, see="mared-ties")
def upgrade_cheap(play: Galaxies, actor: Actor, step: Step) -> None:
    upgrade(play, actor.player, discount=DISCOUNT)


@steps.add("toll RES", "gain 1 {res} whenever someone follows this turn", see="toll-and-tax")
def toll(play: Galaxies, actor: Actor, step: Step) -> None:
    play.state.turn.tolls.append(Toll(actor.name, step.res))


@steps.add("tax", "following costs 2 culture this turn", see="toll-and-tax")
def tax(play: Galaxies, actor: Actor, step: Step) -> None:
    play.state.turn.taxed = True
