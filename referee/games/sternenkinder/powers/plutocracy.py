"""Plutocracy and corporatocracy."""

from referee.engine.play import change
from referee.engine.questions import Confirm
from referee.engine.state import PLAYER
from referee.english import joined
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.eyes import add_eyes
from referee.games.sternenkinder.bookkeeping.prices import charge, credit
from referee.games.sternenkinder.data.tables import RESOURCES, split_building
from referee.games.sternenkinder.economy.buildings import demolish, find_building
from referee.games.sternenkinder.economy.sites import printed_price
from referee.games.sternenkinder.effects.counts import Occasion
from referee.games.sternenkinder.effects.standing import has_trait
from referee.games.sternenkinder.model.offers import At, among
from referee.games.sternenkinder.model.records import Investment
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import Lease
from referee.games.sternenkinder.model.words import BUILDING, side_at
from referee.games.sternenkinder.procedures.declaring import OTHERS_PLANET, Procedures
from referee.games.sternenkinder.procedures.use import Use, achieve
from referee.language.slots import Number, Offer

procedures = Procedures()

LEAST_INVESTMENT = 10
MOST_DEBT = 20
MARKET_STEP, MARKET_LIMIT = 3, 12


def _payout(amount: int) -> int:
    """Each cube, for a full 10 AWE, returns half the investment."""
    cubes = amount // LEAST_INVESTMENT
    return amount * cubes // 2


@procedures.claimed("macro investment", "N", n=Number().offering(lambda _: [Number(LEAST_INVESTMENT)]))
def invest(use: Use, n: int) -> None:
    use.expects(n >= LEAST_INVESTMENT, f"A macro investment is at least {LEAST_INVESTMENT} AWE.")
    use.bill.add("awe", use.name, n, use.rule)
    use.triggers_effects = False
    use.begin(f"{use.player.name} reserves the card. It pays {_payout(n)} AWE when next round's economy phase ends.")
    use.player.investment = Investment(n, use.state.round)


@procedures.special("macro investment", "after-economy")
def pay_out(play: Stern, player: Player, _: Occasion) -> None:
    if (investment := player.investment) and investment.round < play.state.round:
        player.investment = None
        credit(play, player, {"awe": _payout(investment.amount)}, "macro investment")
        achieve(play, player, "macro investment")


def _lender(use: Use, named: Player | None, lenders: list[Player], nobody: str) -> Player:
    use.needs(lenders, nobody)
    names = joined((it.name for it in lenders), "or")
    if named is None and len(lenders) > 1:
        raise Invalid(f"That could be {names}: add `from PLAYER`.")
    use.needs(named is None or any(it is named for it in lenders), f"The lender is {names}.")
    return named or lenders[0]


def _change_debt(use: Use, lender: Player, by: int) -> None:
    loans = use.player.loans
    had = loans.pop(lender.name, 0)
    if has := max(0, had + by):
        loans[lender.name] = has
    use.play.report(use.player.name, change(f"debt to {lender.name}", had, has))


def _lenders(state: State, player: Player) -> list[Player]:
    return [it for it in state.others(player.name) if not it.out and has_trait(state, it, "lender")]


def _loans(at: At) -> list[Offer]:
    return [Number(1, MOST_DEBT)] if _lenders(at.state, side_at(at)) else []


@procedures.used("loan", "N [from OTHER]", n=Number(1).offering(_loans))
def borrow(use: Use, n: int, other: Player | None = None) -> None:
    player, debt = use.player, sum(use.player.loans.values())
    lender = _lender(use, other, _lenders(use.state, player), "Only another player's corporatocracy lends.")
    use.expects(debt + n <= MOST_DEBT, f"A debt stays within {MOST_DEBT}, and {player.name} owes {debt}.")
    use.begin(f"{player.name} borrows {n} AWE from {lender.name}.")
    credit(use.play, player, charge(use.play, lender, "That loan", use.rule, instead={"awe": n}))
    _change_debt(use, lender, n)


REPAYMENT = Number[State](1).offering(lambda at: [Number(1, owed) for owed in side_at(at).loans.values() if owed])
CREDITOR = PLAYER.offering(lambda at: side_at(at).loans)


@procedures.used("repay", "N [from OTHER]", n=REPAYMENT, other=CREDITOR)
@procedures.used("repay", "N to OTHER", lambda *_: (), n=REPAYMENT, other=CREDITOR)
def repay(use: Use, n: int, other: Player | None = None) -> None:
    player = use.player
    lenders = [it for it in use.state.players if player.loans.get(it.name)]
    lender = _lender(use, other, lenders, f"{player.name} has no debt.")
    use.needs(n <= player.loans[lender.name], f"{player.name} owes {lender.name} only {player.loans[lender.name]}.")
    use.bill.add("awe", "repayment", n, use.rule)
    credit(use.play, lender, use.begin(f"{player.name} repays {n} AWE."))
    _change_debt(use, lender, -n)


def _host(use: Use, label: str, *, office: bool) -> Player:
    planet = use.state.at(label)
    use.needs(planet.owner not in (None, use.player.name), f"{label} is not another player's planet.")
    if office:
        use.play.require(
            planet.owner not in use.state.federation(use.player), "branch-office", "That is within the federation."
        )
        use.play.insist(not planet.branch, "branch-office", f"{label} has {planet.branch}'s branch office.")
    return use.state.player(planet.owner or "")


@procedures.used("branch office", "HEX", hex=OTHERS_PLANET)
def open_office(use: Use, hex: str) -> None:
    host = _host(use, hex, office=True)
    use.begin(f"{use.player.name} opens a branch office on {hex}, with {host.name}'s consent.")
    use.state.systems[hex].branch = use.player.name


def _market_moves(state: State, player: Player) -> list[str]:
    return [str(player.eyes.get("stock market manipulation", 0) + step) for step in (-MARKET_STEP, MARKET_STEP)]


def _market_range(at: At) -> list[Offer]:
    lower, higher = map(int, _market_moves(at.state, side_at(at)))
    return [Number(max(lower, -MARKET_LIMIT), min(higher, MARKET_LIMIT))]


@procedures.used("stock market manipulation", "N", _market_moves, n=Number(-999, 999).offering(_market_range))
def manipulate(use: Use, n: int) -> None:
    had = use.source.eyes
    use.needs(abs(n) <= MARKET_LIMIT, f"The die runs from -{MARKET_LIMIT} to {MARKET_LIMIT}.")
    use.expects(abs(n - had) <= MARKET_STEP, f"The die moves by {MARKET_STEP} at most, and shows {had}.")
    use.begin(f"Every player has {abs(n)} more AWE {'upkeep' if n < 0 else 'income'} from the stock market.")
    add_eyes(use.play, use.player, use.name, n - had)


def _properties(at: At) -> list[str]:
    return [it for it in dict.fromkeys(at.state.at(at.given["hex"]).buildings) if split_building(it)[0] in RESOURCES]


@procedures.used(
    "real estate speculation",
    "HEX BUILDING bid N [branch]",
    hex=OTHERS_PLANET,
    building=among(BUILDING, _properties),
    n=Number(),
)
def speculate(use: Use, hex: str, building: str, n: int, branch: bool = False) -> None:
    play, player, owner = use.play, use.player, _host(use, hex, office=branch)
    use.check()
    building, planet = find_building(play, hex, building, owner), use.state.systems[hex]
    use.needs(split_building(building)[0] in RESOURCES, "Only resource buildings are for sale.")
    due = sum(printed_price(building).amounts.values()) + n
    has = player.accounts["awe"]
    use.expects(use.price is not None or due <= has, f"That offer needs {due} AWE, {player.name} has {has}.")
    text = f"Pay {n + 1} AWE to keep your {building} on {hex}?"
    if owner.accounts["awe"] > n and play.ask(Confirm(owner.name, text, use.rule)):
        use.bill.add("awe", "the lost bid", n, use.rule)
        use.begin(f"{owner.name} keeps {building} on {hex}. Both bids are lost.")
        charge(play, owner, "Keeping it", use.rule, instead={"awe": n + 1})
        return
    use.needs(building in planet.held_by(owner.name), f"{owner.name} no longer has {building} on {hex}.")
    use.bill.add("awe", f"{building} and the bid", due, use.rule)
    credit(play, owner, use.begin(f"{player.name} buys {building} on {hex}."))
    if branch:
        demolish(planet, building)
        planet.branch, planet.branch_in_slot = player.name, True
        play.instruct(f"Swap it for {player.name}'s branch office, which keeps the slot.")
    else:
        planet.leases.append(Lease(building, player.name))
        play.instruct(f"Put {player.name}'s cube under it: its yield and upkeep are theirs.")
