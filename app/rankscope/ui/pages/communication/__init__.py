"""The Communication page: links, waiting and operators.

In: the current and the baseline `Analysis`.
Out: changes to the selection; requests for the Timeline.
It may import the engine, `pages.page` and the layers below `pages`, but no other page.
"""

from rankscope.ui.pages.communication.page import CommunicationPage

__all__ = ["CommunicationPage"]
