"""The printed tables, units and hex labels. Nothing here knows of a game under way."""
