"""The sums of diplomacy, intel, the Senate and achievements."""

from typing import Annotated, Any

from msgspec import Struct

from referee.blocks import Bars, Line
from referee.engine.sums import Calculator, Result, Sum
from referee.english import plural
from referee.errors import Invalid
from referee.games.galactic_senate.calculators.answers import Counts, answer
from referee.games.galactic_senate.diplomacy.intel import INTEL_ACTION
from referee.games.galactic_senate.inputs.gaps import RANK, Share, defined
from referee.games.galactic_senate.inputs.naming import SIGNED
from referee.games.galactic_senate.inputs.questions import D10
from referee.games.galactic_senate.model import sums
from referee.games.galactic_senate.model.reference_sheet import SHEET, Mission, Penalty
from referee.games.galactic_senate.model.state import State
from referee.language.keys import Key
from referee.language.slots import Number
from referee.reply import Term


class Sale(Struct):
    cards: Annotated[int, Key("cards sold in one action")] = 0


def sale(keys: Sale) -> Result:
    price = sums.sale(keys.cards)
    return answer(f"{plural(keys.cards, 'card')}: {price.total} CR.", {"cr": price.total}, ("CR", price))


class Intel(Struct):
    action: Annotated[str, Key("as in `spy`", INTEL_ACTION)]
    intel: Annotated[int | None, Key("the Intel staked")] = None
    defence: Annotated[int, Key("the defending Intel")] = 0
    home: Annotated[bool, Key("the target is in its owner's home system")] = False
    card: Annotated[bool, Key("a card defends")] = False
    roll: Annotated[int | None, Key("the d10 of `steal` or `bribe`; 0 is 10", Number(0, D10))] = None
    hire: Annotated[int, Key("a bribed leader's hire")] = 0


def intel(keys: Intel) -> Result:
    mission, stake = _mission(keys)
    defence, penalty = sums.intel_defence(keys.defence, keys.home), mission.caught or Penalty()
    lost, gains = sums.intel_lost(stake, defence.total, keys.card), _gains(keys, mission, stake)

    rule = f"spy-{keys.action}"
    risks = Term("GA lost if caught", penalty.ga, rule), Term("levels lost if caught", penalty.levels, rule)
    lines = [*gains.values(), Term("Intel lost on failure", lost, "intel-chits"), *sums.nonzero(*risks)]
    value = {"defence": defence.total, "lost": lost, "ga": penalty.ga, "levels": penalty.levels, "casus": penalty.casus}
    value |= {key: int(gains[key].amount) if key in gains else 0 for key in ("rp", "price", "picks")}

    casus = f"a {penalty.casus} casus belli" if penalty.casus else "no casus belli"
    verdict = f"{keys.action} with {stake} Intel: {f'if caught, {casus}' if mission.caught else 'passive'}."
    if not gains and mission.effect in ("rp-roll", "tech", "bribe"):
        verdict += " Add roll= for what success brings."
    return answer(verdict, value, ("defence", defence), notes=lines)


def _mission(keys: Intel) -> tuple[Mission, int]:
    """With its stake. That may be left out where the sheet offers no choice of stakes."""
    first, *others = (row for row in SHEET.spy if row.action == keys.action)
    if keys.intel is None and not others:
        return first, first.intel or 0
    stake = keys.intel or 0
    return sums.mission(keys.action, stake), stake


def _gains(keys: Intel, mission: Mission, stake: int) -> dict[str, Term]:
    rule, roll = f"spy-{keys.action}", keys.roll or D10
    if mission.effect == "rp-each":
        return {"rp": Term(f"RP on success: {mission.amount} for each Intel", mission.amount * stake, rule)}
    by_effect = {
        "rp-roll": {"rp": Term(f"RP on success: {roll} + {mission.amount}", roll + mission.amount, rule)},
        "tech": {"picks": Term(f"techs chosen on a {roll}; 1 to 8 name a category", sums.techs_picked(roll), rule)},
        "bribe": {"price": sums.bribe_price(roll, keys.hire)},
    }
    return {} if keys.roll is None else by_effect.get(mission.effect, {})


class NoKeys(Struct):
    pass


def bribe_odds(_: NoKeys) -> Result:
    chances = {times: SHEET.bribe.count(times) / D10 for times in dict.fromkeys(SHEET.bribe)}
    heading = Line("A bribed leader's price: exact, assuming that the bribe has succeeded and a fair d10.", "heading")
    bars = Bars([(f"{times} × the hire", chance) for times, chance in chances.items()])
    return Result({f"x{times}": chance for times, chance in chances.items()}, [heading, bars])


class Vote(Struct):
    for_: Annotated[int, Key("votes for")] = 0
    against: Annotated[int, Key("votes against")] = 0


def vote(keys: Vote) -> Result:
    motion = "passed" if sums.motion(keys.for_, keys.against) else "failed"
    margin = Sum([Term("for", keys.for_, "senate"), Term("against", -keys.against, "senate")])
    return answer(f"The motion has {motion}: it needs more for than against.", {"motion": motion}, ("margin", margin))


class Ruler(Struct):
    share: Annotated[str, Key("the share that elects, such as 2/3 or majority; the sheet doesn't give it", Share())]
    round: Annotated[int, Key("the round")] = 0
    last: Annotated[bool, Key("it is the last round")] = False
    total: Annotated[int, Key("all players' votes")] = 0


def ruler(keys: Ruler) -> Result:
    due, needed = sums.election_due(keys.round, keys.last), sums.votes_needed(keys.total, keys.share)
    verdict = (
        f"{'An' if due else 'No'} election is due in this round. A ruler needs {needed.amount} of {keys.total} votes."
    )
    return answer(verdict, {"due": "yes" if due else "no", "needed": needed.amount}, notes=[needed])


def _election(state: State, _: dict[str, Any]) -> dict[str, Any]:
    share = defined(state, "ruler", "share")
    filled = {"round": state.round, "last": state.last_round, "total": sum(it.is_colony for it in state.planets)}
    return {**filled, **({"share": share} if share else {})}


class Ranks(Struct):
    awards: Annotated[list[int], Key("the GA for rank 1, 2 and so on; the sheet doesn't give them", Counts(SIGNED))]
    totals: Annotated[list[int], Key("each player's total", Counts(SIGNED))] = []


def ranks(keys: Ranks) -> Result:
    places = sums.ranks(keys.totals)
    if max(places, default=0) > len(keys.awards):
        raise Invalid(
            f"Somebody has rank {max(places)}, and awards= stops at rank {len(keys.awards)}. Add 0 for no GA."
        )
    lines = [
        Term(f"a total of {total}: rank {rank}", keys.awards[rank - 1], "ranks")
        for total, rank in zip(keys.totals, places, strict=True)
    ]
    ga = [line.amount for line in lines]
    return answer(f"GA: {', '.join(map(str, ga)) or 'none'}.", {"ga": ga}, notes=lines)


def _awards(state: State, _: dict[str, Any]) -> dict[str, Any]:
    awards: list[int | str] = []
    while (award := defined(state, RANK, str(len(awards) + 1))) is not None:
        awards.append(award)
    return {"awards": awards} if awards else {}


CALCULATORS = (
    Calculator("calc", "sale", "CR for selling cards", Sale, sale),
    Calculator("calc", "intel", "an intel action's stakes and risks", Intel, intel),
    Calculator("calc", "vote", "whether a motion passes", Vote, vote),
    Calculator("calc", "ruler", "when a ruler is elected, and by how many votes", Ruler, ruler, _election),
    Calculator("calc", "ranks", "GA by rank in a category", Ranks, ranks, _awards),
    Calculator("odds", "bribe", "the chances of each price", NoKeys, bribe_odds),
)
