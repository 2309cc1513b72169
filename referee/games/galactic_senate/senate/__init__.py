"""The end of a round: the Galactic Senate, Galactic Achievements, and winning."""
