"""The values that `get`, `why` and `set` know."""
