"""A package per tab, each built when it is first needed. A new page is one package, and one line in `registry`.

In: the `Session`, and requests that other pages pass to `Session.go_to`. Out: calls to the `Session`.
A page may import `page`, `widgets`, `state` and the theme, but neither the shell nor another page.
"""
