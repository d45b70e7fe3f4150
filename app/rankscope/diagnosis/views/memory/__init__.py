"""What the Memory page, the JSON, the report and a comparison show.

In: a profile, and a layout for the stages. Out: `peaks` and `notes`, which are quick and touch no file, and one rank's
`study.RankMemory` with its `holders`, which reads the rank's files again and so belongs on a worker.
It may import `operators`, for the card's size.
"""
