"""Springing the mines that a piece meets."""

from referee.engine.questions import Choice
from referee.games.sternenkinder.bookkeeping.prices import Bill, at_hand, pay
from referee.games.sternenkinder.effects.icons import icon
from referee.games.sternenkinder.galaxy.pieces import remove
from referee.games.sternenkinder.model.state import Player, Stern
from referee.language.slots import Number

STRONGEST_MINE = 3


def spring_mines(play: Stern, mover: Player, piece: str) -> None:
    label = mover.pieces[piece].at
    for layer in play.state.in_turn_order:
        if layer is not mover and layer.name in play.state.at(label).mines and piece in mover.pieces:
            play.state.systems[label].mines.remove(layer.name)
            _spring(play, layer, mover, piece, label)


def _spring(play: Stern, layer: Player, mover: Player, piece: str, label: str) -> None:
    def affordable() -> list[str]:
        return [str(it) for it in range(at_hand(layer, icon(play.state, "mines", "culture"), STRONGEST_MINE) + 1)]

    text = f"{mover.name}'s {piece} meets your mine in {label}. Pay the X that you noted, or 0 to let it pass."
    damage = play.ask(Choice(layer.name, text, "ia-mines", Number(), affordable)) or 0
    play.instruct(f"Take {layer.name}'s mine off {label}.")
    pay(play, layer, "The mine", Bill().guess(play.state, "mines", "culture", damage, "ia-mines"), "ia-mines")
    if damage and piece[0] == "f":
        play.instruct(f"A random ship of {piece} takes {damage} damage. Enter a loss with `lose UNIT to {layer.name}`.")
    elif damage and piece in mover.pieces:
        remove(play, mover, piece, to=layer)
