"""The Strategy page's second view: other layouts, ranked, with the chosen one's schedule and memory.

In: the session's profile, and what the user enters. Out: a `LayoutProposal` for the Jobs page.
"""
