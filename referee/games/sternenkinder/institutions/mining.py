"""Mining the main routes. `galaxy.mines` springs a mine."""

from referee.games.sternenkinder.institutions.operations import Operation


class Mining(Operation):
    def prepare(self) -> None:
        super().prepare()
        self.play.insist(self.player.name not in self.system.mines, self.rule, f"{self.label} has such a mine already.")

    def carry_out(self) -> None:
        self.system.mines.append(self.player.name)
        self.play.instruct(f"Put a red die and {self.player.name}'s cube on {self.label}. Note 1, 2 or 3 in secret.")
