"""What a fleet marker stands for, where the referee has been told."""
