"""What each kernel computed: its operator, shapes and data types, and the arithmetic that follows from them.

In: a profile and a rank. Out: `KernelDetails`, from `details.kernel_details`. The files are read again on demand, so
the verdict does not pay for it. `signature`, `work` and `records` import no reader; the readers fill in `records`.
"""
