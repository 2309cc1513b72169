"""What governments, policies and factions do beyond the effect vocabulary: a module for each section of the rulebook.

Only `verbs` is loaded for an ordinary line.
"""
