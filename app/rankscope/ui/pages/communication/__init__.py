"""The Communication tab: links, waiting and operators."""

from rankscope.ui.pages.communication.page import CommunicationPage

__all__ = ["CommunicationPage"]
