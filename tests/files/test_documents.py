"""Jobs and plans have one reader, so every case here is put to both."""

import json

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from rankscope.errors import InputError
from rankscope.files.documents import TreeLimits, parse_documents
from rankscope.jobs.formats import documents
from rankscope.scheduling.plans.document import read_document

LIMITS = TreeLimits(1, 8, 1000)


def read_job(path):
    return documents.parse(documents.read_text(path), str(path))[0]


@pytest.fixture(params=[read_job, read_document])
def read(request, tmp_path):
    def read(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return request.param(tmp_path / name)

    return read


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", '{"name": "量化",\r\n"n": 1.10, "on": true, "none": null}'),
        ("a.yaml", "name: 量化\r\nn: 1.10\r\non: true\r\nnone:\r\n"),
        ("b.yaml", "```yaml\n{name: 量化, n: 1.10, on: true, none: ~, n: 1.10}\n```\n"),
        ("b.json", '{"name": "量化", "n": 1.10, "on": true, "none": null, "on": true}'),
    ],
)
def test_the_same_tree_however_it_was_saved(read, name, text, encoding):
    assert read(name, text, encoding) == {"name": "量化", "n": "1.10", "on": "true", "none": None}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.yaml", "a: 1\nb:\n  k: secret\n  k: other", "line 4: “k” is given twice"),
        ("a.json", '{"x": {"k": 1,\n"k": 1}, "k": "}",\n"y": {"k": 2},\n"k": "}",\n"k":\n"secret"}', "line 5: “k”"),
        ("a.yaml", "a: 1\ncommand: !secret -f a", "line 2: command: .*in quotes"),
        ("a.yaml", "a: 1\nb: *secret", "line 2: .*in quotes"),
        ("a.yaml", "env:\n\u00a0 a: secret", "line 2: .*no-break"),
        ("a.json", '{"a": "secret",\n}', "line 2: .*comma"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_place_and_no_value(read, name, text, message):
    with pytest.raises(InputError, match=message) as caught:
        read(name, text)
    assert "secret" not in str(caught.value)


def test_own_keys_win_over_merged_ones_and_earlier_bases_over_later(read):
    tree = read("a.yaml", "a: &a {x: 1, y: 1}\nb: &b {y: 2, z: 2}\nc: {x: 3, <<: [*a, *b]}\nd: !!python/tuple [1]")
    assert (tree["c"], tree["d"]) == ({"x": "3", "y": "1", "z": "2"}, ["1"])


def test_the_word_null_in_capitals_stays_text_in_a_plan(tmp_path):
    (path := tmp_path / "a.yaml").write_text("a: NULL")
    assert (read_document(path), read_job(path)) == ({"a": "NULL"}, {"a": None})


def test_aliases_count_towards_depth_and_size():
    chain = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 8))
    assert parse_documents(chain, "a", LIMITS)
    with pytest.raises(InputError, match=r"line 9: .*levels deep"):
        parse_documents(chain + "b: [*a7]", "a", LIMITS)
    with pytest.raises(InputError, match="too large"):
        parse_documents(f"a: &a [{'x,' * 100}]\nb: [{'*a,' * 10}]", "a", LIMITS)


WORDS = st.text(st.characters(exclude_categories=["Cs"]), max_size=6)
TREES = st.recursive(
    st.none() | WORDS, lambda inner: st.lists(inner) | st.dictionaries(WORDS.filter("<<".__ne__), inner), max_leaves=6
)


@given(TREES, st.sampled_from([json.dumps, yaml.safe_dump]))
def test_what_the_libraries_write_reads_back(tree, dump):
    assert parse_documents(dump({"a": tree}), "a", TreeLimits(1, 40, 1000)) == [{"a": tree}]
