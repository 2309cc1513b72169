"""The verbs of governments and all that hangs on them. Each loads its rules only when it is typed."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from referee.engine.seats import Sender
from referee.engine.verbs import Verbs
from referee.games.sternenkinder.bookkeeping.income import mercenaries_of
from referee.games.sternenkinder.data.tables import (
    GRANTS,
    SOVEREIGN,
    STARTING_GRANTS,
    Amounts,
    abilities,
    abilities_of_kind,
    governments,
    policies,
)
from referee.games.sternenkinder.model.offers import OTHER_PLAYER, At
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.words import PRICE, for_players, known_names
from referee.games.sternenkinder.powers import mercenary_slots
from referee.language.names import UnknownName, fitting, resolve, spelt
from referee.language.slots import Misfit, Names, Offer, Slot

verbs = Verbs()
Named = tuple[str, str]
LONGEST_NAME = 8  # words


class _Named(Slot[Named, State]):
    """A name, and the detail after it. The longest name that is spelt in full wins, and then the longest prefix."""

    def __init__(self, kind: str, names: Names, others: Names = ()) -> None:
        self.kind, self.names, self.others = kind, names, others

    def _listed(self, names: Names, state: State) -> list[str]:
        return list(names(state) if callable(names) else names)

    def read(self, text: str, state: State) -> Named:
        if re.search(r"(^| )for ([-+]?\d|nothing)", text, re.IGNORECASE) or not text[:1].isalpha():
            raise Misfit("")
        words, likely = re.sub(r"^the ", "", text, flags=re.IGNORECASE).split(), self._listed(self.names, state)
        names = (*reversed(likely), *reversed(self._listed(self.others, state)))
        cuts = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(min(len(words), LONGEST_NAME), 0, -1)]
        for start, rest in cuts:
            if name := spelt(start, names):
                return name, rest
            if fitting(start, likely):
                return resolve(start, likely, self.kind), rest
        raise UnknownName(text, self.kind, likely)

    def completions(self, start: str, state: State) -> list[str]:
        return fitting(start, self._listed(self.names, state))


@for_players
def _power_steps(at: At) -> list[Offer]:
    from referee.games.sternenkinder.powers.offers import POWER

    return [POWER]


@for_players
def _objective_steps(at: At) -> list[Offer]:
    from referee.games.sternenkinder.powers.offers import OBJECTIVE

    return [OBJECTIVE]


@for_players
def _grant_steps(at: At) -> list[Offer]:
    from referee.games.sternenkinder.powers.offers import GRANT

    return [GRANT]


@cache
def _printed_powers() -> list[str]:
    cards = (policies() | abilities()).items()
    printed = {name for name, it in cards if any("usable" in text for text in it.effects)}
    printed -= {*abilities_of_kind("objective")} - {"colonize unknown worlds"}
    return [*sorted(printed), *abilities_of_kind("faction")]


def _usable(state: State) -> Iterable[str]:
    return [*_printed_powers(), *state.definitions]


def _known(state: State) -> Iterable[str]:
    return [*known_names(state), *governments(), *policies(), *abilities(), SOVEREIGN]


def _uses(state: State) -> Iterator[str]:
    from referee.games.sternenkinder.powers.outlook import candidates

    return candidates(state)


@verbs.add(
    "use POWER [for PRICE]",
    "NAME [DETAIL]: an ability, policy, wonder, enterprise, clan or crisis move; `show powers` lists yours",
    example="use just war bob",
    candidates=_uses,
    power=_Named("thing to use", _usable, _known).offering(_power_steps),
    price=PRICE,
)
def use(play: Stern, power: Named, price: Amounts | None = None) -> None:
    from referee.games.sternenkinder.powers import using

    using.use_card(play, *power, price)


def _goals(state: State) -> Iterator[str]:
    from referee.games.sternenkinder.powers.outlook import goal_candidates

    return goal_candidates(state)


@verbs.add(
    "goal OBJECTIVE [for PRICE]",
    "NAME [DETAIL]: claims an objective of your government or its predecessor",
    example="goal triaria leveling",
    candidates=_goals,
    objective=_Named("objective", lambda _: abilities_of_kind("objective"), _known).offering(_objective_steps),
    price=PRICE,
)
def goal(play: Stern, objective: Named, price: Amounts | None = None) -> None:
    from referee.games.sternenkinder.powers import using

    using.claim_goal(play, *objective, price)


def _rivals(state: State) -> Iterator[str]:
    autocrats = (it for it in state.players if it.government == "autocracy" and state.phase == "politics")
    return (f"{it.name}: rival {other.name}" for it in autocrats for other in state.others(it.name))


@verbs.add("rival OTHER [for PRICE]", "names an autocracy's rival", candidates=_rivals, other=OTHER_PLAYER, price=PRICE)
def rival(play: Stern, other: Player, price: Amounts | None = None) -> None:
    use(play, ("rival", other.name), price)


def _grants(state: State) -> Iterator[str]:
    if any(player.grants for player in state.players):
        from referee.games.sternenkinder.powers.grants import candidates

        yield from candidates(state)


@verbs.add(
    "take GRANT [for PRICE]",
    "KIND DETAIL: collects a grant, which is free",
    "aside",
    example="take level 3.1",
    candidates=_grants,
    grant=_Named("grant", GRANTS, STARTING_GRANTS).offering(_grant_steps),
    price=PRICE,
)
def take(play: Stern, grant: Named, price: Amounts | None = None) -> None:
    from referee.games.sternenkinder.powers.grants import take_grant

    take_grant(play, *grant, price)


def _hires(state: State) -> Iterator[str]:
    from referee.games.sternenkinder.powers.mercenaries import offers

    return offers(state)


@verbs.add(
    "hire UNITS [PIECE] [HEX] [from LENDER] [for PRICE]",
    "hires mercenaries, Seele's, or a corporatocracy's units",
    example="hire 2 aegis",
    candidates=_hires,
    units=mercenary_slots.FOR_HIRE,
    piece=mercenary_slots.FLEET,
    hex=mercenary_slots.POST,
    lender=mercenary_slots.LENDER,
    price=PRICE,
)
def hire(
    play: Stern,
    units: list[str],
    piece: str = "",
    hex: str = "",
    lender: Player | None = None,
    price: Amounts | None = None,
) -> None:
    from referee.games.sternenkinder.powers import mercenaries

    mercenaries.hire(play, units, piece, hex, lender, price)


def _dismissals(state: State) -> Iterator[str]:
    return (f"{it.name}: dismiss {name}" for it in state.players for name in mercenaries_of(it))


@verbs.add(
    "dismiss UNITS [for PRICE]",
    "lets mercenaries go",
    candidates=_dismissals,
    units=mercenary_slots.MERCENARIES,
    price=PRICE,
)
def dismiss(play: Stern, units: list[str], price: Amounts | None = None) -> None:
    from referee.games.sternenkinder.powers import mercenaries

    mercenaries.dismiss(play, units, price)


@verbs.add(
    "auction mercenaries OWNER, BIDS [for PRICE]",
    "the bidding for all of a player's mercenaries, in the order made",
    sent_by=Sender.HOST,
    example="auction mercenaries ann, cy 4 awe, bob 6 awe",
    needs="battles",
    owner=mercenary_slots.OWNER,
    bids=mercenary_slots.BIDS,
    price=PRICE,
)
def auction(play: Stern, owner: Player, bids: list[tuple[Player, int, str]], price: Amounts | None = None) -> None:
    from referee.games.sternenkinder.powers import mercenaries

    mercenaries.auction(play, owner, bids, price)
