"""Table talk: finding the strict line that a plain sentence means. A game's own words are data in its rulebook."""
