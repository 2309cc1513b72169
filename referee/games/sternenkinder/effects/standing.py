"""Standing effects: the lines that the cards add to each sum."""

from collections.abc import Iterator, Mapping
from functools import cache

from referee.engine.remembering import remembered, shared_by_copies
from referee.games.sternenkinder.data.tables import (
    governments,
    policies,
)
from referee.games.sternenkinder.effects.counts import PLAIN_COUNTS, Counting, Source, count_buildings
from referee.games.sternenkinder.effects.holdings import working
from referee.games.sternenkinder.effects.icons import GUESSED
from referee.games.sternenkinder.effects.routes import connected
from referee.games.sternenkinder.effects.sources import (
    effects,
    sources,
    technologies,
)
from referee.games.sternenkinder.effects.vocabulary import EVERYONE, Effect, least
from referee.games.sternenkinder.model.state import Player, State
from referee.language.names import fold
from referee.reply import Term

_Reaching = dict[str, list[tuple[str, Source, Effect]]]  # by kind, each with its holder's name


@cache
def _has_one_for_everyone(texts: tuple[str, ...]) -> bool:
    return any(text.endswith(EVERYONE) for text in texts)


def _reaching_others(state: State) -> list[str]:
    """The players who may hold a card with an effect for everyone."""
    is_defined = any(text.endswith(EVERYONE) for texts in state.definitions.values() for text in texts)

    def is_printed(player: Player) -> bool:
        own = [policies()[name].effects for name in player.policies]
        return any(map(_has_one_for_everyone, (governments()[player.government].effects, *own)))

    return [it.name for it in state.players if not it.out and (is_defined or is_printed(it))]


@remembered
def _reaching(state: State, player: Player) -> _Reaching:
    return _effects_for(state, player.name)


@shared_by_copies
def _effects_for(state: State, name: str) -> _Reaching:
    """The effects of the player's cards, and those of others' cards that are for everyone."""
    found: _Reaching = {}
    player, reaching = state.side(name), _reaching_others(state)
    for holder in (player, *(it for it in state.others(player.name) if it.name in reaching)):
        for source in sources(state, holder):
            for it in effects(state, source):
                if holder is player or (it.everyone and source.kind != "law" and not source.shared):
                    found.setdefault(it.kind, []).append((holder.name, source, it))
    return found


def lines(
    state: State, player: Player, kind: str, of: str = "", *, skip: str = ""
) -> Iterator[tuple[Source, Effect, int]]:
    """Each effect of that kind (and resource) that applies now, with its amount. None that counts `skip`."""
    for name, source, it in _reaching(state, player).get(kind, ()):
        if of not in ("", it.of) or (skip and skip in _counted(it)):
            continue
        holder = player if name == player.name else state.player(name)
        if not it.conditions or applies(state, holder, source, it, STANDING_COUNTS):
            amount = amount_of(state, holder, source, it, STANDING_COUNTS)
            yield source, it, amount if it.most is None else min(amount, it.most)


def _counted(it: Effect) -> list[str]:
    return [*(name for _, name in it.per), *(least(name)[1] for name, _ in it.conditions)]


def applies(state: State, player: Player, source: Source, it: Effect, counts: Mapping[str, Counting]) -> bool:
    def is_there(condition: str) -> bool:
        number, name = least(condition)
        if name in counts:
            return counts[name](state, player, source) >= number
        return any(fold(card.name) == fold(name) for card in sources(state, player))

    return all(is_there(condition) == wanted for condition, wanted in it.conditions)


def amount_of(state: State, player: Player, source: Source, it: Effect, counts: Mapping[str, Counting]) -> int:
    """Before its `max` and `min`."""
    amount = it.amount * (1 if it.kind == "trade" else source.times)
    for number, count in it.per:
        amount *= counts[count](state, player, source) // number
    return amount


def card_term(source: Source, it: Effect, amount: int) -> Term:
    reasons = [f"{it.amount} per {f'{number} {count}' if number > 1 else count}" for number, count in it.per[:1]]
    reasons += [f"times each {count}" for _, count in it.per[1:]]
    if ("war", True) in it.conditions:
        reasons.append("at war")
    if source.times > 1:
        reasons.append(f"passed {source.times} times")
    if it.guess:
        reasons.append("a guess" if it.kind == "size" else GUESSED)
    return Term(", ".join([source.name, *reasons]), amount, source.rule)


def card_terms(state: State, player: Player, kind: str, of: str = "") -> list[Term]:
    """The lines that cards add to a sum."""
    return [card_term(*line) for line in lines(state, player, kind, of) if line[2]]


def total(state: State, player: Player, kind: str, of: str = "") -> int:
    return sum(amount for _, _, amount in lines(state, player, kind, of))


def has_trait(state: State, player: Player, trait: str) -> bool:
    return any(it.thing == trait for _, it, _ in lines(state, player, "trait"))


def _foreign_levels(state: State, player: Player, _: Source) -> int:
    foreign = {label: it.level for other in state.others(player.name) for label, it in state.colonies(other).items()}
    return sum(foreign[label] for label in connected(state, player, foreign))


def _awe_sources(state: State, player: Player, asking: Source) -> int:
    """Planets, buildings, connected colonies and other cards, but not the government, favor or a crisis."""
    planets = sum("awe" in planet.yields and "seed" not in planet.marks for planet in working(state, player))
    cards = {
        source.name: amount if source.name == "dominate the markets" else 1
        for source, _, amount in lines(state, player, "income", "awe", skip="awe source")
        if amount > 0 and source.kind not in ("government", "faction", "move")
    }
    linked = len(connected(state, player, state.colonies(player)))
    return planets + count_buildings("awe")(state, player, asking) + linked + sum(cards.values())


def _technologies(state: State, player: Player, _: Source) -> int:
    return len(technologies(state, player))


STANDING_COUNTS: dict[str, Counting] = {
    **PLAIN_COUNTS,
    "technology": _technologies,
    "connected foreign level": _foreign_levels,
    "awe source": _awe_sources,
}
