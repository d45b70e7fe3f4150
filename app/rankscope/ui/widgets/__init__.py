"""Widgets that several pages share.

In: plain values, or the `Session`. Out: signals, or calls to the `Session`.
They may import `state` and the theme, but no page.
"""
