"""The Schedulers page: the instance pool and the wave scheduler at work.

In: scheduler events, Rankscope's own included; dropped plans, event files, models, serving configs and request traces.
Out: runs of a plan, and saved files. It shows no profile.
It may import the engine, `pages.page` and the layers below `pages`, but no other page.
"""

from rankscope.ui.pages.schedulers.page import SchedulersPage

__all__ = ["SchedulersPage"]
