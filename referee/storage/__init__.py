"""The TOML save: its format, its history, and the care with which it is written."""
