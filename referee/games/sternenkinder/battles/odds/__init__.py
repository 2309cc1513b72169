"""The chances of a battle: computed exactly where that is feasible, and otherwise simulated."""
