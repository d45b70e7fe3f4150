"""A seeded, simulated training cluster behind the demo, the tests and the benchmarks.

In: a `SimulatedJob`. Out: the files that its profiler would write. It may import `profiles` and `files`; the engine
never imports it.
"""
