"""The terminal: commands, the table prompt and colour. It knows no rule and no game."""
