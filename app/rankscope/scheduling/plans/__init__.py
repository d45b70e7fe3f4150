"""Plans: commands that run wave by wave, each on the cards that it leases.

In: a plan file. Out: running commands, their logs and a journal. It may import the scheduler and `files`.
"""
