"""Where the resources are, in a checkout, a wheel or a bundle."""

from pathlib import Path


def resource(*parts: str) -> Path:
    packaged = Path(__file__).parent / "resources"
    root = packaged if packaged.is_dir() else Path(__file__).parents[2] / "resources"
    return root.joinpath(*parts)
