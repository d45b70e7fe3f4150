"""Bytes to text, text to data, and back: JSON and YAML, CSV, SQLite, compressed streams, archives, saving.

In: paths and text. Out: plain values, or an `InputError` that names the place. It imports no other package.
"""
