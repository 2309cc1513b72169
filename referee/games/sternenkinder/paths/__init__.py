"""The values that `get`, `set` and `why` name."""
