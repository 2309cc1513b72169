"""All the steps in which a planet's action is written, in the data and in `define`."""

from referee.games.tiny_epic_galaxies import dice_steps, lending_steps, resource_steps, ship_steps
from referee.games.tiny_epic_galaxies.steps import Steps

STEPS = Steps(resource_steps.steps, ship_steps.steps, dice_steps.steps, lending_steps.steps)
