"""Simulated odds: many battles are fought side by side, each as one row of numpy arrays, called a run."""
