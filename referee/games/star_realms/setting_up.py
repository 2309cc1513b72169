"""The table at the start: starting decks, Authority, first hands and gambits."""

from msgspec.structs import replace

from referee.blocks import Block, Line
from referee.components import read_data
from referee.engine.defining import NONE
from referee.engine.teams import TeamFormats, seated_for, team_start
from referee.english import counted, joined, plural
from referee.errors import Invalid
from referee.games.star_realms import sets
from referee.games.star_realms.cards import GAME_ID
from referee.games.star_realms.state import MISSIONS, ROW_SIZE, InPlay, Options, Player, State, Turn
from referee.games.star_realms.turn import give_turn

FORMATS = {
    "free-for-all": "Free-for-all: attack anyone, as in `attack {last} 2`. The last one left wins.",
    "hunter": "Hunter: attack the player on your left, who plays next, and the bases of both neighbours.",
    "hydra": "Hydra: {teams}. A team shares its Authority, its turn, and its Trade and Combat. Put your name before a "
    "line to act out of order, as in `{second}: play scout`. Each of you types `end`.",
}


def with_commanders(options: Options, seats: int) -> Options:
    """Command decks among the sets go to the seats in order, unless `commanders` says who has which."""
    among_sets = [it for it in sets.listed(options.sets) if it.startswith(sets.COMMAND_DECK)]
    decks = sets.listed(options.commanders) or [it.removeprefix(sets.COMMAND_DECK) for it in among_sets]
    if len(decks) > seats:
        raise Invalid(f"That is {len(decks)} command decks for {seats} players. Name one for each seat, or `none`.")
    kept = ",".join(it for it in sets.listed(options.sets) if it not in among_sets) or sets.BASE
    return replace(options, sets=kept, commanders=",".join(decks + [NONE] * (seats - len(decks))) if decks else "")


def set_up(names: list[str], options: Options) -> State:
    options = with_commanders(options, len(names))
    state = State(players=[Player(name) for name in names], options=options, turn=Turn(names[0]))
    gambit_sets = (sets.card_set(name) for name in sets.listed(options.sets))
    has_gambits = any(it.kind == "gambit" for found in gambit_sets for it in found.card)
    for player, deck in zip(state.players, _decks(state), strict=True):
        player.shuffled, player.face_down = sets.starting_deck(deck), options.gambits if has_gambits else 0
        if commander := sets.commander_of(deck):
            player.authority, player.full_hand = commander.authority, commander.hand
            own = sets.card_set(sets.COMMAND_DECK + deck).card
            player.in_play = [InPlay(it.name) for it in own if it.kind == "gambit"]
    if options.format == "hydra":
        starts = read_data(GAME_ID, "scores", TeamFormats).teams[options.format]
        for player in state.players:
            player.authority = team_start(options.format, starts, len(names))
    for player, fewer in zip(state.players, _fewer_cards(state), strict=True):
        player.drawn = player.full_hand - fewer
    if state.in_app and len(names) == 2:
        state.players[0].drawn = (state.players[0].full_hand + 1) // 2
    give_turn(state, state.players[0])
    return state


def set_up_for(first: int, names: list[str], options: Options) -> State:
    """Each player keeps their team and their command deck."""
    seated = set_up(names, options)
    order = seated_for(first, list(zip(names, _decks(seated), strict=True)), 2 if options.format == "hydra" else 0)
    commanders = ",".join(deck for _, deck in order) if seated.options.commanders else ""
    return set_up([name for name, _ in order], replace(seated.options, commanders=commanders))


def _decks(state: State) -> list[str]:
    return sets.listed(state.options.commanders) or [NONE] * len(state.players)


def _fewer_cards(state: State) -> list[int]:
    """By seat, for the first hand."""
    seats = len(state.players)
    if state.options.format == "hydra" or seats == 2:
        return [2] * (seats // 2) + [0] * (seats // 2)
    return [2, 1] + [0] * (seats - 2)


def introduction(state: State) -> list[Block]:
    first, *others = state.players
    draws = ", ".join(f"{it.name} draws {it.hand}" for it in others)
    steps = [
        *_own_decks(state),
        *_mixing(state),
        f"Lay out the {state.explorers} Explorers, and {ROW_SIZE} cards of the shuffled trade deck.",
        f"{first.name} draws {first.hand} cards and starts. {draws}.",
    ]
    return [
        *(Line(step, "hands") for step in steps),
        *(Line(text) for text in _reminders(state)),
        Line("Say what you did: I played two scouts and a viper, then bought an explorer"),
        Line("A whole turn, in short: 2s v; b ex; a; e", "tip"),
    ]


def _own_decks(state: State) -> list[str]:
    if not state.options.commanders:
        whose = " for the team" if state.options.format == "hydra" else ""
        return [f"Each of you: shuffle 8 Scouts and 2 Vipers, and take {state.active.authority} Authority{whose}."]
    steps = []
    for player, deck in zip(state.players, _decks(state), strict=True):
        cards = "8 Scouts and 2 Vipers" if deck == NONE else f"the {deck} command deck"
        gambits = f" Lay out {joined(state.others_in_play(player))}." if player.in_play else ""
        steps.append(f"{player.name}: shuffle {cards}, and take {player.authority} Authority.{gambits}")
    return steps


def _mixing(state: State) -> list[str]:
    names, steps = state.contents.names, []
    if names != [sets.BASE]:
        steps.append(f"Make a trade deck of {sum(state.trade_cards.values())} cards from {counted(names)}.")
    dealt = [plural(state.active.face_down, "gambit")] if state.active.face_down else []
    dealt += [plural(MISSIONS, "mission")] if state.box.of_kind("mission") else []
    return steps + ([f"Deal each player {joined(dealt)}, face down."] if dealt else [])


def _reminders(state: State) -> list[str]:
    names, found = [name.lower() for name in state.names], []
    if len(names) > 2:
        teams = " against ".join(joined(it.name for it in side) for side in state.sides)
        found.append(FORMATS[state.options.format].format(last=names[-1], second=names[1], teams=teams))
    if not set(state.contents.names) & set(sets.WHOLE_DECKS):
        found.append(f"None of these sets is a whole trade deck. `set sets base,{state.options.sets}` adds one.")
    if state.active.face_down or state.box.of_kind("mission"):
        found.append("`reveal CARD` turns up a gambit or a mission. `hold CARDS` names yours in secret, for reminders.")
    if state.box.of_kind("event"):
        found.append("When an event turns up in the row, type `row` and its name.")
    return found
