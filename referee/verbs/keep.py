"""`keep`: saving the table's house rules and definitions for a later game."""

from referee.blocks import Line
from referee.engine.seats import insist_own
from referee.engine.verbs import Verbs
from referee.errors import Invalid, Refused
from referee.interpreter.draft import Draft
from referee.language.slots import Text
from referee.setup.options import house_rules, kept_contents
from referee.storage.log import LoggedCommand

verbs = Verbs()


@verbs.add(
    "keep NAME [template]",
    "saves house rules and definitions for `-o defs=NAME`",
    "aside",
    example="keep ourbox",
    name=Text(1),
)
def keep(draft: Draft, name: str, template: bool = False) -> None:
    from referee.storage.kept import kept_path, write_kept

    insist_own(draft.seat, None, "`keep`, as it writes a file")
    game, state, question = draft.game, draft.state, draft.position.question
    if question and draft.position.interruption and not question.gives_way:
        raise Refused("open-question", f"{question.who} must first answer: {question.text}")
    path, rules, definitions = kept_path(game.id, name), house_rules(game, state), game.definitions(state)
    if template:
        blanks = game.template(state)
        if not blanks:
            raise Invalid(f"{game.title} has no template. `keep {name}` saves what is defined.")
        definitions = {
            thing: {**blanks.get(thing, {}), **definitions.get(thing, {})} for thing in (*blanks, *definitions)
        }
        draft.show(Line(f"The template has blanks for {len(blanks)} things. Fill in those that you can."))
    draft.record(LoggedCommand(f"keep {name} template" if template else f"keep {name}"))
    draft.show(Line(f"Keeping {kept_contents(game, state)}, in {path}."))
    draft.show(Line(f"Start a later game with `-o defs={path.stem}`."))
    if path.exists():
        draft.show(Line(f"What was there moves to {path.name}.bak."))
    draft.deeds.append(lambda: write_kept(path, rules, definitions, game.guide_to_kept()))
