"""Names the ranks that hung a job.

In: a profile with `hang` records. Out: a `Verdict` and a `HangStudy`, from `judging.diagnose_hang`.
`positions` says how far each rank got, `waits` who waits for whom, `blame` follows that to its ends, and `wording`
puts it in words. It may import `profiles` and `logs`.
"""
