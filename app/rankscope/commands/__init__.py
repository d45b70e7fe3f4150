"""One module per terminal command, each with `main(arguments) -> exit status`."""
