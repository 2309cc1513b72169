"""Reading a log of the publisher's app, and finding the ordinary moves that lead to it.

`reading.py` cuts the log into actions, each with the facts that it states. `setup.py` works out what was on the table.
`search.py` tries the commands that `proposals.py` suggests on the rules, and keeps those for which `accounts.py` finds
that what happened is exactly what the log states.
"""
