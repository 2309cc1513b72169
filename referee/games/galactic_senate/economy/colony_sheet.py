"""The colony sheet: growth, and changing jobs. We don't know when or how much, so the table says."""

from referee.engine.play import change
from referee.engine.sealing import break_seal
from referee.engine.verbs import Verbs
from referee.engine.visibility import OWNER
from referee.english import plural
from referee.games.galactic_senate.actions import require_own_colony
from referee.games.galactic_senate.inputs.naming import PLANET
from referee.games.galactic_senate.inputs.offers import At, names_of, own_colonies
from referee.games.galactic_senate.model.pieces import Planet
from referee.games.galactic_senate.model.state import ACTIONS, JOBS, Senate
from referee.language.slots import ListOf, Name, Number

verbs = Verbs()
JOB = Name("job", JOBS)


def _colonies(at: At) -> list[str]:
    """A colony says whose it is, so the host needn't name its owner."""
    others = [] if at.speaker or at.private else names_of(it for it in at.state.planets if it.is_colony)
    return list(dict.fromkeys([*own_colonies(at), *others]))


_COLONY = PLANET.offering(_colonies)


def _keep_sheet(play: Senate, colony: Planet) -> None:
    require_own_colony(play, play.state.player(play.speaker or colony.owner), colony, "growth")
    play.player = play.speaker or colony.owner


@verbs.add(
    "grow COLONY JOBS",
    "adds civilians to a colony, each with a job",
    example="grow Terra worker",
    seen_by=OWNER.only("JOBS", instead="(jobs secret)"),
    colony=_COLONY,
    jobs=ListOf(JOB),
)
def grow(play: Senate, colony: Planet, jobs: list[str]) -> None:
    _keep_sheet(play, colony)
    for job in jobs:
        colony.gain_one(job)
    grown = change("population", colony.pop - len(jobs), colony.pop)
    play.instruct(f"{colony.owner}: put {plural(len(jobs), 'civilian')} on {colony.name}, {grown}.")


@verbs.add(
    "reassign COLONY [N] JOB to OTHER",
    "moves civilians to another job",
    example="reassign Terra 2 farmer to worker",
    seen_by=OWNER,
    colony=_COLONY,
    n=Number(1),
    job=JOB,
    other=JOB.offering(lambda at: [job for job in JOBS if job != at.given["job"]]),
)
def reassign(play: Senate, colony: Planet, job: str, other: str, n: int = 1) -> None:
    _keep_sheet(play, colony)
    play.insist(job != other, "growth", "Name two different jobs.")
    break_seal(play, colony.owner, of=f"the jobs on {colony.name}")
    play.insist(n <= colony.working_as(job), "growth", f"{colony.name} has too few in that job.")
    for _ in range(n):
        colony.lose_one(job)
        colony.gain_one(other)
    play.instruct(f"{colony.owner}: change the jobs on {colony.name}'s sheet.")
    if play.state.phase in ACTIONS:
        play.warn("This round's food is counted, so check that your rulebook lets jobs change now (rule growth).")
