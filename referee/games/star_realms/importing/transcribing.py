"""From the text of a log to a game's set-up and lines."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from referee.engine.game import Game
from referee.engine.position import Position
from referee.engine.run import Run
from referee.engine.transcript import Transcript
from referee.english import counted, joined, plural
from referee.games.star_realms.happenings import What
from referee.games.star_realms.importing import setup
from referee.games.star_realms.importing.actions import Action, Disagreement, Doing, Fact, Lead, Log
from referee.games.star_realms.importing.reading import read_log
from referee.games.star_realms.importing.search import find_moves
from referee.games.star_realms.importing.totals import check_totals, stated_start
from referee.games.star_realms.powers import has_word
from referee.games.star_realms.sets import every_card
from referee.games.star_realms.state import State
from referee.language.commands import Command


def transcribe(game: Game[State], text: str, seat: Callable[[Sequence[str]], list[str]]) -> Transcript:
    """Raises Invalid for a log that can't be read, and Refused for one that disagrees with the rules."""
    log = read_log(text)
    _rename(log, dict(zip(log.players, seat(log.players), strict=True)))
    options = setup.options_for(log)
    state = game.set_up(log.players, options)
    corrections = _set_authority(log, state)
    check_totals(log, {player.name: player.authority for player in state.players})
    reveals = [(player, setup.lasting_gambits(log, player, state)) for player in reversed(log.players)]
    opening = log.actions[0]
    opening.leads += [Lead(Doing.REVEAL, player, counted(cards), opening.place) for player, cards in reveals if cards]

    start = Position(Run(game, state, seed=0))
    scenario, lines, end = _in_any_scenario(start, log)
    if log.won_at and end.winners != [log.winner]:
        scores = ", ".join(f"{it.name} {it.authority}" for it in end.players)
        raise log.won_at.disagreement("winning", f"By our figures {joined(end.winners) or 'nobody'} has won: {scores}.")
    notes = [f"The log has unusual starting Authority: `{line}`." for line in corrections]
    notes += [f"{plural(log.passed_over, 'action')} after the win went unplayed."] if log.passed_over else []
    notes += [f"The log fits only a scenario in which {scenario}, so that is set up."] if scenario else []
    given = {key: getattr(options, key) for key in ("sets", "commanders", "gambits", "rules", "needle")}
    return Transcript(log.players, given, [*corrections, *lines], notes)


def _in_any_scenario(start: Position[State], log: Log) -> tuple[str, list[str], State]:
    """The usual game if that fits. If no scenario does either, the complaint is about the one that got furthest."""
    failures, actions = [], _with_copies_at_their_play(log.actions)
    for scenario, setting_up in setup.scenarios_for(log).items():
        position = start
        for line in setting_up:
            verb, _, arguments = line.partition(" ")
            position = position.after(Command(verb, arguments))
        try:
            lines, end = find_moves(position, actions)
        except Disagreement as failure:
            failures.append(failure)
        else:
            return scenario, [*setting_up, *lines], end
    raise max(failures, key=lambda it: it.place.number)


def _rename(log: Log, names: dict[str, str]) -> None:
    log.players, log.winner = list(names.values()), names.get(log.winner, "")
    for action in log.actions if any(old != new for old, new in names.items()) else ():
        action.leads = [replace(it, player=names[it.player]) for it in action.leads]
        action.facts = [replace(it, player=names[it.player]) for it in action.facts]


def _set_authority(log: Log, state: State) -> list[str]:
    """The app's scenarios and handicaps start with other figures. Returns the set-up lines for that."""
    lines = []
    for player in state.players:
        if (start := stated_start(log, player.name)) not in (None, player.authority) and start and start > 0:
            player.authority = start
            lines.append(f"set {player.name}.authority {start}")
    return lines


def _with_copies_at_their_play(actions: list[Action]) -> list[Action]:
    """The computer's Needle picks its model first. The next action then plays it, perhaps under the model's name."""
    found: list[Action] = []
    for action in actions:
        if found and (copier := _copying_ahead(found[-1])) and (action.does(Doing.PLAY) or action.does(Doing.PLAY_ALL)):
            early = found.pop()
            is_named = action.leads[0].subject in ("", copier.subject, *(_models(early.facts)))
            leads = [lead for lead in action.leads if lead.doing is Doing.PLAY_ALL or not is_named]
            action = Action(early.place, [replace(copier, doing=Doing.PLAY), *leads], early.facts + action.facts)
        found.append(action)
    found[-1].cut_short = actions[-1].cut_short
    return found


def _models(facts: list[Fact]) -> list[str]:
    return [fact.card for fact in facts if fact.what is What.COPIED]


def _copying_ahead(action: Action) -> Lead | None:
    lead = next((it for it in action.leads if it.doing is Doing.ACTIVATE), None)
    return lead if lead and has_word(every_card()[lead.subject], "copy-ship") else None
