"""One reader per format.

In: the files of one source. Out: a `Part`. Readers may import `files` and the profile's model, not the loader.
"""
