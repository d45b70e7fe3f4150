"""Collects every tr() and mark() literal into the Qt catalogues, keeping their translations, and compiles them."""

import argparse
import ast
import shutil
import subprocess
import sysconfig
import xml.etree.ElementTree as ET
from pathlib import Path
from string import Formatter

from rankscope.files.saving import save_text
from rankscope.i18n import CONTEXT

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ROOT / "app" / "rankscope"
CATALOGUE = ROOT / "resources" / "translations" / "rankscope_zh_CN.ts"


def collect(sources: Path = SOURCES) -> dict[str, str]:
    """Each text, and the first file that uses it. Qt's own lupdate knows neither `mark` nor a `tr` outside a class."""
    texts: dict[str, str] = {}
    for file in sorted(sources.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(file.read_bytes(), file)) if _is_translating(node)]
        for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            for text in _literals(call.args[0], file):
                texts.setdefault(text, file.relative_to(sources).as_posix())
    return texts


def read(catalogue: Path = CATALOGUE) -> dict[str, ET.Element]:
    """Each text's `message` element."""
    messages = ET.parse(catalogue).iter("message") if catalogue.exists() else ()
    return {message.findtext("source", ""): message for message in messages}


def update(texts: dict[str, str], catalogue: Path = CATALOGUE, *, prune: bool = False) -> list[str]:
    """Gives the texts that are not finished. A translation whose text has gone is marked as vanished, or pruned."""
    known, unfinished = read(catalogue), []
    root = ET.Element("TS", version="2.1", language=catalogue.stem.partition("_")[2], sourcelanguage="en")
    context = ET.SubElement(root, "context")
    ET.SubElement(context, "name").text = CONTEXT
    for text in texts | known:
        before = known.get(text, ET.Element("message"))
        translated = before.findtext("translation", "")
        if text not in texts and (prune or not translated):
            continue
        message = ET.SubElement(context, "message")
        ET.SubElement(message, "source").text = text
        if text in texts:
            ET.SubElement(message, "extracomment").text = texts[text]
        message.extend(before.findall("translatorcomment"))
        translation = ET.SubElement(message, "translation")
        translation.text = translated
        if text not in texts:
            translation.set("type", "vanished")
        elif not translated or before.find("translation[@type='unfinished']") is not None:
            translation.set("type", "unfinished")
            unfinished.append(text)
        if text in texts and translated and fields(translated) != fields(text):
            raise SystemExit(f"The fields in braces differ between {text!r} and its translation {translated!r}")
    ET.indent(root)
    save_text(catalogue, f'<?xml version="1.0" encoding="utf-8"?>\n<!DOCTYPE TS>\n{ET.tostring(root, "unicode")}\n')
    return unfinished


def release(catalogue: Path = CATALOGUE) -> Path:
    compiled = catalogue.with_suffix(".qm")
    program = shutil.which("pyside6-lrelease", path=sysconfig.get_path("scripts")) or "pyside6-lrelease"
    subprocess.run([program, "-silent", catalogue, "-qm", compiled], check=True)
    return compiled


def _is_translating(node: ast.AST) -> bool:
    called = node.func if isinstance(node, ast.Call) and node.args else None
    return isinstance(called, ast.Name) and called.id in ("tr", "mark")


def _literals(node: ast.expr, file: Path) -> list[str]:
    """A name or a look-up gives none: its texts are marked where they are written."""
    match node:
        case ast.Constant(value=str(text)) if text:
            return [text]
        case ast.IfExp(body=one, orelse=other):
            return _literals(one, file) + _literals(other, file)
        case ast.JoinedStr() | ast.BinOp() | ast.Call(func=ast.Attribute(attr="format")):
            raise SystemExit(f"{file}:{node.lineno}: text that is put together before tr() cannot be translated")
    return []


def fields(text: str) -> set[tuple[str, str | None, str | None]] | None:
    try:
        return {(name, form, conversion) for _, name, form, conversion in Formatter().parse(text) if name is not None}
    except ValueError:
        return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--list", action="store_true", help="print the texts that still need translating")
    parser.add_argument("--prune", action="store_true", help="drop the translations whose text has gone")
    options = parser.parse_args()
    texts = collect()
    unfinished = update(texts, prune=options.prune)
    if options.list:
        print(*map(repr, unfinished), sep="\n")
    print(f"{release().relative_to(ROOT)}: {len(texts) - len(unfinished):,} of {len(texts):,} texts translated")


if __name__ == "__main__":
    main()
