"""The crises, round by round. `rounds.crisis` calls each one's `start`, `clear_away` and steps of a phase change."""
