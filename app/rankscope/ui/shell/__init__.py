"""The frame around the pages: the application, window, menus, Data Manager and status bar.

In: command-line options, dropped files and settings. Out: the running window.
It builds the `Session` and the pages, and may import the rest of `ui`.
"""
