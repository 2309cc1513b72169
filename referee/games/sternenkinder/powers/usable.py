"""What each player may use and has met, as told when a phase opens. That needs none of the cards' procedures."""

from collections.abc import Callable

from referee.english import counted, joined
from referee.games.sternenkinder.data.tables import CLANS, SOVEREIGN, abilities, abilities_of_kind
from referee.games.sternenkinder.effects.counts import Source
from referee.games.sternenkinder.effects.holdings import factions, holder_of
from referee.games.sternenkinder.effects.sources import ability, open_objectives, sources
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.model.state import PHASES, Phase, Player, State, Stern
from referee.games.sternenkinder.politics.governments import FIRST_ENTERPRISES
from referee.games.sternenkinder.procedures.use import paying_faction, phases_of, rules_of_use, unmet

# A procedure's further phases, beside those in its card's data.
_ALSO_IN: dict[str, tuple[Phase, ...]] = {
    "influence": ("battle",),
    "colonize unknown worlds": ("movement",),
    "hatred": ("economy", "movement", "battle", "end"),
}


def _is_own(player: Player, source: Source) -> bool:
    """Not a partner's policy, a move or a wonder, nor a card that is named like one, as the Mother Seed is."""
    if source.kind == "policy":
        return not source.shared and source.name in player.policies
    if source.kind in ("card", "law"):
        return source.name not in abilities()
    return source.kind not in ("wonder", "move")


def held_cards(state: State, player: Player) -> dict[str, Source]:
    """The player's own cards, and the moves that are open to everyone."""
    cards = {it.name: it for it in sources(state, player) if _is_own(player, it)}
    opened = [name for name in abilities_of_kind("move") if abilities()[name].crisis in ("", *state.crisis)]
    if "space wonders" in cards:
        opened += abilities_of_kind("wonder")
    opened += abilities_of_kind("faction")
    return cards | {name: ability(name, player.eyes.get(name, 0)) for name in opened}


def patrons_of(faction: str) -> tuple[str, ...]:
    """Those whose favor activates it. They come with the government."""
    return ("mask",) if faction in CLANS else FIRST_ENTERPRISES


def _is_relevant(state: State, player: Player, source: Source) -> bool:
    """Of the moves that need no card, those that are worth pointing out."""
    name, pieces, clan = source.name, player.pieces.values(), holder_of(state, "clan")
    tor = "tor" in player.factions
    relevant: dict[str, Callable[[], object]] = {
        "withdrawal": lambda: len(state.federation(player)) > 1 and not state.options.teams,
        SOVEREIGN: lambda: state.eyes.get(SOVEREIGN),
        "loan": lambda: any(has_trait(state, it, "lender") for it in state.others(player.name)),
        "repay": lambda: any(player.loans.values()),
        "anomaly": lambda: any(state.at(it.at).kind == "anomaly" for it in pieces),
        "singularity": lambda: any("singularity" in it.cargo for it in pieces),
        "protection": lambda: clan and clan is not player,
        "mother seed": lambda: name in player.cards or any(name in state.at(it.at).marks for it in pieces),
        "cure": lambda: any("seed" in it.marks for it in state.systems.values()),
        "tor conspiracy": lambda: tor,
        "ransom": lambda: not tor,
        "kraken": lambda: clan is player,
        "hoard": lambda: clan is player,
    }
    return name not in relevant or bool(relevant[name]())


def _phases(state: State, player: Player, source: Source) -> tuple[Phase, ...]:
    if source.kind == "objective":
        return ()
    if source.kind == "faction" and source.name not in factions(player):
        patrons = patrons_of(source.name)
        return PHASES if source.name not in patrons and any(map(player.favor.get, patrons)) else ()
    return phases_of(state, player, source)


def usable(state: State, player: Player) -> dict[str, tuple[Phase, ...]]:
    """What the player may use, with its phases."""
    found = {
        name: (*_phases(state, player, source), *_ALSO_IN.get(name, ()))
        for name, source in held_cards(state, player).items()
        if not player.out and _is_relevant(state, player, source)
    }
    return {name: phases for name, phases in found.items() if phases}


def goals_met(state: State, player: Player) -> list[str]:
    """Of those that the referee can check."""
    cards = (ability(name, player.eyes.get(name, 0)) for name in open_objectives(state, player) if not player.out)
    return [it.name for it in cards if rules_of_use(state, player, it, "needs") and not unmet(state, player, it)]


def _is_ready(state: State, player: Player, source: Source) -> bool:
    """Whether the player has the favor for it, and whatever else it needs."""
    favor = sum(amount for it, amount in rules_of_use(state, player, source, "cost") if it.of == "favor")
    return favor <= player.favor.get(paying_faction(player, source), 0) and not unmet(state, player, source)


def worth_a_word(state: State, player: Player) -> list[str]:
    """What belongs to this phase. What can be used at any time is named only as the round opens."""
    opening = state.phase == ("economy" if state.options.mode == "war" else "politics")
    cards = held_cards(state, player)
    return [
        name
        for name, phases in usable(state, player).items()
        if state.phase in phases
        and (opening or {*phases} != {*PHASES})
        and (cards[name].kind == "objective" or _is_ready(state, player, cards[name]))
    ]


def announce(play: Stern) -> None:
    """As a phase opens: what each player may use in it, and what waits for them."""
    state = play.state
    for player in state.survivors:
        parts = []
        if names := worth_a_word(state, player):
            parts.append(f"may `use` {joined(names, 'or')}")
        parts += [f"has met `{player.name}: goal {name}`" for name in goals_met(state, player)]
        if player.grants:
            parts.append(f"may `take` {counted(it.kind for it in player.grants)}")
        if parts:
            play.say(f"{player.name} {'; '.join(parts)}.")
