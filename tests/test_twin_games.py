"""Nothing that another seat can get depends on a player's secret."""

from dataclasses import dataclass, field

import pytest

from referee.engine.visibility import EVERYONE
from referee.games import find_game, game_ids
from support import accepted, started
from support.twins import ONLOOKER, all_that_is_seen


@dataclass
class Twins:
    """After the lines `before`, the host types `line` with one of the two `secrets`, and then the lines `after`."""

    game: str
    before: str
    line: str
    secrets: tuple
    after: str = ""
    probes: tuple = ()
    options: dict = field(default_factory=dict)

    def played(self, secret):
        lines = [*self.before.split(" | "), self.line.format(secret), *self.after.split(" | ")]
        return started(self.game, *filter(None, lines), players=PLAYERS[self.game], options=self.options)


SENATE, STERN, TABLEAU = "galactic-senate", "sternenkinder", "galactic-tableau"
GALAXIES, REALMS = "tiny-epic-galaxies", "star-realms"
PLAYERS = {GALAXIES: ("Ann", "Bob"), SENATE: ("Ann", "Bob"), STERN: ("Ann", "Bob", "Cy"), TABLEAU: ("Ann", "Bob", "Cy")}
PLAYERS[REALMS] = ("Ann", "Bob")
GALAXY = "link Sol Vega 1; define scout cost=1 upkeep=1; bob: home Nova Vega ice f=1 w=1 p=1"
HOMES = f"{GALAXY} | ann: home Terra Sol ocean f=2 w=2 s=3 p=1; gain 9 cr; bob: gain 9 cr; ann: add scout at Sol"
LABORATORY = f"{HOMES} | define warp rp=9; define cloak rp=9; set phase research; flip"
SHIPYARD = f"{HOMES} | set phase empire; flip"
POLITICS = "set phase politics; set ann.discovered bob, cy"
FLEETS = (
    "set 4.1.kind deep space; set 3.1.kind deep space; set ann.units 2 k1, cruiser; set bob.units 2 k1;"
    "fleet f1 5.1; set bob.f1.at 4.1; set bob.f1.roster k1; set ann.enemies bob"
)
ROSTERS = {"rosters": True, "turns": "free"}
TWINS = [
    # VPs are cards off the deck and upgrades cost CR, both in plain sight. So these twins spend the same.
    Twins(TABLEAU, "", "set ann.vp {0[0]}; set cy.vp {0[1]}", ((3, 17), (12, 8)), "research; end"),
    Twins(SENATE, SHIPYARD, "upgrade scout1 {}", ("2", "4 mini"), probes=("strip scout1 2",)),
    Twins(TABLEAU, "", "set ann.tally {}", (1, 9)),
    Twins(SENATE, GALAXY, "ann: home Terra Sol ocean {} p=1", ("f=3 w=1", "w=2 s=2"), "end"),
    Twins(SENATE, HOMES, "ann: colonize Eden Sol gaia {} p=1", ("f=1", "s=1"), "set phase provisions", ("end",)),
    Twins(
        SENATE, HOMES, "set terra.farmers {0[0]}; set terra.workers {0[1]}", ((1, 3), (4, 0)), "set phase production"
    ),
    Twins(SENATE, HOMES, "grow Terra {}", ("farmer", "scientist")),
    Twins(SENATE, HOMES, "reassign Terra {}", ("2 farmer to worker", "scientist to farmer")),
    Twins(
        SENATE,
        f"{HOMES} | define warp effect=cr 1, range 1; define cloak effect=cr 1, range 1",
        "set ann.techs {}",
        ("warp", "cloak"),
    ),
    Twins(
        SENATE,
        f"{SHIPYARD} | set ann.techs warp, cloak; define warp level=2; define cloak level=2",
        "upgrade scout1 with {}",
        ("warp", "cloak"),
    ),
    Twins(SENATE, LABORATORY, "research {} 2", ("warp", "cloak")),
    Twins(SENATE, LABORATORY, "set ann.project.{}", ("warp 2", "cloak 5")),
    Twins(SENATE, LABORATORY, "set ann.techs {}", ("warp", "cloak, laser")),
    Twins(SENATE, f"{HOMES} | end | seal chits", "{}", ("prod res emp", "mov dip wild")),
    Twins(SENATE, f"{HOMES} | end", "set ann.laid {}", ("production", "research, empire"), probes=("flip",)),
    Twins(SENATE, f"{HOMES} | set phase senate | vote for Ann | seal bids", "{}", (1, "none"), probes=("choose 2",)),
    Twins(SENATE, f"{HOMES} | set phase senate | seal vote", "{}", ("for", "against"), probes=("choose for",)),
    Twins(STERN, f"{POLITICS} | propose open skies | seal vote", "{}", ("yes 3", "no 1"), "no 1", ("choose yes",)),
    Twins(STERN, f"{POLITICS} | seal bids for odd relic in awe", "{}", (3, "none"), probes=("choose 2",)),
    Twins(STERN, FLEETS, "ann: roster f1 {}", ("2 k1", "cruiser speed 3"), "end", ("move f1 4.1, 3.1",), ROSTERS),
    Twins(
        STERN,
        f"{FLEETS}; set ann.f1.at 4.1",
        "set ann.f1.roster {}",
        ("2 k1", "cruiser"),
        "set phase battle",
        ("engage ann fast", "engage bob fast"),
        ROSTERS,
    ),
    Twins(
        GALAXIES,
        "choose maia, jakks, mared, birkomius | set bob.mission elder | bob +21",
        "set ann.mission {}",
        ("orbiter", "explorer"),
        "energy; end",
        ("end", "finish"),
        {"edition": "retail"},
    ),
    Twins(
        REALMS,
        "",
        "ann: hold {}",
        ("bold raid, energy shield", "smuggling run, frontier fleet"),
        "play scout",
        ("reveal energy shield", "scrap bold raid", "use bold raid"),
        {"sets": "base,gambit"},
    ),
    Twins(
        REALMS,
        "set ann.bases war world, space station",
        "ann: hold {}",
        ("defend, colonize, armada", "unite, influence, ally"),
        "play scout",
        ("reveal defend",),
        {"sets": "base,united-missions"},
    ),
]


@pytest.mark.parametrize("twins", TWINS, ids=lambda it: f"{it.game}: {it.line.format(it.secrets[0])}")
def test_another_seat_finds_no_difference(twins):
    tables = [twins.played(secret) for secret in twins.secrets]
    assert tables[0].position.saved() != tables[1].position.saved()
    probes = [*(twins.line.format(secret) for secret in twins.secrets), *twins.probes]
    first, second = (all_that_is_seen(table, probes, seed=TWINS.index(twins)) for table in tables)
    assert {asked: seen for asked, seen in first.items() if seen != second.get(asked)} == {}
    assert tables[0].report() == tables[1].report()
    assert tables[0].sit(ONLOOKER).send("undo") == tables[1].sit(ONLOOKER).send("undo")


@pytest.mark.parametrize("game", game_ids())
def test_every_game_with_a_secret_has_twins(game):
    has_secrets = any(path.seen_by != EVERYONE for path in find_game(game).paths)
    assert has_secrets == any(twins.game == game for twins in TWINS)


def test_a_corrected_project_is_not_named():
    table = started(SENATE, "set ann.project.cloak 3")
    assert "cloak" not in accepted(table, "log").text + table.report() + accepted(table, "undo").text


@pytest.mark.parametrize(
    ("game", "before", "line", "looks"),
    [
        (TABLEAU, "research", "set ann.vp {}", ("why ann.hand", "why ann.vp", "why ann.score", "why")),
        (SENATE, HOMES, "set terra.workers {}", ("why terra.workers", "why ann.cr", "why")),
    ],
)
def test_the_shared_screen_does_not_tell_the_size_of_a_secret_correction(game, before, line, looks):
    seen = []
    for size in (3, 8):
        table, typed = started(game, *before.split(" | ")), line.format(size)
        seen.append([accepted(table, f"check {typed}").text, table.host.preview(typed).text])
        accepted(table, typed)
        seen[-1] += [accepted(table, look).text for look in (*looks, "log", "check undo", "undo", "redo")]
    assert seen[0] == seen[1]
