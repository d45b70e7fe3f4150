"""The Jobs page: build an AIHC job, submit it once, watch it, diagnose it, and clone it with a change.

In: dropped job files; as a request, a `Strategy` or `LayoutProposal` to start a job from, or a `CloneRequest`.
Out: saved jobs, drafts, calls to AIHC once the user connects, and a job's profile for the `Session` to open.
It may import the engine, `pages.page` and the layers below `pages`, but no other page.
"""

from rankscope.ui.pages.jobs.page import JobsPage

__all__ = ["JobsPage"]
