"""Playing by taps: which buttons a seat is shown, and when its line is ready to be sent."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from referee.engine.questions import ANSWERS, Roll
from referee.errors import RefereeError
from referee.interpreter.draft import Draft
from referee.interpreter.redaction import may_hold_secret
from referee.interpreter.vocabulary import cut
from referee.language.commands import Command, tidy
from referee.language.slots import Number, Words
from referee.moves.arguments import Arguments
from referee.moves.buttons import Button, Things
from referee.moves.grammar import COMMA, Place
from referee.moves.lookahead import would_stand
from referee.moves.mending_steps import mending_step, rewound
from referee.moves.speaker import Speaker, name_in
from referee.moves.step import Typed
from referee.moves.stepping import next_step, other_names

MOST_QUICK_PER_VERB = 8
MOST_WORDS_SKIPPED = 12


class Keypad(Struct, frozen=True, kw_only=True):
    """What to show once `text` has been tapped together, forced words included.

    A line that is `ready` leaves nothing to choose, and is sent at once. One that is `complete` may be sent, or go on.
    `quick` are the likeliest whole lines, `buttons` the usual ways on, and `more` those that are seldom wanted,
    among which a verb may lead nowhere. `ending` is the quick line with which the player stops acting.
    A `secret` line should be hidden from the neighbours.
    """

    text: str = ""
    ready: bool = False
    complete: bool = False
    quick: list[Button] = []
    buttons: list[Button] = []
    more: list[Button] = []
    ending: Button | None = None
    typed: Typed | None = None
    secret: bool = False


class _Tapping(Speaker):
    def places(self, word: str, *, with_secrets: bool = False) -> list[Place]:
        """A verb that answers the open question is offered for that alone."""
        places = super().places(word, with_secrets=with_secrets)
        if self.question and word in self.question.slots(self.position.run):
            return [place for place in places if place.form.verb is None] or places
        return places


def keypad(draft: Draft, text: str = "") -> Keypad:
    """For one command. A word without alternative is added unasked, except the last, which the player must tap."""
    things = Things(draft.position, draft.seat)
    try:
        text = tidy(text).strip()
        if pad := _mending(draft, things, text):
            return pad
        if not text or text.endswith(":"):
            return _first(draft, things, name_in(text, draft.position))
        return _past_forced_words(draft, things, _further(draft, things, text))
    except RefereeError:
        return Keypad(text=text)


def _past_forced_words(draft: Draft, things: Things, pad: Keypad) -> Keypad:
    for _ in range(MOST_WORDS_SKIPPED):
        if pad.complete or pad.typed or pad.more or len(pad.buttons) != 1:
            break
        following = _further(draft, things, pad.buttons[0].text)
        if following.ready:
            return replace(pad, buttons=[replace(pad.buttons[0], plays=True)])
        pad = following
    return pad


def _mending(draft: Draft, things: Things, text: str) -> Keypad | None:
    """A mending is never sent unasked. Its verbs come from `Sitting.mending`."""
    if not (rewound(draft, text) or mending_step(draft, text)):
        return None
    step, verb = next_step(draft, text), text.partition(" ")[0]
    buttons = [replace(things.button(it.text, it.label, verb), meaning=it.meaning) for it in step.options]
    complete = step.complete or not (buttons or step.typed)  # sending it tells which later line is in the way
    return Keypad(
        text=text, complete=complete, buttons=buttons, typed=step.typed, secret=may_hold_secret(draft.position, text)
    )


def _further(draft: Draft, things: Things, text: str) -> Keypad:
    command, rest = cut(draft.position, text)
    complete = would_stand(draft, text)
    if rest:
        return Keypad(text=text, complete=complete)
    pad = _arguments(_Tapping(draft, command.speaker), things, command, text)
    return replace(pad, complete=complete, ready=complete and not (pad.buttons or pad.more or pad.typed))


def _arguments(speaker: Speaker, things: Things, command: Command, text: str) -> Keypad:
    verb, question = command.verb, speaker.question
    arguments = Arguments(speaker, verb, command.arguments, text)
    dice = {
        face
        for opening, _ in arguments.ahead
        if opening.slot and opening.slot.is_die and not isinstance(opening.wants, Number | Words)
        for face in opening.wants
    }
    options = arguments.options()
    if verb in speaker.position.game.piecemeal_verbs:
        options = [it for it in options if not it.text.startswith(text + COMMA)]
    buttons = {it: things.button(it.text, it.label, verb, is_die=it.label in dice) for it in options}
    forms = speaker.position.game.forms(verb, speaker.position.state)
    is_an_answer = question is not None and verb in question.verbs
    return Keypad(
        text=text,
        buttons=[button for option, button in buttons.items() if not option.needs_override],
        more=[button for option, button in buttons.items() if option.needs_override],
        typed=None if is_an_answer and isinstance(question, Roll) else arguments.typed(),  # the next roll is asked anew
        secret=any(it.seen_by.is_secret for it in forms) or bool(is_an_answer and question and question.secret),
    )


def _first(draft: Draft, things: Things, name: str | None) -> Keypad:
    """Before any tap. The answers to an open question are laid out at once, with no verb to tap first."""
    speaker, lead = _Tapping(draft, name), f"{name}:" if name else ""
    question = speaker.question
    usual, seldom = _sorted_verbs(speaker)
    pad = Keypad()
    is_listed = draft.position.numbered_answers(draft.seat)  # then each answer is a quick line
    if not is_listed and (answering := next((word for word in _built_answers(speaker) if word in usual), None)):
        pad = _arguments(speaker, things, Command(answering), speaker.command(answering))
        if (onward := _past_forced_words(draft, things, pad)).typed:  # what is asked for is a number or a name
            pad = onward
        usual.remove(answering)
    quick = list(_quick(speaker, things, usual))
    bare = [it.verb for it in quick if it.text == speaker.command(it.verb)]
    seldom += [word for word in bare if any(place.todo for place in speaker.places(word))]
    repeated = [word for word in usual if word in draft.game.verbs_in_shortcuts and not question and word not in bare]

    def verbs(words: Iterable[str]) -> list[Button]:
        return [
            Button(text=speaker.command(it), label=it, kind="verb", verb=it, meaning=speaker.meaning(it))
            for it in words
        ]

    sides = [] if name else [things.button(f"{it}:", f"{it}:", "") for it in other_names(draft)]
    return replace(
        pad,
        text=lead,
        quick=quick,
        ending=next((it for word in draft.game.ending_verbs for it in quick if it.text == speaker.command(word)), None),
        secret=bool(question and question.secret),
        buttons=[*pad.buttons, *verbs(word for word in usual if word not in (*bare, *repeated))],
        more=[*pad.more, *verbs([*repeated, *seldom]), *sides],
    )


def _built_answers(speaker: Speaker) -> list[str]:
    """The verbs with whose arguments the speaker's question is answered."""
    question = speaker.question
    return [*question.slots(speaker.position.run), "choose"] if question else []


def _sorted_verbs(speaker: Speaker) -> tuple[list[str], list[str]]:
    """The everyday verbs that have a legal move, and the others that may have one. Searching those would be slow."""
    game, state, question = speaker.position.game, speaker.position.state, speaker.question
    main, apart = game.main_verbs(state), game.seldom_verbs(state, speaker.cursor.player)
    everyday = set(main or speaker.words).difference(apart)
    everyday |= {*ANSWERS, *_built_answers(speaker), *(question.verbs if question else ())}
    usual, seldom = [], []
    for word in filter(speaker.may_have_a_move, speaker.words):
        if word in everyday and speaker.is_of_use(word):
            usual.append(word)
        elif word not in everyday or any(place.needs_override for place in speaker.places(word)):
            seldom.append(word)
    return usual, seldom


def _are_the_choice(candidates: list[str]) -> bool:
    """Not if they are many, or hold an amount, which is only a sample."""
    has_amounts = any(word.isdecimal() for line in candidates for word in line.split())
    return len(candidates) <= MOST_QUICK_PER_VERB and not has_amounts


def _quick(speaker: Speaker, things: Things, words: list[str]) -> Iterator[Button]:
    """The listed answers, then the game's own shortcuts, or else the candidates of each verb that has only a few."""
    position = speaker.position
    shortcuts = position.game.shortcuts(position.state, speaker.cursor.player)
    plain = [word for word in words if shortcuts is None or word in ANSWERS]
    lines = [speaker.command(line) for line in position.numbered_answers(speaker.seat)]
    lines += [line for word in plain if _are_the_choice(it := speaker.samples(word)) for line in it]
    lines += [speaker.command(line) for line in shortcuts or () if line.split()[0] in words]
    for line in filter(speaker.lookahead.allows, dict.fromkeys(lines)):
        command, _ = cut(position, line)
        if command.arguments:
            yield things.button(line, command.arguments, command.verb, plays=True)
        else:
            yield Button(
                text=line,
                label=command.verb,
                kind="answer" if command.verb in ANSWERS else "verb",
                verb=command.verb,
                meaning=speaker.words[command.verb],
                plays=True,
            )
