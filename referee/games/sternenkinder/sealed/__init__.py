"""Ballots and bids that are typed unseen."""
