"""All that is public in a game, as `check`, `set` and `undo` compare it."""

from collections.abc import Iterator

from referee.engine.game import Figure
from referee.english import joined
from referee.games.sternenkinder.bookkeeping.allowances import left
from referee.games.sternenkinder.bookkeeping.points import points
from referee.games.sternenkinder.data.tables import ACTIONS, CAPACITIES, RESOURCES, spelt
from referee.games.sternenkinder.fleets.holds import built_starbases
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import System, all_marks
from referee.games.sternenkinder.model.turns import active
from referee.games.sternenkinder.views.book import face_up
from referee.games.sternenkinder.views.sheets import (
    commitments,
    contract_in_words,
    counselors,
    crew_and_cargo,
    war_in_words,
)


def _player_figures(state: State, player: Player) -> Iterator[tuple[str, Figure]]:
    yield from ((spelt(resource), player.accounts[resource]) for resource in RESOURCES)
    yield from ((f"{pool} capacity", left(state, player, pool).total) for pool in CAPACITIES)
    yield from ((f"{kind} actions", left(state, player, kind).total) for kind in ACTIONS)
    yield from ((f"eyes on {name}", eyes) for name, eyes in player.eyes.items())
    yield from ((name, it.at + crew_and_cargo(it)) for name, it in player.pieces.items())
    yield from ((f"{name} favor", favor) for name, favor in player.favor.items() if favor)
    yield from ((f"debt to {name}", debt) for name, debt in player.loans.items())
    yield from commitments(player).items()
    yield "place", "out" if player.out else ""
    yield "government", player.government
    yield from {
        "victory points": points(state, player).total,
        "votes": left(state, player, "votes").total,
        "objectives": player.goals,
        "owed": player.owed,
        "sanctions": player.sanctions,
        "development aid": player.aid,
    }.items()
    yield from {
        "units": player.units,
        "starbases": built_starbases(player),
        "technologies": player.techs,
        "factions": player.factions,
        "policies": player.policies,
        "counselors": counselors(player),
        "cards": player.cards,
        "trade investments": player.invested,
        "discovered": state.discovered(player),
        "casus belli": state.casus(player),
    }.items()


def _system_figures(system: System) -> Iterator[tuple[str, Figure]]:
    yield "owner", system.owner or ""
    yield "yield", system.yields
    yield "buildings", system.buildings
    yield "blockade", system.blockade or ""
    yield "embassy", system.embassy or ""
    yield "route", "yes" if system.route else ""
    yield "marks", [it for it in all_marks(system) if it != "embassy"]
    yield "wonder", f"{system.holder}'s {system.wonder}" if system.wonder else ""
    yield "bought buildings", [f"{it.holder}'s {it.building}" for it in system.leases]
    numbers = {
        "level": system.level,
        "shield": system.shield,
        "bombardment": system.bombardment,
        "eyes": system.eyes,
        "cult network": system.cult,
        **{f"network of {name}": level for name, level in system.networks.items()},
        **{f"guard of {name}": level for name, level in system.guards.items()},
    }
    yield from ((name, number) for name, number in numbers.items() if number)


def figures(state: State) -> dict[str, Figure]:
    found: dict[str, Figure] = {"round": state.round, "phase": state.phase, "first player": state.first}
    found |= {"to act": active(state).name, "passed": state.turn.passed}
    for player in state.players:
        found |= {f"{player.name}'s {label}": figure for label, figure in _player_figures(state, player)}
    found |= {label: state.at(label).kind for label in state.tiles}
    for label, system in state.charted():
        found |= {f"{label} {name}": figure for name, figure in _system_figures(system)}
    found |= {f"war of {war.attacker} on {war.defender}": war_in_words(war).partition(", ")[2] for war in state.wars}
    found |= {f"{name} claimed by": claim.players for name, claim in state.claims.items()}
    found |= {f"effects of {name}": effects for name, effects in state.definitions.items()}
    found |= {f"{key} of {name}": text for name, page in state.book.items() for key, text in page.items()}
    found |= face_up(state)
    found |= {f"eyes on {name}": eyes for name, eyes in state.eyes.items() if eyes}
    found |= {f"icon {old} of {name}": new for name, icons in state.icons.items() for old, new in icons.items()}
    found |= {f"neutral {name}": it.at + crew_and_cargo(it) for name, it in state.neutral.pieces.items()}
    return found | {
        "neutral units": state.neutral.units,
        "waiting pirates": state.waiting,
        "underground markup": state.markup,
        "contracts": [
            *map(contract_in_words, state.contracts),
            *(f"federation of {joined(it)}" for it in state.federations),
        ],
        "laws": [law.name for law in state.laws],
        "proposed law": state.proposal.name if state.proposal else "",
        "cube on the center": state.center_cube or "",
        "crisis": state.crisis,
        "winners": state.winners,
    }
