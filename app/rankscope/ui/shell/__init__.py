"""The frame around the pages: the application, window, menus, Data Manager and status bar.

It builds the `Session` and the pages, and may import the rest of `ui`.
"""
