"""A module or folder per tab of the window."""
