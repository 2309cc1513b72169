"""The rulebooks, as TOML: a folder for each game, and `common` for the referee's own rules."""
