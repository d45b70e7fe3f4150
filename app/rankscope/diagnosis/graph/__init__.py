"""The job as it ran: each rank's lane, who waited for whom, and the replay. It knows no causes.

In: a profile and its `Matching`. Out: a graph that can be run again with time taken out. It may import `matching`.
"""
