"""JSON and YAML as people type them: jobs and plans have this one reader.

In: text and limits. Out: trees of `Block`, list, text and None. Numbers and switches stay text (`Unquoted`).
A key may be repeated only with the same value. No message quotes a value, which may be a password.
It may import the rest of `files`.
"""

from rankscope.files.documents.parsing import parse_documents
from rankscope.files.documents.tree import Block, Budget, TreeLimits, Unquoted

__all__ = ["Block", "Budget", "TreeLimits", "Unquoted", "parse_documents"]
