"""The options that every game has: how much is tracked, how strictly, and what is kept from an earlier game."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Struct

from referee.blocks import Line
from referee.chance.dice import lot
from referee.engine.game import Game
from referee.english import joined, plural, shown
from referee.errors import Invalid
from referee.language.keys import Key, build, fields_of, read_keys
from referee.language.names import fold, resolve
from referee.language.slots import Text

if TYPE_CHECKING:
    from referee.storage.kept import Kept


class TableOptions(Struct):
    track: Annotated[
        Literal["full", "score", "ledger"], Key("track the whole game, only scores, or only a 4X game's accounts")
    ] = "full"
    lenient: Annotated[bool, Key("warn about a broken rule and play on, instead of refusing")] = False
    defs: Annotated[str | None, Key("start with what `keep NAME` saved: a name or a file", Text())] = None
    first: Annotated[str | None, Key("who starts: `random`, or a name; the seating stays", Text())] = None


def split_options(pairs: Iterable[str], game: Game[Any]) -> tuple[dict[str, Any], list[str]]:
    """The house's options that are given, and the pairs that are left for the game."""
    parts: dict[bool, list[str]] = {True: [], False: []}
    for pair in pairs:
        key = fold(pair.partition("=")[0])
        parts[key in fields_of(TableOptions) and not (key == "first" and key in fields_of(game.options))].append(pair)
    return read_keys(TableOptions, parts[True], kind="option"), parts[False]


def guided_options(game: Game[Any]) -> dict[str, str]:
    """What a game that is set up step by step starts with, unless the table chooses otherwise."""
    return {name: field.guided for name, field in fields_of(game.options).items() if field.guided}


def tracked(game: Game[Any], track: str) -> Game[Any]:
    """The game, or its lighter form."""
    if track == "full":
        return game
    if track == "score":
        from referee.setup.scorepad import ScorePad

        return ScorePad(game)
    if track == "ledger" and (ledger := game.ledger()):
        return ledger
    raise Invalid(f'{game.title} can\'t be tracked as "{track}". Use track=full or track=score.')


class Setup:
    """What a new game is played by: the options given, over those of a kept file, over the defaults."""

    def __init__(self, game: Game[Any], pairs: Iterable[str]) -> None:
        given, pairs = split_options(pairs, game)
        house = TableOptions(**given)
        self.game = tracked(game, house.track)
        self.kept: Kept | None = None
        self.first, self._starter = house.first, ""
        pairs = _bearing_on_scores(game, pairs) if house.track == "score" else pairs
        chosen = read_keys(self.game.options, pairs, kind="option")
        rules: dict[str, Any] = {}
        if house.defs is not None:
            from referee.storage import kept

            self.kept = kept.Kept(game.id, house.defs)
            rules = _house_rules(self.kept, self.game, game)
        self.lenient: bool = given.get("lenient", rules.get("lenient", False))
        rules.pop("lenient", None)
        self.options = build(self.game.options, rules | chosen)

    def _first_of(self, names: list[str], seed: int) -> int:
        if self.first is None:
            return 0
        if fold(self.first) == "random":
            return lot(seed, len(names))
        return names.index(resolve(self.first, names, "player", hint="`first=random` draws lots."))

    def set_up(self, names: list[str], seed: int = 0) -> Any:
        first = self._first_of(names, seed)
        state = self.game.set_up_for(first, names, self.options) if first else self.game.set_up(names, self.options)
        self._starter = names[first]
        state.lenient = self.lenient
        if self.kept:
            self.game.adopt(state, self.kept)
        return state

    def notices(self, state: Any) -> list[Line]:
        kept = [Line(f"From {self.kept.path.name}: {kept_contents(self.game, state)}.")] if self.kept else []
        drawn = self.first and fold(self.first) == "random"
        return [*kept, Line(f"The lot falls on {self._starter}, who starts.")] if drawn else kept


def _bearing_on_scores(game: Game[Any], pairs: list[str]) -> list[str]:
    """The others are checked, and passed over."""
    from referee.rules.scoring import scores_of

    idle = [pair for pair in pairs if fold(pair.partition("=")[0]) in scores_of(game.id).same_with]
    read_keys(game.options, idle, kind="option")
    return [pair for pair in pairs if pair not in idle]


def _house_rules(kept: "Kept", playing: Game[Any], game: Game[Any]) -> dict[str, Any]:
    """By attribute. Options that belong to another way of tracking the game are passed over."""
    from referee.storage.kept import HOUSE_RULES

    forms = [game, tracked(game, "score"), game.ledger() or game]
    own = set(map(fold, fields_of(playing.options)))
    elsewhere = {fold(name) for form in forms for name in fields_of(form.options)} - own
    rules: dict[str, Any] = {}
    for name, text in kept.house_rules.items():
        if fold(name) not in elsewhere:
            with kept.blaming(HOUSE_RULES, name):
                found = read_keys(
                    TableOptions if fold(name) == "lenient" else playing.options, [f"{name}={text}"], kind="option"
                )
                if found.keys() & rules.keys():
                    raise Invalid("it is given twice.")
                rules |= found
    return rules


def house_rules(game: Game[Any], state: Any) -> dict[str, int | str]:
    """The options that differ from their defaults."""
    rules: dict[str, int | str] = {"lenient": True} if state.lenient else {}
    for name, field in fields_of(game.options).items():
        value = getattr(state.options, field.attribute)
        if value is not None and shown(value) != field.default and name not in game.options_not_kept:
            rules[name] = value if isinstance(value, int) else shown(value)
    return rules


def kept_contents(game: Game[Any], state: Any) -> str:
    """Things are only counted, since a name may be a secret."""
    rules = [f"{name}={shown(value)}" for name, value in house_rules(game, state).items()]
    things = plural(len(game.definitions(state)), "definition")
    return f"{things}, and {f'the house rules {joined(rules)}' if rules else 'no house rule'}"
