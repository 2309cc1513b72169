"""The table's own designs, each under a name that then stands for a unit."""
