"""The Chinese catalogue against the code, and its compiled form against the catalogue."""

import ast
import re
import runpy
import shutil
from pathlib import Path

import pytest

TOOL = runpy.run_path(str(Path(__file__).parents[1] / "packaging" / "translations.py"))
CATALOGUE = TOOL["CATALOGUE"]
RERUN = "run `python packaging/translations.py --list`"
HAN = re.compile("[一-鿿]")
# Chinese users say these in English too.
TERMS = "rank ranks pod pods kernel worker trace profiler db id cpu ms access secret key"
PRODUCTS = "pfs rapidfs tensorboard pytorch mindspore msprof msmonitor python json gz"
KEPT = set(f"{TERMS} {PRODUCTS}".split())


@pytest.fixture(scope="module")
def texts():
    return TOOL["collect"]()


@pytest.fixture(scope="module")
def chinese():
    """The finished translations."""
    found = {text: message.find("translation") for text, message in TOOL["read"]().items()}
    return {text: each.text for text, each in found.items() if each.text and "type" not in each.attrib}


def test_every_text_is_translated(texts, chinese):
    assert [text for text in texts if text not in chinese] == [], RERUN


def test_no_translation_outlives_its_text(texts):
    assert [text for text in TOOL["read"]() if text not in texts] == [], "drop these with --prune"


def test_english_is_not_passed_off_as_chinese(chinese):
    def words(text):
        return set(re.findall("[a-z]{2,}", re.sub("{.*?}", "", text).lower()))

    assert [each for each in chinese.values() if not HAN.search(each) and words(each) - KEPT] == []


def test_the_fields_in_braces_are_the_same(chinese):
    assert [text for text, each in chinese.items() if TOOL["fields"](text) != TOOL["fields"](each)] == []


@pytest.mark.parametrize("pattern", [r"&[a-z]", r"--[a-z][a-z-]+", r"\*\.[a-z]+|;;", r"\n"])
def test_mnemonics_flags_file_filters_and_lines_are_kept(chinese, pattern):
    def found(text):
        return sorted(re.findall(pattern, text.lower()))

    assert [text for text, each in chinese.items() if found(text) != found(each)] == []


def test_the_headings_of_one_table_stay_distinct(chinese):
    """Tables are dictionaries keyed by heading, so two headings with one translation would lose a column."""
    merged = []
    for file in TOOL["SOURCES"].rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            keys = node.keys if isinstance(node, ast.Dict) else ()
            calls = [key for key in keys if isinstance(key, ast.Call) and ast.unparse(key.func) == "tr"]
            headings = {call.args[0].value for call in calls if isinstance(call.args[0], ast.Constant)}
            if len({chinese.get(each, each) for each in headings}) < len(headings):
                merged.append(f"{file.name}:{node.lineno}")
    assert merged == []


def test_the_compiled_catalogue_is_up_to_date(tmp_path):
    fresh = TOOL["release"](Path(shutil.copy(CATALOGUE, tmp_path)))
    is_current = fresh.read_bytes() == CATALOGUE.with_suffix(".qm").read_bytes()
    assert is_current, RERUN


def test_pruning_drops_only_what_has_vanished(tmp_path):
    catalogue = Path(shutil.copy(CATALOGUE, tmp_path))
    TOOL["update"]({"Timeline": "code.py"}, catalogue)
    assert TOOL["read"](catalogue)["Baseline"].find("translation").get("type") == "vanished"
    TOOL["update"]({"Timeline": "code.py"}, catalogue, prune=True)
    assert [message.findtext("translation") for message in TOOL["read"](catalogue).values()] == ["时间线"]
