"""What the Operators page, the `operators` command and the report show.

In: an `Analysis` and a choice of ranks and step. Out: `study.OperatorStudy` (totals and FLOP rates), `differences`,
`advice` and `experts`. They read the ranks' files again for shapes, so call them on a worker.
It may import `analysis` and the stages before it.
"""
