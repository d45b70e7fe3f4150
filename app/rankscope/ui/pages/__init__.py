"""A package per tab, each built when it is first needed.

A page reads the `Session` and asks it to change. It may import `widgets` and `state`, but not the shell.
"""
