"""The step time and memory of a layout that has not been run.

In: an `Analysis` (`measured`) or a model's config.json (`analytic`), and a `TrainingLayout`. Out: a `Prediction`, or a
ranked search. May import `profiles`, `strategy` and `diagnosis`.
"""
