"""One module per terminal command, each with `main(arguments) -> exit status`.

In: arguments. Out: text or JSON on the terminal. It may import everything but `ui`.
"""
