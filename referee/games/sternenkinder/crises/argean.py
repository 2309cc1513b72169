"""The Argean Expansion, the Mother Seed and the cure."""

from referee.engine.questions import Choice
from referee.games.sternenkinder.crises.crisis import Crisis, end_crisis
from referee.games.sternenkinder.data.geometry import CENTER
from referee.games.sternenkinder.data.tables import spelt
from referee.games.sternenkinder.effects.icons import guessed
from referee.games.sternenkinder.galaxy.movement import check_cargo
from referee.games.sternenkinder.galaxy.pieces import piece_of
from referee.games.sternenkinder.model.offers import hex_among, not_yet_listed
from referee.games.sternenkinder.model.state import Player, State, Stern
from referee.games.sternenkinder.model.systems import Piece
from referee.games.sternenkinder.procedures.declaring import Procedures, of_player
from referee.games.sternenkinder.procedures.use import Use
from referee.language.slots import ListOf

procedures = Procedures()

SEEDED = "a planet is seeded"  # in `this_round`


def start(play: Stern) -> None:
    play.instruct("Put the card Mother Seed on top of the black market. It is always up for `auction`.")


def targets(state: State, player: Player) -> list[str]:
    """Other players' colonies without a seed, or else their homeworlds."""
    planets = [
        (label, it) for label, it in state.charted() if it.owner not in (None, player.name) and "seed" not in it.marks
    ]
    return [label for label, it in planets if it.kind != "homeworld"] or [label for label, _ in planets]


def leave_politics(play: Stern) -> None:
    state = play.state
    lines = [f"`{it.name}: use argean {label}`" for it in state.survivors for label in targets(state, it)]
    text = f"The Argean crisis must have its planet first, like {next(iter(lines), '')}."
    play.require(SEEDED in state.this_round or not lines, "argean", text)


def _even_after_passing(use: Use) -> None:
    """Until a planet is seeded, or politics couldn't close."""
    use.needs_turn = SEEDED in use.state.this_round or use.player.name not in use.state.turn.passed


@procedures.used("argean", "HEX", terms=_even_after_passing, hex=hex_among(of_player(targets)))
def seed(use: Use, hex: str) -> None:
    state, player, planet = use.state, use.player, use.state.at(hex)
    use.check()
    use.needs(planet.owner not in (None, player.name), f"{hex} is not another player's planet.")
    use.needs("seed" not in planet.marks, f"{hex} has its seed.")
    use.expects(
        hex in targets(state, player), f"Colonies come before a homeworld: {', '.join(targets(state, player))}."
    )
    use.begin(f"{player.name} seeds {hex}.")
    planet.marks.append("seed")
    if SEEDED not in state.this_round:
        state.this_round.append(SEEDED)
    use.play.instruct(
        f"Put a green die there. It yields only {spelt(guessed(use.play, 'argean', 'food'))}, each source 2 more."
    )


@procedures.used("mother seed", "PIECE")
def load(use: Use, piece: str) -> None:
    state, player, ship = use.state, use.player, piece_of(use.play, use.player, piece)
    carried = any(use.name in it.cargo for other in state.players for it in other.pieces.values())
    adrift = next((label for label, it in state.charted() if use.name in it.marks), None)
    use.needs(not carried, "The Mother Seed is on a ship already.")
    use.needs(adrift in (None, ship.at), f"The Mother Seed is adrift in {adrift}.")
    use.expects(adrift or use.name in player.cards, f"{player.name} doesn't hold the card Mother Seed.")
    use.expects(ship.character, f"{piece} carries no character.")
    use.begin(f"{player.name}'s {piece} carries the Mother Seed. Bringing it to {CENTER} ends the crisis.")
    if adrift:
        state.systems[adrift].marks.remove("mother seed")
    ship.cargo.append("mother seed")
    check_cargo(use.play, player, ship)


def _seeded(state: State) -> list[str]:
    return [label for label, system in state.charted() if "seed" in system.marks]


def _heal(play: Stern, label: str) -> None:
    system = play.state.chart(label)
    system.marks = [mark for mark in system.marks if mark != "seed"]
    play.instruct(f"Take the green die off {label}.")


def deliver_seed(play: Stern, player: Player, ship: Piece) -> None:
    state = play.state
    ship.cargo.remove("mother seed")
    play.say(f"{player.name} has brought the Mother Seed to the galactic center.")
    end_crisis(play, "argean")

    def all_seeded(labels: list[str]) -> None:
        play.insist({*labels} <= {*_seeded(state)}, "mother-seed", f"The seeds are on {', '.join(_seeded(state))}.")

    def options() -> list[str]:
        return [*_seeded(state), ", ".join(_seeded(state)), "none"] if _seeded(state) else []

    planet = hex_among(lambda at: not_yet_listed(at, _seeded(at.state)))
    slot, text = ListOf(planet, may_be_empty=True, counts=False), "Which planets are healed?"
    healed = play.ask(Choice(player.name, text, "mother-seed", slot, options, check=all_seeded, form="HEX[, HEX]"))
    for label in healed or ():
        _heal(play, label)


@procedures.used("cure", "HEX", hex=hex_among(lambda at: _seeded(at.state)))
def cure(use: Use, hex: str) -> None:
    there = any(piece.character and piece.at == CENTER for piece in use.player.pieces.values())
    use.needs(hex in _seeded(use.state), f"{hex} has no seed.")
    use.expects(there, f"That needs a character of {use.player.name}'s in {CENTER}.")
    use.begin(f"{use.player.name} cures {hex}.")
    _heal(use.play, hex)


CRISIS = Crisis(start=start, leave_politics=leave_politics)
