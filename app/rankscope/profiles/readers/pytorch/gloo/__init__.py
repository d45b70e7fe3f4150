"""Gloo's operations, whose events name no process group.

In: each rank's `gloo:*` spans, the `c10d::*` calls behind them, and `pg_config`. Out: each operation's group and peer,
where the ranks' traces together settle them. It may import `collectives` and `chrome_trace`.
"""
