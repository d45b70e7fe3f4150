"""Print each requirement of pyproject.toml pinned to its declared lower bound, for `pip install -r`."""

import re
import tomllib
from pathlib import Path

EXTRAS = ("dask",)  # torch's bound is the version that the tests pin

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
requirements = project["dependencies"] + [each for name in EXTRAS for each in project["optional-dependencies"][name]]
for requirement in requirements:
    if not re.search(">=|==", requirement):
        raise SystemExit(f"{requirement} declares no lower bound")
    print(requirement.replace(">=", "=="))
