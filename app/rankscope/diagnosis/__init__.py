"""From a profile to the verdict, in stages: matching, graph, detectors, verdict. `views` prepares what pages show.

In: a `ClusterProfile`. Out: an `Analysis`, from `analysis`. It may import `strategy`, `profiles` and `logs`.
"""
