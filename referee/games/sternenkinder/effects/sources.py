"""Which cards work for a player, and the effects that each has."""

from collections.abc import Iterator
from functools import cache

from referee.engine.remembering import remembered
from referee.games.sternenkinder.data.tables import (
    CHALLENGE,
    SEELE_COUNSELORS,
    abilities,
    governments,
    policies,
    printed_card,
)
from referee.games.sternenkinder.effects.counts import Source
from referee.games.sternenkinder.effects.holdings import awake, factions
from referee.games.sternenkinder.effects.icons import corrected
from referee.games.sternenkinder.effects.vocabulary import Effect, effect
from referee.games.sternenkinder.model.state import Player, State
from referee.language.names import slug

_TAKEN_IDS = {
    "federation": "federation-government",
    "hubris": "hubris-policy",
    "flut battlesuits": "flut-policy",
    "anomaly": "anomalies",
    "sovereign of the sea": "sovereign",
}


@cache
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
    for member in map(state.side, state.federation(player)):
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
    held = (
        (*it.cards, *(counselor.name for counselor in it.counselors), *_other_cards(state, it)) for it in state.players
    )
    return all(name not in names for names in held)


def law_eyes(state: State, name: str) -> int:
    """The eyes on a law, or on anything else that is nobody's."""
    tyrants = (it for it in state.players if it.government == "kakistocracy" and name == CHALLENGE)
    return state.eyes.get(name, 0) + sum(it.eyes.get("kakistocracy", 0) for it in tyrants)


def _laws(state: State) -> Iterator[Source]:
    for law in state.working_laws:
        eyes = law_eyes(state, law.name)
        times = max(1, eyes) if defined(state, law.name, "repeatable") else 1
        yield Source(law.name, "defining", eyes, kind="law", times=times)


def _other_cards(state: State, player: Player) -> Iterator[str]:
    """The ethnicity, gray event cards, and the events of the player's planets once they are active."""
    yield from filter(None, [player.ethnicity])
    yield from state.cards.events
    for system in state.systems.values():
        if system.events and system.owner == player.name:
            yield from (it.name for it in system.events if it.since <= state.round)


@remembered
def sources(state: State, player: Player) -> list[Source]:
    """Every card that works for the player. A bribed counselor works for whoever paid."""
    advisers = [
        it.name for other in state.players for it in other.counselors if (it.bribed_by or other.name) == player.name
    ]
    held = [
        ability(name) if name in SEELE_COUNSELORS else Source(name, "defining", player.eyes.get(name, 0))
        for name in (*technologies(state, player), *advisers, *player.cards, *_other_cards(state, player))
    ]
    return [_government(state, player), *_policies(state, player), *_abilities(state, player), *held, *_laws(state)]


def holds(state: State, player: Player, name: str) -> bool:
    """Whether that card works for the player."""
    return any(source.name == name for source in sources(state, player))
