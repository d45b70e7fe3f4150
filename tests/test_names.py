import ast
from collections import defaultdict
from pathlib import Path

import rankscope


def test_one_class_name_stands_for_one_thing():
    homes = defaultdict(list)
    for path in (package := Path(rankscope.__file__).parent).rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            if isinstance(node, ast.ClassDef):
                homes[node.name.lstrip("_")].append(path.relative_to(package).as_posix())
    assert len(homes) > 100
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}
