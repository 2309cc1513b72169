"""The crises, a module each. `course.py` runs them."""
