"""Standing effects: which cards work for a player, and the lines that they add to each sum."""

from collections.abc import Iterator

from referee.games.sternenkinder.effects.counts import COUNTS, Source, awake
from referee.games.sternenkinder.effects.vocabulary import Effect, effect
from referee.games.sternenkinder.state import Player, State
from referee.games.sternenkinder.tables import governments, policies
from referee.language.names import fold, slug
from referee.reply import Term

GUESSED = "a guessed icon"
_TAKEN_IDS = {"federation": "federation-government", "hubris": "hubris-policy", "flut battlesuits": "flut-policy"}


def effects_of(state: State, name: str) -> list[Effect]:
    """What the table has defined replaces the printed effects of the same kind."""
    defined = [effect(text) for text in state.definitions.get(name, ())]
    card = governments().get(name) or (policies().get(name) if any(it.policies for it in state.players) else None)
    printed = list(card.effects) if card else []
    if name == "oligarchy" and state.options.oligarchy_size != 2:
        printed = [f"size {state.options.oligarchy_size}" if it.startswith("size") else it for it in printed]
    return [it for it in map(effect, printed) if all(it.kind != own.kind for own in defined)] + defined


def rule_of(name: str) -> str:
    """The id of a government's or policy's entry, where another rule or a unit has taken its name."""
    return _TAKEN_IDS.get(name, slug(name))


def _policies(state: State, player: Player) -> list[Source]:
    """The player's own, the best of each that the federation shares, and partnerships with the player's enterprises."""
    eyes: dict[str, int] = {}
    for member in map(state.player, state.federation(player)):
        for name in awake(state, member):
            if member is player or policies()[name].shared:
                eyes[name] = max(eyes.get(name, 0), member.eyes.get(name, 0))
    for other in state.others(player.name) if player.factions else ():
        eyes |= {name: 0 for name in other.policies if name.removesuffix(" partnership") in player.factions}
    return [Source(name, rule_of(name), count) for name, count in eyes.items()]


def technologies(state: State, player: Player) -> list[str]:
    """Those that count for the player, a federation's shared ones included."""
    effects = (it for source in _policies(state, player) for it in effects_of(state, source.name))
    if all(it.thing != "shared-technology" for it in effects):
        return player.techs
    return list(dict.fromkeys(name for member in state.federation(player) for name in state.player(member).techs))


def sources(state: State, player: Player) -> list[Source]:
    """Every card that works for the player."""
    government = Source(player.government, rule_of(player.government), player.eyes.get(player.government, 0))
    held = [*technologies(state, player), *(it.name for it in player.counselors), *player.cards]
    defined = [Source(name, "defining", player.eyes.get(name, 0)) for name in held + [it.name for it in state.laws]]
    return [government, *_policies(state, player), *defined]


def lines(
    state: State, player: Player, kind: str, of: str = "", *, skip: str = ""
) -> Iterator[tuple[Source, Effect, int]]:
    """Each effect of that kind (and resource) that applies now, with its amount. None that counts `skip`."""
    held = sources(state, player)
    for source in held:
        for it in effects_of(state, source.name):
            if it.kind != kind or of not in ("", it.of):
                continue
            if skip in (*(name for _, name in it.per), *(name for name, _ in it.conditions)):
                continue
            if all(_is_there(state, player, source, held, name) == wanted for name, wanted in it.conditions):
                amount = it.amount
                for number, count in it.per:
                    amount *= COUNTS[count](state, player, source) // number
                yield source, it, amount if it.most is None else min(amount, it.most)


def _is_there(state: State, player: Player, source: Source, held: list[Source], name: str) -> bool:
    if name in COUNTS:
        return COUNTS[name](state, player, source) > 0
    return any(fold(it.name) == fold(name) for it in held)


def term(source: Source, it: Effect, amount: int) -> Term:
    reasons = [f"{it.amount} per {f'{number} ' * (number > 1)}{count}" for number, count in it.per[:1]]
    reasons += [f"times each {count}" for _, count in it.per[1:]]
    reasons += ["at war" for condition in it.conditions if condition == ("war", True)]
    reasons += ["a guess" if it.kind == "size" else GUESSED] * it.guess
    return Term(", ".join([source.name, *reasons]), amount, source.rule)


def terms(state: State, player: Player, kind: str, of: str = "") -> list[Term]:
    """The lines that cards add to a sum."""
    return [term(*line) for line in lines(state, player, kind, of) if line[2]]


def total(state: State, player: Player, kind: str, of: str = "") -> int:
    return sum(amount for _, _, amount in lines(state, player, kind, of))


def has_trait(state: State, player: Player, trait: str) -> bool:
    return any(it.thing == trait for _, it, _ in lines(state, player, "trait"))
