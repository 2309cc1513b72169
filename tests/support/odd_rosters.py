"""Unit lists, well made and not, for the parser of Sternenkinder's `battle` and `odds`."""

from referee import RefereeError
from referee.games.sternenkinder.battles.blueprints import MOST_UNITS, listing, suits
from referee.games.sternenkinder.battles.keywords import keywords
from referee.games.sternenkinder.battles.unit_lists import UnitList
from referee.games.sternenkinder.data.units import units, weapons
from support import command_json
from support.odd_lines import ODD_WORDS

MODES = {"space": ("fast", "shot"), "ground": ("ground",), "easy": ("easy",)}
FIGURES = ("hull", "armor", "shield", "speed", "class", "projectile", "energy", "rocket", "protection")


def try_an_odd_roster(dice):
    """It is turned down, or it reads back from its own listing and fights. Returns whether it was read."""
    arena = dice.choice(sorted(MODES))
    text = ", ".join(_odd_unit(arena, dice) for _ in range(dice.choice([1, 1, 2, 3])))
    try:
        return _try(arena, text, dice)
    except Exception as fault:
        fault.add_note(f"{arena}: {text!r}")
        raise


def _try(arena, text, dice):
    try:
        designs = UnitList(arena).read(text, None)
    except RefereeError as error:
        assert str(error)
        return False
    assert len(designs) <= MOST_UNITS
    assert sorted(map(repr, UnitList(arena).read(listing(designs), None))) == sorted(map(repr, designs))
    assert command_json("battle", "stern", dice.choice(MODES[arena]), f" {text}", f" {text}", "--seed", 1)["text"]
    return True


def _odd_unit(arena, dice):
    def part():
        number, weapon = dice.choice(["", "0", "1", "2", "3", "9"]), dice.choice(sorted(weapons()))
        return dice.choice([f"{number} {weapon}", f"{dice.choice([*FIGURES * 5, *sorted(keywords())])} {number}"])

    words = [dice.choice(["", "", "2", "3x"]), dice.choice([it.id for it in units().values() if suits(it, arena)])]
    words += f"with {' and '.join(part() for _ in range(dice.randint(1, 3)))}".split() if dice.random() < 0.6 else []
    if dice.random() < 0.3:
        words.insert(dice.randint(0, len(words)), dice.choice(ODD_WORDS))
    return " ".join(filter(None, words))
