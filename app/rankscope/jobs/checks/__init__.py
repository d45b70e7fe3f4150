"""What is wrong with a job, found before it is sent.

In: a `Job`. Out: errors and warnings, each with its place. It may import `spec` and `formats`.
"""
