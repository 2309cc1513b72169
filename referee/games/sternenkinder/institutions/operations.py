"""What all institutional actions share. Each has its class in `diplomats`, `agents` or `outposts`."""

from typing import Any

from referee.english import joined
from referee.errors import Invalid
from referee.games.sternenkinder.bookkeeping.allowances import spend_action
from referee.games.sternenkinder.bookkeeping.prices import Bill
from referee.games.sternenkinder.data.tables import institutions
from referee.games.sternenkinder.effects.icons import doubt, icon
from referee.games.sternenkinder.galaxy.pieces import hidden_ways, piece_of
from referee.games.sternenkinder.galaxy.police import watchers
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import NEUTRAL, Piece
from referee.language.signature import Phrase
from referee.language.slots import Misfit

Escort = list[tuple[str, int]]
Bids = list[tuple[Player, int]]
Form = Phrase[dict[str, Any], State]  # one way to type a detail, which it both reads and builds

ROBBED = "robbed a planet"  # in `this_round.used`


def read_detail(state: State, detail: str, form: Form, example: str) -> dict[str, Any]:
    try:
        return form.signature.read(detail, state)
    except Misfit as error:
        raise Invalid(f"{error} Type it like `{example}`.".strip()) from None


def bids_of(bids: Bids, one: Player, other: Player) -> tuple[int, int]:
    by_name = {player.name: amount for player, amount in bids}
    if len(bids) != 2 or by_name.keys() != {one.name, other.name}:
        raise Invalid(f"Give one bid each for {one.name} and {other.name}, like `{one.name} 2, {other.name} 0`.")
    return by_name[one.name], by_name[other.name]


def victim_of(state: State, player: Player, label: str) -> Player | None:
    """The other player who owns the planet there, or else built the route."""
    holders = [name for name in (state.at(label).owner, state.at(label).builder) if name and name != player.name]
    return state.player(holders[0]) if holders else None


def guard_posts(state: State, player: Player) -> list[str]:
    return [label for label, system in state.charted() if system.guards.get(player.name)]


def require_character(play: Stern, piece: str, ship: Piece, name: str) -> None:
    characters = institutions()[name].characters
    text = f"That is for {joined(characters, 'or')} ships, and {piece} carries {ship.character or 'nobody'}."
    play.require(not ship.roles.isdisjoint(characters), "institutions", text)


def may_repeat(name: str) -> bool:
    return name == "guard" or institutions()[name].reaction


def is_free(ship: Piece, name: str) -> bool:
    """A character's first action is, though not a hired witness's. One political action raises a guard any number of
    times."""
    characters = institutions()[name].characters
    hired = ship.posing == "witness" and (ship.character not in characters or "agent" in characters)
    paid_for = name == "guard" and name in ship.acts[1:]
    return not hired and (not ship.acts or paid_for)


def spend_act(play: Stern, player: Player, piece: str, name: str) -> None:
    ship = player.pieces[piece]
    play.require(may_repeat(name) or name not in ship.acts, "ia-repeat", f"{piece} has already done that this round.")
    if not is_free(ship, name):
        spend_action(play, player, "institution", name)
    ship.acts.append(name)


def require_escort(play: Stern, player: Player, piece: str, escort: Escort, rule: str) -> int:
    """Its hull."""
    label = player.pieces[piece].at
    if len({piece, *dict(escort)}) <= len(escort):
        raise Invalid("Name each piece once.")
    for name, _ in escort:
        play.require(piece_of(play, player, name).at == label, rule, f"{name} is not in {label}.")
    return sum(hull for _, hull in escort)


class Operation:
    """`prepare` reads the detail and refuses what can't be done. It may change the `victim`, and how many `times` the
    row's price is due. `harmed` says afterwards whether the harm was done, and is not one that counts as a lost
    unit."""

    forms: tuple[Form, ...] = ()  # all that `prepare` reads
    times, harmed, on_piece = 1, True, False

    def __init__(
        self, play: Stern, player: Player, piece: str, ship: Piece, name: str, label: str, detail: str
    ) -> None:
        self.play, self.state, self.player, self.piece = play, play.state, player, piece
        self.name, self.label, self.detail, self.rule = name, label, detail, f"ia-{name}"
        self.ship, self.system, self.row = ship, play.state.chart(label), institutions()[name]
        aimed = self.row.illegal or self.row.target.startswith("rival") or name == "corruption"
        self.victim = victim_of(play.state, player, label) if aimed else None
        self.prepare()

    @property
    def target(self) -> Player:
        """The victim, for an action that always has one."""
        return self.victim or self.player

    @property
    def is_personal(self) -> bool:
        """Whether it hits another player's planet or piece."""
        return bool(self.victim and self.victim.name != NEUTRAL and (self.on_piece or self.against(self.system.owner)))

    @property
    def gives_casus(self) -> bool:
        """Not from a ship that the Faceless cloak."""
        return self.row.casus and self.ship.at not in hidden_ways(self.state, self.player)

    def against(self, name: str | None) -> bool:
        return bool(self.victim and self.victim.name == name)

    def prepare(self) -> None:
        if self.detail:
            raise Invalid(f'"{self.detail}" is not wanted after `{self.name}`.')

    def price(self) -> int:
        return self.row.price * (self.system.level if self.row.per == "planet level" else self.times)

    def surcharge(self) -> int:
        return watchers(self.state, self.player, self.label)

    def bill(self) -> Bill:
        label = self.name + (doubt(self.state, self.name, "culture") if self.row.guess else "")
        return Bill().add(icon(self.state, self.name, "culture"), label, max(0, self.price()), self.rule)

    def stake(self) -> None:
        """What others pay, which no arrest gives back."""

    def carry_out(self) -> None:
        raise NotImplementedError

    def read(self, form: Form, example: str) -> dict[str, Any]:
        where = "" if example.startswith("to ") else f" {self.label}"
        return read_detail(self.state, self.detail, form, f"ia {self.piece} {self.name}{where} {example}")

    def aim_at(self, victim: Player) -> None:
        self.play.insist(victim is not self.player, self.rule, "The target must be another's.")
        self.victim, self.on_piece = victim, True

    def require_stranger(self) -> None:
        federated = self.target.name in self.state.federation(self.player)
        self.play.require(not federated, self.rule, f"{self.target.name} is in {self.player.name}'s federation.")

    def require_scouted(self) -> None:
        scouted = f"scouted {self.target.name}" in self.player.this_round.used
        self.play.require(scouted, self.rule, f"That needs this round's reconnaissance of {self.target.name}.")
