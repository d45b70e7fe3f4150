"""A seeded, simulated training cluster behind the demo, the tests and the benchmarks."""
