"""The game for the report: a paragraph for each turn, its Trade and Combat, and how each deck grew."""

from collections import Counter
from collections.abc import Callable, Iterator

from msgspec import Struct, field

from referee.blocks import Grid
from referee.engine.sentences import Sentence
from referee.engine.story import OVERRULED, Passage, Scene, Section, Series, Storyteller
from referee.english import counted, joined
from referee.games.star_realms.happenings import What
from referee.games.star_realms.state import Player, Pool, State, Turn
from referee.reply import Term

POOLS: tuple[Pool, Pool] = ("trade", "combat")
TOLD_AS_SAID = ("note", "set", "adjust", "recount", "concede", "skip", "finish", "roll")


class TurnTold(Struct):
    """`damage` goes by seat. A turn is `partial` if a line that ended it could not be played again."""

    round: int
    seat: int
    played: list[str] = []
    pools: dict[Pool, int] = field(default_factory=lambda: dict.fromkeys(POOLS, 0))
    healed: int = 0
    acquired: list[str] = []
    scrapped: list[str] = []
    destroyed: list[str] = []
    revealed: list[str] = []
    damage: dict[int, int] = {}
    standings: dict[int, int] = {}  # the Authority of those who were hit
    sentences: list[Sentence] = []
    remarks: list[Sentence] = []
    cards: list[str] = []
    partial: bool = False


class RealmsStory(Storyteller[State]):
    """It compares states, which even a line that can't be played again has."""

    def __init__(self) -> None:
        super().__init__()
        self._turns: dict[tuple[int, int], TurnTold] = {}
        self._authority: dict[int, Counter[str]] = {}

    def follow(self, scene: Scene[State]) -> None:
        before, after = scene.before, scene.after
        seat = before.names.index(before.turn.player)
        key = before.round, seat
        if key not in self._turns:
            turn = self._turns[key] = TurnTold(*key)
            self.passages += [Passage(*key, turn.sentences), Passage(before.round, None, turn.remarks)]
        turn = self._turns[key]
        goes_on = (after.round, after.names.index(after.turn.player)) == key
        _take_stock(turn, after.turn if goes_on else before.turn)
        turn.partial |= not (goes_on or scene.verb)
        turn.cards = _deck(after, after.players[seat])
        is_aside = scene.corrects or scene.verb in TOLD_AS_SAID
        if is_aside or scene.overrules:
            turn.remarks.extend(self.sentences(scene) if is_aside else [OVERRULED])
        if not is_aside:
            _note_cards(turn, scene)
        self._note_authority(turn, scene, is_aside=is_aside)
        turn.sentences[:] = map(Sentence, _worded(turn, after.names))

    def _note_authority(self, turn: TurnTold, scene: Scene[State], *, is_aside: bool) -> None:
        own = [it.name for it in scene.after.side(scene.after.players[turn.seat])]
        for seat, (old, new) in enumerate(zip(scene.before.players, scene.after.players, strict=True)):
            if not (amount := new.authority - old.authority):
                continue
            if is_aside:
                cause = "corrected"
            elif amount > 0:
                cause = "gained from cards"
                turn.healed += amount if seat == turn.seat else 0
            elif new.name in own:
                cause = "lost in their own turns"
            else:
                cause = f"lost to {scene.after.names[turn.seat]}"
                turn.damage[seat], turn.standings[seat] = turn.damage.get(seat, 0) - amount, new.authority
            self._authority.setdefault(seat, Counter())[cause] += amount

    def working(self, seat: int) -> list[Term]:
        return [Term(cause, amount, "authority") for cause, amount in self._authority.get(seat, {}).items()]

    def sections(self, state: State) -> list[Section]:
        turns = [turn for turn in self._turns.values() if turn.played or turn.acquired or any(turn.pools.values())]
        if not turns:
            return []

        def series(title: str, value: Callable[[TurnTold], int | None]) -> Series:
            seats = range(len(state.players))
            return Series(title, [{it.round: value(it) for it in turns if it.seat == seat} for seat in seats])

        def cost(turn: TurnTold) -> int:
            return sum(state.box[name].cost for name in turn.cards if name in state.box)

        pools = [
            series("Trade", lambda turn: None if turn.partial else turn.pools["trade"]),
            series("Combat", lambda turn: None if turn.partial else turn.pools["combat"]),
        ]
        decks = [series("Cards in the deck", lambda turn: len(turn.cards)), series("What the cards cost", cost)]
        return [
            Section("Trade and Combat by turn", pools, [_totals(state, turns)]),
            Section("How each deck grew", decks, [_growth(state, turns)]),
        ]


def _deck(state: State, player: Player) -> list[str]:
    """Without gambits, missions and tokens."""
    box = state.box
    return [name for name in player.cards if not box[name].is_secret and box[name].pile != "token"]


def _take_stock(turn: TurnTold, now: Turn) -> None:
    turn.played = list(now.played)
    for pool in POOLS:
        turn.pools[pool] = getattr(now, pool) - sum(min(0, term.amount) for term in now.working.get(pool, []))


def _note_cards(turn: TurnTold, scene: Scene[State]) -> None:
    before, after = scene.before, scene.after
    had, has = (Counter(_deck(state, state.players[turn.seat])) for state in (before, after))
    turn.acquired += (has - had).elements()
    turn.scrapped += (had - has).elements()
    turn.revealed += [it.card for it in scene.happened if it.what is What.REVEALED]
    for seat, (old, new) in enumerate(zip(before.players, after.players, strict=True)):
        if seat != turn.seat:
            turn.destroyed += (Counter(before.bases(old)) - Counter(after.bases(new))).elements()


def _listed(cards: list[str]) -> str:
    return joined(counted([name] * count) for name, count in Counter(cards).items())


def _worded(turn: TurnTold, names: list[str]) -> Iterator[str]:
    name = names[turn.seat]
    gains = {"Trade": turn.pools["trade"], "Combat": turn.pools["combat"], "Authority": turn.healed}
    gained = joined(f"{amount} {label}" for label, amount in gains.items() if amount)
    if turn.played:
        yield f"{name} plays {_listed(turn.played)}{f', for {gained}' if gained and not turn.partial else ''}."
    elif gained:
        yield f"{name} gains {gained}."
    done = {"reveals": turn.revealed, "acquires": turn.acquired, "scraps": turn.scrapped, "destroys": turn.destroyed}
    yield from (f"{name} {verb} {_listed(cards)}." for verb, cards in done.items() if cards)
    for seat, damage in turn.damage.items():
        left = turn.standings[seat]
        yield f"{names[seat]} takes {damage} damage, and is {f'down to {left}' if left > 0 else 'out of the game'}."


def _totals(state: State, turns: list[TurnTold]) -> Grid:
    rows: list[tuple[str | int, ...]] = []
    for seat, name in enumerate(state.names):
        if own := [turn for turn in turns if turn.seat == seat and not turn.partial]:
            best = max(own, key=lambda turn: sum(turn.pools.values()))
            told = f"round {best.round}: {best.pools['trade']} Trade, {best.pools['combat']} Combat"
            rows.append((name, len(own), *(sum(turn.pools[pool] for turn in own) for pool in POOLS), told))
    return Grid(rows, ("", "Turns", "Trade", "Combat", "Best turn"))


def _growth(state: State, turns: list[TurnTold]) -> Grid:
    """A row for each round in which a deck changed, and what the decks have come to."""
    changes: dict[int, list[str]] = {}
    for turn in turns:
        if moved := [f"{sign} {counted(it)}" for sign, it in (("+", turn.acquired), ("−", turn.scrapped)) if it]:
            changes.setdefault(turn.round, [""] * len(state.players))[turn.seat] = "  ".join(moved)
    factions = (Counter(state.box[it].faction or "unaligned" for it in _deck(state, who)) for who in state.players)
    decks = [", ".join(f"{count} {name}" for name, count in it.most_common()) for it in factions]
    rows: list[list[str | int]] = [[number, *moved] for number, moved in changes.items()]
    return Grid([*rows, ["In all", *decks]], ("Round", *state.names))
