"""The sums of `calc`."""
