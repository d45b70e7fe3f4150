"""Baidu AIHC training jobs, in layers: spec, formats, checks, service, and then what remembers and diagnoses jobs.

In: job files, forms and the service's replies. Out: checked jobs and signed requests. It may import `files`,
`logs` and `strategy`, and knows nothing of profiles.
"""
