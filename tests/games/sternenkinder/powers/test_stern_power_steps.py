"""The steps of `use`, `goal`, `take`, `hire`, `auction mercenaries` and `ia`."""

import pytest
from msgspec.structs import replace

from referee.games.sternenkinder.data.tables import GRANTS, RESOURCES, STARTING_GRANTS, TECHNOLOGIES, institutions
from referee.games.sternenkinder.institutions.agents import ROBBED
from referee.games.sternenkinder.institutions.offers import forms_of
from referee.games.sternenkinder.model.records import LastLine
from referee.games.sternenkinder.powers.catalog import PROCEDURES
from referee.games.sternenkinder.powers.grants import KINDS
from referee.language.cursor import Cursor
from referee.language.slots import Number, Words
from referee.moves.grammar import openings, starts, written
from referee.moves.step import Step
from support import accepted, started


def game(*corrections, players=("Ann", "Bob"), **options):
    """With free turns, and each correction `set`."""
    lines = (f"set {it}" for it in corrections)
    return started("sternenkinder", *lines, players=players, options={"turns": "free", "crisis": "off"} | options)


def usual(table, text, player="Ann"):
    """The options at the printed price."""
    return [it.label for it in table.sit(player).next(text).options if not it.needs_override and it.label != "for"]


def span(table, text):
    typed = table.sit("Ann").next(text).typed
    return typed.least, typed.most


@pytest.fixture(scope="module")
def crowded():
    """A state with something for every slot to offer. Ann's f1 is on Bob's planet 3.1."""
    table = game(
        *("phase politics", "cy.government kleptocracy", "ann.grants civilian, ground, ship"),
        *("bob.government corporatocracy", "bob.units tank, corvette", "bob.techs lenses", "bob.counselors sage"),
        *("3.1.owner bob", "3.1.buildings food 1", "3.1.network.bob 1", "3.1.guard.bob 1", "3.1.network.cult 1"),
        *("3.2.owner ann", "3.2.guard.ann 1", "3.2.route yes", "3.2.marks seed", "2.1.kind anomaly", "2.2.kind nebula"),
        *("bob.r1.at 3.1", "bob.f1.at 3.1", "neutral.f1.at 2.1"),
        *("ann.f1.at 3.1", "ann.f2.at 3.1", "ann.c1.at 3.1", "ann.r1.at 2.1", "ann.debt 3", "ann.factions tor"),
        *("ann.units sovereignty, cruiser, iron eaters", "ann.techs alloys, beams, crops, drones"),
        players=("Ann", "Bob", "Cy"),
    )
    state = table.position.state
    ann = state.player("Ann")
    ann.pieces["r1"].cargo.append("singularity")
    ann.this_round.used.append(ROBBED)
    state.gone.append("silk-oracle")
    state.crisis_round = state.round
    return state


def a_line_from(place):
    """The first way to the end by the options alone, or None."""
    for opening in openings(place):
        if opening is None:
            return written("", *place.pieces)
        wants = opening.wants
        words = [wants.example] if isinstance(wants, Words) else wants
        for piece in [str(wants.least)] if isinstance(wants, Number) else words:
            if (line := a_line_from(opening.taking(piece))) is not None:
                return line
    return None


def every_form():
    for verb, declared in (("use", PROCEDURES.uses), ("goal", PROCEDURES.goals), ("take", KINDS)):
        for name, procedures in declared.items():
            yield from (pytest.param(it.form, id=it.usage(f"{verb} {name}")) for it in procedures)
    for name in institutions():
        yield from (pytest.param(it, id=f"ia {name} {it.signature.text}") for it in forms_of(name))


@pytest.mark.parametrize("form", list(every_form()))
def test_no_form_has_a_slot_that_offers_nothing(form, crowded):
    at = Cursor(crowded, "Ann", given={"piece": "f1"})
    for place in starts(form.signature, at):
        if "bids" in place.form.names and "counselor" not in place.form.names:  # an arrest answers an action
            place = replace(place, at=replace(at, state=replace(crowded, last_line=LastLine("Bob", "r1", ["3.1"]))))
        line = a_line_from(place)
        assert line is not None, place.form.names
        form.signature.read(line, crowded)


def test_every_grant_has_a_form():
    assert KINDS.keys() == {*GRANTS, *STARTING_GRANTS}


def test_only_powers_that_can_be_used_now_are_offered():
    table = game("phase politics", "ann.government autocracy", "ann.policies just war", "ann.culture 7")
    assert usual(table, "use") == ["just war", "rival"]
    assert usual(table, "use just war") == ["Bob"]
    accepted(table, "use just war bob")
    assert usual(table, "use") == ["rival"]


def test_a_power_that_is_too_dear_needs_an_override():
    table = game("phase politics", "ann.government autocracy", "ann.policies just war", "ann.culture 6")
    options = table.sit("Ann").next("use").options
    assert {option.label: option.needs_override for option in options} == {"rival": False, "just war": True}


def test_a_procedure_with_terms_of_its_own_is_offered_outside_its_cards_phase():
    table = game("phase movement", "ann.government sociocracy", "ann.c1.at 5.2", "ann.c2.at 3.1")
    assert usual(table, "use") == ["colonize unknown worlds"]
    assert usual(table, "use colonize unknown worlds") == ["c1"]


def test_numbers_have_their_true_range():
    assert span(game("bob.government corporatocracy", "bob.awe 17"), "use loan") == (1, 17)
    market = ("ann.government corporatocracy", "ann.policies stock market manipulation")
    table = game(*market, "ann.eyes.stock-market-manipulation 11", "phase end")
    assert span(table, "use stock market manipulation") == (8, 12)


def test_phase_bosa_is_shared_out_among_the_accounts():
    accounts = ("ann.food 7", "ann.awe 3", "ann.research 0", "ann.culture 1")
    table = game("ann.government anarchy", "ann.factions tor", "ann.policies phase bosa", *accounts)
    assert usual(table, "use phase bosa 6") == ["food"]
    assert usual(table, "use phase bosa 6 food") == ["3", "1"]
    assert table.sit("Ann").next("use phase bosa 6 food, 3 awe, 1 culture").complete


def test_progress_takes_four_technologies_that_nobody_else_has():
    table = game("ann.government technocracy", "ann.techs alloys, beams, crops, drones, engines", "bob.techs beams")
    assert usual(table, "goal progress for all humanity alloys") == ["crops", "drones", "engines"]
    assert usual(table, "goal progress for all humanity alloys, crops, drones, engines") == []


def test_a_grant_takes_a_known_name_or_a_new_one():
    table = game("ann.grants tech", "bob.techs lenses")
    step = table.sit("Ann").next("take tech")
    assert step.options[0].label == "lenses"
    assert table.sit("Ann").next(step.typed.before + step.typed.example).complete


def test_a_hired_army_is_offered_with_its_lender():
    table = game("phase politics", "bob.government corporatocracy", "bob.units tank")
    assert "tank" in usual(table, "hire")
    assert usual(table, "hire tank") == ["from"]
    assert usual(table, "hire tank from") == ["Bob"]


def test_a_bid_for_mercenaries_starts_at_their_upkeep():
    """A card's auction reads the same words, and its bids start at 0."""
    table = game("phase battle", "ann.units 8 aegis", "ann.mercenaries 8 aegis", "bob.awe 40")
    least = table.host.next("auction mercenaries Ann, Bob").typed.least
    assert least > 11
    assert f"must be at least {least}" in table.send(f"auction mercenaries Ann, Bob {least - 1}").text


def test_a_side_that_has_named_no_hull_points_is_not_offered_again():
    table = game("phase battle", "ann.f1.at 5.13", "ann.units 4 aegis", mode="war")
    assert "Bob" not in usual(table, "blockade 5.13 Bob 0")
    assert "Ann" in usual(table, "blockade 5.13 Bob 0")


def test_a_bid_that_cannot_win_leads_on_to_one_that_tops_it():
    owned = ("ann.units mercenary", "bob.units mercenary", *(f"{name}.awe 30" for name in ("ann", "bob")))
    table = game("phase battle", *owned, combat="easy")
    assert not table.host.next("auction mercenaries Ann, Bob 20").complete
    assert "Ann" in [option.label for option in table.host.next("auction mercenaries Ann, Bob 20").options]
    assert table.host.next("auction mercenaries Ann, Bob 20, Ann").typed.least == 21


@pytest.fixture
def spying():
    """Ann's agent is next to Bob's planet 3.1, on a network of level 2."""
    return game(
        *("phase politics", "ann.r1.character agent", "ann.r1.at 3.2", "3.2.kind nebula", "3.2.network.ann 2"),
        *("3.1.owner bob", "3.1.buildings awe 1", "bob.r1.at 3.1", "bob.r1.character police", "bob.food 4"),
        *(f"ann.{resource} 20" for resource in RESOURCES),
        f"ann.techs {', '.join(TECHNOLOGIES)}",
    )


def test_an_action_offers_its_targets_and_then_its_detail(spying):
    assert usual(spying, "ia r1 sabotage") == ["3.1"]
    assert usual(spying, "ia r1 sabotage 3.1") == ["awe 1", "Bob"]
    assert "food" in usual(spying, "ia r1 theft 3.1 4")
    assert "food" not in usual(spying, "ia r1 theft 3.1 5")


def test_a_reaction_is_offered_only_straight_after_its_action(spying):
    assert usual(spying, "ia r1 arrest", "Bob") == []
    accepted(spying, "ia r1 theft 3.1 2 food")
    assert usual(spying, "ia r1 arrest Bob 1", "Bob") == ["Ann"]


@pytest.mark.parametrize(
    "text",
    [
        "ia r7 theft",
        "ia f1 theft 3.1",
        "use anomaly f1",
        "use competitive war r1",
        "neutral: hire aegis",
        "neutral: use",
    ],
)
def test_a_piece_or_side_that_cannot_act_leads_nowhere(spying, text):
    accepted(spying, "set neutral.f2.at 3.2", "set bob.f1.at 3.1", "set bob.r7.at 3.1", "set ann.r1.at 2.1")
    accepted(spying, "set 2.1.kind anomaly", "set crisis competitive war", "set phase movement")
    assert spying.host.next(text) == Step()
    spying.host.completions(f"force {text} ")


def test_tab_offers_the_legal_detail(spying):
    assert list(spying.sit("Ann").completions("ia r1 sabotage 3.1 a").words) == ["awe 1"]
