"""Widgets that several pages share.

They may import `state` and the theme, but no page.
"""
