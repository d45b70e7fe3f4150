"""Jobs to and from text, in every dialect.

In: files, pasted text or a `Strategy`. Out: a `Job` with a report of how it was read, or its text. It may import
`spec`.
"""
