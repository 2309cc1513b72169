"""Standing effects: which cards work for a player, and the lines that they add to each sum."""

from collections.abc import Iterator
from functools import cache
from itertools import chain

from referee.engine.remembering import remembered
from referee.games.sternenkinder.data.tables import (
    CHALLENGE,
    SEELE_COUNSELORS,
    abilities,
    governments,
    policies,
    printed_card,
)
from referee.games.sternenkinder.effects.counts import COUNTS, Source
from referee.games.sternenkinder.effects.holdings import awake, factions
from referee.games.sternenkinder.effects.icons import GUESSED as GUESSED
from referee.games.sternenkinder.effects.icons import corrected
from referee.games.sternenkinder.effects.vocabulary import EVERYONE, Effect, effect, least
from referee.games.sternenkinder.model.state import Player, State
from referee.language.names import fold, slug
from referee.reply import Term

_TAKEN_IDS = {
    "federation": "federation-government",
    "hubris": "hubris-policy",
    "flut battlesuits": "flut-policy",
    "anomaly": "anomalies",
    "sovereign of the sea": "sovereign",
}


def rule_of(name: str) -> str:
    """The id of a printed card's entry, where another rule or a unit has taken its name."""
    return _TAKEN_IDS.get(name, slug(name))


@cache
def _parsed(printed: tuple[str, ...], defined: tuple[str, ...], icons: tuple[tuple[str, str], ...]) -> list[Effect]:
    own = [effect(text) for text in defined]
    others = (effect(corrected(text, dict(icons)) if icons else text) for text in printed)
    return [it for it in others if all((it.kind, it.on) != (mine.kind, mine.on) for mine in own)] + own


def effects(state: State, source: Source) -> list[Effect]:
    """What the table has defined replaces the printed effects of the same kind."""
    defined, icons = state.definitions.get(source.name, ()), state.icons.get(source.name)
    return _parsed(source.printed, tuple(defined), tuple(icons.items()) if icons else ())


def effects_of(state: State, name: str) -> list[Effect]:
    card = printed_card(name)
    return effects(state, Source(name, "", printed=card.effects if card else ()))


def defined(state: State, name: str, kind: str) -> Effect | None:
    """A keyword or other effect that the table has given to something of its own."""
    return next((it for it in map(effect, state.definitions.get(name, ())) if it.kind == kind), None)


def ability(name: str, eyes: int = 0) -> Source:
    return Source(name, rule_of(name), eyes, abilities()[name].effects, abilities()[name].kind)


def _government(state: State, player: Player) -> Source:
    name, printed = player.government, governments()[player.government].effects
    if name == "oligarchy" and state.options.oligarchy_size != 2:
        printed = tuple(f"size {state.options.oligarchy_size}" if it.startswith("size") else it for it in printed)
    return Source(name, rule_of(name), player.eyes.get(name, 0), printed, "government")


def _policies(state: State, player: Player) -> list[Source]:
    """The player's own, the best of each that the federation shares, and partnerships with the player's enterprises."""
    eyes: dict[str, int] = {}
    for member in map(state.player, state.federation(player)):
        for name in awake(state, member):
            if member is player or policies()[name].shared:
                eyes[name] = max(eyes.get(name, member.eyes.get(name, 0)), member.eyes.get(name, 0))
    shared = eyes.keys() - awake(state, player) if eyes else ()
    for other in state.others(player.name) if player.factions else ():
        eyes |= {name: 0 for name in other.policies if name.removesuffix(" partnership") in player.factions}
    return [
        Source(name, rule_of(name), count, policies()[name].effects, "policy", name in shared)
        for name, count in eyes.items()
    ]


def open_objectives(state: State, player: Player) -> list[str]:
    """Those of the government or its predecessor that nobody has taken."""
    card = governments()[player.government]
    names = governments()[card.after].objectives if card.after else card.objectives
    return [name for name in names if not state.taker(name)]


def _abilities(state: State, player: Player) -> list[Source]:
    names = [*governments()[player.government].abilities, *open_objectives(state, player), *player.achieved]
    if player.investment:
        names.append("macro investment")
    if "tor" in state.crisis:
        names.append("tor conspiracy")
    found = [ability(name, player.eyes.get(name, 0)) for name in names]
    found += [ability(name, player.favor.get(name, 0)) for name in factions(player)]
    return found + [
        ability(it.wonder, it.eyes) for it in state.systems.values() if it.wonder and it.holder == player.name
    ]


@remembered
def technologies(state: State, player: Player) -> list[str]:
    """Those that count for the player: a federation's shared ones, and for an empire all that raise the state size."""
    cards = _policies(state, player) + [ability(name) for name in governments()[player.government].abilities]
    traits = {it.thing for source in cards for it in effects(state, source) if it.kind == "trait"}
    held = player.techs
    if "shared-technology" in traits:
        held = held + [name for member in state.federation(player) for name in state.player(member).techs]
    if "boundless" in traits:
        held = held + [name for name in sorted(state.definitions) if is_size_technology(state, name)]
    return held if held is player.techs else list(dict.fromkeys(held))


def is_size_technology(state: State, name: str) -> bool:
    """Whatever is defined with `size` is taken for one, unless it is in play as something else."""
    if not defined(state, name, "size") or printed_card(name) or any(law.name == name for law in state.laws):
        return False
    return all(name not in (*it.cards, *(counselor.name for counselor in it.counselors)) for it in state.players)


def law_eyes(state: State, name: str) -> int:
    """The eyes on a law, or on anything else that is nobody's."""
    tyrants = (it for it in state.players if it.government == "kakistocracy" and name == CHALLENGE)
    return state.eyes.get(name, 0) + sum(it.eyes.get("kakistocracy", 0) for it in tyrants)


def _laws(state: State) -> Iterator[Source]:
    for law in state.working_laws:
        eyes = law_eyes(state, law.name)
        times = max(1, eyes) if defined(state, law.name, "repeatable") else 1
        yield Source(law.name, "defining", eyes, kind="law", times=times)


@remembered
def sources(state: State, player: Player) -> list[Source]:
    """Every card that works for the player. A bribed counselor works for whoever paid."""
    advisers = [
        it.name for other in state.players for it in other.counselors if (it.bribed_by or other.name) == player.name
    ]
    held = [
        ability(name) if name in SEELE_COUNSELORS else Source(name, "defining", player.eyes.get(name, 0))
        for name in (*technologies(state, player), *advisers, *player.cards)
    ]
    return [_government(state, player), *_policies(state, player), *_abilities(state, player), *held, *_laws(state)]


@remembered
def _reaches_others(state: State, player: Player) -> bool:
    texts = chain(
        governments()[player.government].effects,
        *(policies()[name].effects for name in player.policies),
        *state.definitions.values(),
    )
    return not player.out and any(text.endswith(EVERYONE) for text in texts)


@remembered
def _reaching(state: State, player: Player) -> dict[str, list[tuple[Player, Source, Effect]]]:
    """By kind: the effects of the player's cards, and those of others' cards that are for everyone."""
    found: dict[str, list[tuple[Player, Source, Effect]]] = {}
    for holder in (player, *(it for it in state.others(player.name) if _reaches_others(state, it))):
        for source in sources(state, holder):
            for it in effects(state, source):
                if holder is player or (it.everyone and source.kind != "law" and not source.shared):
                    found.setdefault(it.kind, []).append((holder, source, it))
    return found


def lines(
    state: State, player: Player, kind: str, of: str = "", *, skip: str = ""
) -> Iterator[tuple[Source, Effect, int]]:
    """Each effect of that kind (and resource) that applies now, with its amount. None that counts `skip`."""
    for holder, source, it in _reaching(state, player).get(kind, ()):
        counted = (*(name for _, name in it.per), *(least(name)[1] for name, _ in it.conditions))
        if of in ("", it.of) and skip not in counted and applies(state, holder, source, it):
            amount = amount_of(state, holder, source, it)
            yield source, it, amount if it.most is None else min(amount, it.most)


def applies(state: State, player: Player, source: Source, it: Effect) -> bool:
    def is_there(condition: str) -> bool:
        number, name = least(condition)
        if name in COUNTS:
            return COUNTS[name](state, player, source) >= number
        return any(fold(card.name) == fold(name) for card in sources(state, player))

    return all(is_there(condition) == wanted for condition, wanted in it.conditions)


def amount_of(state: State, player: Player, source: Source, it: Effect) -> int:
    """Before its `max` and `min`."""
    amount = it.amount * (1 if it.kind == "trade" else source.times)
    for number, count in it.per:
        amount *= COUNTS[count](state, player, source) // number
    return amount


def term(source: Source, it: Effect, amount: int) -> Term:
    reasons = [f"{it.amount} per {f'{number} ' * (number > 1)}{count}" for number, count in it.per[:1]]
    reasons += [f"times each {count}" for _, count in it.per[1:]]
    if ("war", True) in it.conditions:
        reasons.append("at war")
    if source.times > 1:
        reasons.append(f"passed {source.times} times")
    if it.guess:
        reasons.append("a guess" if it.kind == "size" else GUESSED)
    return Term(", ".join([source.name, *reasons]), amount, source.rule)


def terms(state: State, player: Player, kind: str, of: str = "") -> list[Term]:
    """The lines that cards add to a sum."""
    return [term(*line) for line in lines(state, player, kind, of) if line[2]]


def total(state: State, player: Player, kind: str, of: str = "") -> int:
    return sum(amount for _, _, amount in lines(state, player, kind, of))


def has_trait(state: State, player: Player, trait: str) -> bool:
    return any(it.thing == trait for _, it, _ in lines(state, player, "trait"))


def holds(state: State, player: Player, name: str) -> bool:
    """Whether that card works for the player."""
    return any(source.name == name for source in sources(state, player))
