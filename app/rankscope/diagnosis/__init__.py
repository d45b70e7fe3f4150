"""Step time, votes, clock alignment, replay and findings."""
