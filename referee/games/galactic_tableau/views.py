"""What the table sees of the game."""

from msgspec.structs import replace

from referee.blocks import Block, Card, Cards, Grid, Line
from referee.engine.game import Figure
from referee.engine.visibility import EVERYONE, OWNER, Guarded
from referee.english import counted, joined, plural, shown, victory
from referee.games.galactic_tableau.cards import CARDS
from referee.games.galactic_tableau.scoring import goal, score, winners
from referee.games.galactic_tableau.state import Built, Player, State
from referee.games.galactic_tableau.triggers import offers
from referee.games.galactic_tableau.wording import card_text, facts, functions_text

TITLE = "Galactic Tableau"
PRICE_LIST = "cards"
SAMPLE = CARDS["Bubble Economy"]


def introduction(state: State) -> list[Block]:
    prices, first = state.options.prices, state.players[0]
    other = "swapped" if prices == "printed" else "printed"
    sells, costs = SAMPLE.sells_for(prices), SAMPLE.builds_for(prices)
    sale = "corvee" if prices == "printed" else "bubble and corvee"
    piles = ", ".join(f"{name} {seat}" for seat, name in enumerate(state.names, 1))
    return [
        Line(f"Shuffle the {state.box_size} cards and deal {first.hand} each. The rest is the deck.", "hands"),
        Line(f"Deal face-down VP cards from it: {piles}.", "hands"),
        Line(
            f"Check a real card: the rules seem to exchange every selling price and build cost. Here {SAMPLE.name} "
            f"sells for {sells}$ and costs {costs}$ to build. If yours sells for {costs}$ and costs {sells}$, take "
            f"the option prices={other}: type `set prices {other}`.",
            "warning",
        ),
        Line(f"Say what you did: `I research`, or `I sell {sale} to build the ark`, then `end`"),
    ]


def _progress(state: State, player: Player) -> str:
    return f"{len(player.tableau)}/{goal(state, player).total}"


def scores(state: State) -> str:
    if state.vp_hidden:
        return ", ".join(f"{player.name} {_progress(state, player)}" for player in state.players) + " built"
    return ", ".join(f"{player.name} {score(state, player).total}" for player in state.players)


def standing(state: State) -> str:
    if won := winners(state):
        return f"{victory(won)} {scores(state)}."
    player, turn = state.active, state.turn
    last = "last " if state.exhausted or state.complete else ""
    if turn.phase != "main":
        return f"{player.name}'s {last}turn is {'starting' if turn.phase == 'recover' else 'ending'}."
    todo = [] if turn.acted else ["`research`"]
    todo += ["`build`"] if turn.extra_builds or not turn.acted else []
    todo += ["`end`"] if turn.acted or turn.built else []
    budget = f", budget {turn.budget}$" if turn.budget else ""
    ready = [] if offers(state) else [built.name for built in state.ready(player)]
    usable = f" Upright to `use`: {counted(ready)}." if ready else ""
    return f"{player.name}'s {last}turn, {player.hand} in hand{budget}: {joined(todo, 'or')}.{usable}"


def figures(state: State) -> dict[str, Figure]:
    turn, seen_by = state.turn, OWNER if state.vp_hidden else EVERYONE
    found: dict[str, Figure] = {"Turn": turn.player, "Round": state.round, "Phase": turn.phase, "Budget": turn.budget}
    for player in state.players:
        name = player.name
        found |= {
            f"{name}'s tableau": player.cards,
            f"{name}'s slipped cards": [player.label(built) for built in player.slipped],
            f"{name}'s named cards": [built.named for built in player.tableau if built.named],
            f"{name}'s hand": player.hand,
            f"{name}'s Ark cards": player.ark,
            f"{name}'s VP pile": Guarded(player.vp, seen_by, name),
            f"{name}'s tallied VPs": Guarded(player.tally, seen_by, name),
        }
    return found | {
        "Deck": state.deck,
        "Discard pile": state.discard,
        "Offers": [use.title for use in offers(state)],
        "Extra builds": turn.extra_builds,
        "Complete": shown(state.complete),
        "Cards exhausted": shown(state.exhausted),
        "Defined cards": [card_text(it, state.options.prices).rstrip(".") for it in state.box.values() if it.own],
    }


def show(state: State, thing: str | None) -> list[Block]:
    if thing is None:
        return _table(state)
    if thing in state.names:
        return _player(state, state.player(thing))
    if thing == PRICE_LIST:
        return _price_list(state)
    card = state.box[thing]
    owners = [player.name for player in state.players for name in player.cards if name == thing]
    where = [Line(f"Built by {joined(owners)}.", "quiet")] if owners else []
    lines = [Line(card.name, "heading"), Line(facts(card, state.options.prices)), Line(functions_text(card))]
    return [Cards(card.name, [_face(state, thing)], as_text=lines), *where]


def _face(state: State, name: str) -> Card:
    card, prices = state.box[name], state.options.prices
    return Card(
        name=name,
        kind=", ".join(card.types),
        cost=card.builds_for(prices),
        effect=functions_text(card),
        figures={"Sells": card.sells_for(prices), "VPs": "?" if card.vp_per_type else card.vp},
    )


def _tableau(state: State, player: Player, as_text: Grid) -> Cards:
    cards = []
    for built in player.tableau:
        notes = ["slipped", *_notes(built)] if built.slipped else _notes(built)
        cards.append(replace(_face(state, built.name), spent=built.slipped, notes=notes))
    return Cards("Tableau", cards, player.name, as_text=[as_text])


def _notes(built: Built) -> list[str]:
    notes = [f"names {built.named}"] if built.named else []
    return [*notes, f"holds {built.holds}"] if built.holds else notes


def _described(built: Built) -> str:
    notes = _notes(built)
    return f"{built.name} ({joined(notes)})" if notes else built.name


def _summary(state: State, player: Player) -> Line:
    parts = [f"{player.hand} in hand", f"{_progress(state, player)} built"]
    if not state.vp_hidden:
        parts += [f"{player.vp} VP", *([f"{player.tally} tallied"] if player.tally else [])]
        parts += [f"score {score(state, player).total}"]
    parts += ["Complete"] if state.complete == player.name else []
    return Line(f"{player.name}: {', '.join(parts)}", "heading")


def _table(state: State) -> list[Block]:
    exhausted = " (exhausted)" if state.exhausted else ""
    piles = f"deck {state.deck}, discard pile {state.discard}{exhausted}, prices {state.options.prices}"
    blocks: list[Block] = [Line(f"{TITLE}, round {state.round}: {piles}", "heading")]
    for player in state.players:
        groups = {"upright": [built for built in player.tableau if not built.slipped], "slipped": player.slipped}
        rows = [(how, counted(map(_described, cards))) for how, cards in groups.items() if cards]
        blocks += [_summary(state, player), _tableau(state, player, Grid(rows))]
    sold = [Line(f"Sold this turn: {counted(state.turn.sold)}", "quiet")] if state.turn.sold else []
    return [*blocks, *sold, Line(standing(state), "standing")]


def _player(state: State, player: Player) -> list[Block]:
    rows = [
        ("slipped" if built.slipped else "upright", f"{_described(built)}: {functions_text(state.card(built))}")
        for built in player.tableau
    ]
    kinds = counted(sorted(kind for built in player.tableau for kind in state.card(built).types))
    size = Line(f"{plural(len(rows), 'card')} by type: {kinds}" if rows else "Nothing is built yet.", "quiet")
    hand = Cards("Hand", [], player.name, unknown=player.hand, as_text=())
    return [_summary(state, player), _tableau(state, player, Grid(rows)), size, hand]


def _price_list(state: State) -> list[Block]:
    prices = state.options.prices
    rows = [
        (it.name, it.sells_for(prices), it.builds_for(prices), "?" if it.vp_per_type else it.vp, ", ".join(it.types))
        for it in state.box.values()
    ]
    listed = Grid(rows, ("", "Sells", "Costs", "VPs", "Types"))
    return [Cards("All cards", [_face(state, name) for name in state.box], as_text=[listed])]
