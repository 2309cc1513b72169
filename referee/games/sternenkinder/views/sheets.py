"""`show` and `show PLAYER`: the whole table, and one player's sheet."""

from collections.abc import Mapping

from referee.blocks import Block, Grid, Line
from referee.engine.game import Figure
from referee.english import counted, joined, plural, shown
from referee.games.sternenkinder.bookkeeping.allowances import capacity, left
from referee.games.sternenkinder.bookkeeping.income import income, mercenaries_of, net, size, skips_income, upkeep
from referee.games.sternenkinder.bookkeeping.points import points
from referee.games.sternenkinder.data.tables import CAPACITIES, RESOURCES, spelt
from referee.games.sternenkinder.economy.forces import fleet_limit
from referee.games.sternenkinder.economy.trading import worded_ratios
from referee.games.sternenkinder.effects.holdings import awake, factions
from referee.games.sternenkinder.fleets.holds import built_starbases
from referee.games.sternenkinder.galaxy.discovery import council_meets
from referee.games.sternenkinder.model.records import Contract, Counselor, War
from referee.games.sternenkinder.model.state import Player, State
from referee.games.sternenkinder.model.systems import Piece
from referee.games.sternenkinder.views.book import face_up
from referee.games.sternenkinder.views.galaxy import described
from referee.games.sternenkinder.views.status import actions_left, standing


def contract_in_words(contract: Contract) -> str:
    term = f" to round {contract.until}" if contract.until else ""
    return f"{contract.kind} of {joined(contract.parties)}{term}"


def war_in_words(war: War) -> str:
    sides = ((war.attacker, war.attacker_weariness), (war.defender, war.defender_weariness))
    weariness = ", ".join(f"{name} {plural(it.eyes, 'eye')} and {plural(it.cubes, 'cube')}" for name, it in sides)
    enemies = joined(war.enemies_of(war.attacker))
    met = f"{war.met} of {plural(war.objectives, 'objective')} met"
    aims = f" (open: {counted(str(aim) for aim in war.aims if not aim.met)})" if war.aims else ""
    shares = "".join(f"; {name} pays {share} of the upkeep" for name, share in war.shares.items())
    return f"{war.attacker} against {enemies}, {met}{aims}; {weariness}{shares}"


def _rows(rows: Mapping[str, object]) -> Grid:
    """Without the empty ones."""
    return Grid([(label, shown(value)) for label, value in rows.items() if value])


def _absence(state: State, player: Player) -> str:
    if player.out:
        return ", out"
    return ", passed" if player.name in state.turn.passed else ""


def overview(state: State) -> list[Block]:
    players: list[tuple[str | int, ...]] = [
        (
            player.name,
            points(state, player).total,
            *(player.accounts[resource] for resource in RESOURCES),
            f"{len(state.planets(player))}/{size(state, player).total}",
            player.government + _absence(state, player),
        )
        for player in state.in_turn_order
    ]
    politics = {
        "council": "can meet" if council_meets(state) else "",
        "laws": [law.name for law in state.laws],
        "contracts": "; ".join(map(contract_in_words, state.contracts)),
        "federations": "; ".join(map(joined, state.federations)),
        "wars": ". ".join(map(war_in_words, state.wars)),
        "center cube": state.center_cube,
        "claimed": ", ".join(f"{name} ({joined(claim.players)})" for name, claim in sorted(state.claims.items())),
        "crisis": state.crisis,
        "eyes": _numbers(state.eyes),
        "neutral": "; ".join(filter(None, [", ".join(_pieces(state.neutral)), counted(state.neutral.units, "")])),
        "waiting": state.waiting,
        "markup": state.markup,
        **face_up(state),
    }
    last = f", or the most after round {state.options.rounds}" if state.options.rounds else ""
    return [
        Line(f"Round {state.round}, {state.phase} phase. {state.options.vp} points win{last}.", "heading"),
        Grid(players, ("", "VP", *map(spelt, RESOURCES), "planets", "government")),
        _rows(politics),
        Line("Also `show PLAYER`, `show map`, `show 1.1`, `show cards`, `show powers`.", "tip"),
        Line(standing(state), "standing"),
    ]


def _pieces(player: Player) -> list[str]:
    pieces = ((name, player.pieces[name]) for name in player.named())
    return [f"{name}{crew_and_cargo(it)} in {it.at}" for name, it in pieces]


def crew_and_cargo(piece: Piece) -> str:
    states = [word for word, holds in (("army", piece.army), ("away", piece.away)) if holds]
    listed = ", ".join([*sorted(piece.roles), *piece.cargo, *filter(None, [piece.band]), *states])
    return f" ({listed})" if listed else ""


def _numbers(numbers: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {number}" for name, number in sorted(numbers.items()) if number)


def _cubes(cubes: Mapping[str, list[str]]) -> list[str]:
    return [f"{card} against {name}" for name, cards in sorted(cubes.items()) for card in cards]


def commitments(player: Player) -> dict[str, Figure]:
    """What hangs on the government, as the sheet shows it and `undo` compares it."""
    investment = player.investment
    return {
        "grants": [it.kind for it in player.grants],
        "achieved": player.achieved,
        "advanced": player.advanced,
        "ethnicity": player.ethnicity or "",
        "law cards": player.law_cards,
        "counselor cards": player.counselor_cards,
        "mercenaries": mercenaries_of(player),
        "rival": player.rival or "",
        "loot": player.loot,
        "named": [f"{name} for {card}" for card, name in sorted(player.named_for.items())],
        "macro investment": f"{investment.amount} AWE in round {investment.round}" if investment else "",
        "anomalies": player.anomalies,
        "secret": player.secrets,
        "pressure": _cubes(player.pressure),
        "campaigns": _cubes(player.campaigns),
    }


def counselors(player: Player) -> list[str]:
    def stage(counselor: Counselor) -> str:
        if counselor.final:
            return " (final)"
        return f" (+{counselor.upgrades})" if counselor.upgrades else ""

    return [it.name + stage(it) for it in player.counselors]


def sheet(state: State, player: Player) -> list[Block]:
    forecast = {resource: player.accounts[resource] + net(state, player, resource) for resource in RESOURCES}
    accounts = [
        (spelt(it), player.accounts[it], income(state, player, it).total, upkeep(state, player, it).total, forecast[it])
        for it in RESOURCES
    ]
    pools = (
        f"{pool} {left(state, player, pool).total} of {capacity(state, player, pool).total}" for pool in CAPACITIES
    )
    details = {
        "capacity": ", ".join(pools),
        "actions": f"{actions_left(state, player)}; {plural(left(state, player, 'votes').total, 'vote')}",
        "trade": worded_ratios(state, player),
        **{label: described(state, label, owner=False) for label in state.planets(player)},
        "pieces": _pieces(player),
        "units": player.units,
        "starbases": built_starbases(player),
        "fleet limit": state.easy and str(fleet_limit(state, player).total),
        "techs": player.techs,
        "factions": factions(player),
        "policies": [name if name in awake(state, player) else f"{name} (asleep)" for name in player.policies],
        "counselors": counselors(player),
        "cards": player.cards,
        "favor": _numbers(player.favor),
        "eyes": _numbers(player.eyes),
        "debt to": _numbers(player.loans),
        **commitments(player),
        "discovered": state.discovered(player),
        "enemies": state.enemies(player),
        "casus belli": state.casus(player),
        "sanctions": player.sanctions,
        "owed": player.owed,
    }
    planets = f"{plural(len(state.planets(player)), 'planet')} of {size(state, player).total}"
    warnings = ["Over the state size: the next income is skipped."] if skips_income(state, player) else []
    warnings += [f"The next income leaves a debt of {-now} {spelt(it)}." for it, now in forecast.items() if now < 0]
    return [
        Line(f"{player.name}: {player.government}, {points(state, player).total} VP, {planets}", "heading"),
        Grid(accounts, ("", "account", "income", "upkeep", "after next income")),
        *(Line(text, "warning") for text in warnings),
        _rows(details),
    ]
