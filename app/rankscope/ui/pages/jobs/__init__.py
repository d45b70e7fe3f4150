"""The Jobs page: build an AIHC job, submit it once, and watch it.

In: dropped job files; as a request, a `Strategy` to start a job from.
Out: saved jobs, the draft, and calls to AIHC once the user connects. It shows no profile.
It may import the engine, `pages.page` and the layers below `pages`, but no other page.
"""

from rankscope.ui.pages.jobs.page import JobsPage

__all__ = ["JobsPage"]
