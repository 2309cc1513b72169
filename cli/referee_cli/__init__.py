"""The terminal: commands, the table prompt and colour. It knows no rule and no game."""

import gc

gc.set_threshold(100_000)  # importing makes no garbage, and looking for some slows every command
