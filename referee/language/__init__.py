"""The table language: names, the slots that read arguments, verb signatures and `key=value` lists."""
