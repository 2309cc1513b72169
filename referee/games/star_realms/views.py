"""What the table sees of the game."""

from referee.blocks import Block, Cards, Grid, Line
from referee.engine.game import Figure
from referee.english import counted, joined, plural, shown, victory
from referee.games.star_realms import faces
from referee.games.star_realms.acquiring import offer_line
from referee.games.star_realms.market import row_text, whereabouts
from referee.games.star_realms.secrets import hidden
from referee.games.star_realms.state import Player, State
from referee.games.star_realms.using import usable
from referee.games.star_realms.wording import abilities_text, card_text

PLACES = ("row", "scrap heap")


def scores(state: State) -> str:
    return ", ".join(f"{joined(it.name for it in side)} {side[0].authority}" for side in state.sides)


def guide(state: State) -> str:
    """Why a turn begins with nothing to play."""
    player = state.active
    return f"{player.name} must first discard {plural(player.owes, 'card')}." if player.owes else ""


def standing(state: State) -> str:
    if state.winners:
        return f"{victory(state.winners)} {scores(state)}."
    player, turn = state.active, state.turn
    parts = [f"{player.name} to play: Trade {turn.trade}, Combat {turn.combat}, {player.hand} in hand."]
    parts += [f"To `use`: {counted(unused)}."] if (unused := usable(state, player)) else []
    parts += [f"{plural(turn.topdecks, 'ship')} may be bought `on top`."] if turn.topdecks else []
    parts += [f"One `{offer_line(it)}`." for it in turn.tally.offers]
    parts += [f"Set aside to buy: {counted(player.reserved)}."] if player.reserved else []
    parts += [f"The turn is {joined(state.on_turn[1:])}'s too."] if state.teammates else []
    parts += [f"{it.name} must `discard` {plural(it.owes, 'card')}." for it in state.players if it.owes]
    return " ".join(parts)


def figures(state: State) -> dict[str, Figure]:
    turn = state.turn
    found: dict[str, Figure] = {"Turn": turn.player, "Round": state.round, "Trade": turn.trade, "Combat": turn.combat}
    for player in state.players:
        name = player.name
        found |= {
            name: player.authority,
            f"{name}'s cards in play": state.ships(player) + state.bases(player) + state.others_in_play(player),
            f"{name}'s discard pile": player.discard,
            f"{name}'s hand and deck": player.unseen,
            f"{name}'s hand": player.hand,
            f"{name}'s deck": player.deck,
            f"{name}'s owed discards": player.owes,
        }
        if not state.box.is_plain:
            found |= {f"{name}'s {label.lower()}": value for label, value in _extras(state, player).items()}
    return found | {
        "Unused abilities": state.unused,
        "Purchases on top": turn.topdecks,
        "Trade row": state.row,
        "Trade deck": state.trade_deck,
        "Explorer pile": state.explorers,
        "Scrap heap": state.scrapheap,
        "Defined cards": [card_text(state.box[it.name]).rstrip(".") for it in state.defined],
    }


def _extras(state: State, player: Player) -> dict[str, int | list[str]]:
    return {
        "Gambits face down": hidden(state, player, "gambit"),
        "Missions face down": hidden(state, player, "mission"),
        "Missions completed": player.completed,
        "Cards set aside": player.reserved,
        "Events waiting": player.events,
    }


def show(state: State, thing: str | None) -> list[Block]:
    if thing is None:
        return _table(state)
    if thing in state.names:
        return _player(state, state.player(thing))
    if thing == "row":
        return _row(state)
    if thing == "scrap heap":
        named = Line(f"Scrap heap: {counted(state.scrapheap, 'empty')}")
        return [Cards("Scrap heap", faces.pile(state, state.scrapheap), as_text=[named])]
    where = whereabouts(state, thing)
    card = Cards(thing, [faces.face(state, thing)], as_text=[Line(card_text(state.box[thing]))])
    return [card, *([Line(f"In this game: {where}.", "quiet")] if where else [])]


def _table(state: State) -> list[Block]:
    rows = [(it.name, it.authority, it.hand, it.deck, len(it.discard), _in_play(state, it)) for it in state.players]
    scrapped = len(state.scrapheap) + state.unnamed_scrapped
    piles = f"Explorers {state.explorers}, trade deck {state.trade_deck}, scrap heap {scrapped}"
    return [
        Line(f"Star Realms, round {state.round}", "heading"),
        Grid(rows, ("", "Authority", "Hand", "Deck", "Discard", "In play")),
        *(_played(state, it) for it in state.players if it.in_play),
        _trade_row(state, Line(f"Trade row: {row_text(state)}")),
        Line(piles),
        Line(standing(state), "standing"),
    ]


def _row(state: State) -> list[Block]:
    rows = [(state.box[name].cost, name, abilities_text(state.box[name])) for name in state.row]
    heading = Line(f"Trade row: {plural(len(rows) + state.blank_slots, 'card')}", "heading")
    blocks: list[Block] = [_trade_row(state, heading, Grid(rows))]
    if state.blank_slots:
        blocks.append(Line(f"{state.blank_slots} not named. `row CARDS` names them, if you care to.", "tip"))
    return blocks


def _trade_row(state: State, *as_text: Line | Grid) -> Cards:
    cards = [faces.face(state, name) for name in state.row]
    return Cards("Trade row", cards, unknown=state.blank_slots, as_text=as_text)


def _played(state: State, player: Player) -> Cards:
    return Cards("In play", faces.in_play(state, player.in_play), player.name, as_text=())


def _in_play(state: State, player: Player) -> str:
    bases = [f"{name} ({state.box[name].kind} {state.box[name].defense})" for name in state.bases(player)]
    return counted(bases + state.others_in_play(player) + state.ships(player), "-")


def _player(state: State, player: Player) -> list[Block]:
    rows = [("In play", _in_play(state, player)), ("Discard pile", counted(player.discard, "-"))]
    rows += [(f"Hand {player.hand}, deck {player.deck}", counted(player.unseen, "-"))]
    rows += [("Surely in hand", counted(player.certain))] if player.certain else []
    rows += [("On the deck", ", ".join(reversed(player.top)))] if player.top else []
    rows += [(label, shown(value)) for label, value in _extras(state, player).items() if value]
    return [
        Line(f"{player.name}: {player.authority} Authority, {plural(len(player.cards), 'card')}", "heading"),
        Grid(rows),
        _played(state, player),
        Cards("Hand", faces.pile(state, player.certain), player.name, unknown=player.drawn, as_text=()),
        Cards("Discard pile", faces.pile(state, player.discard), player.name, as_text=()),
        Cards("Hand and deck together", faces.pile(state, player.unseen), player.name, as_text=()),
    ]
