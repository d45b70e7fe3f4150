import csv
import io

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.errors import InputError
from rankscope.files.delimited import SEPARATORS, read_table, spreadsheet_text

CLEAN = "Name,Start Time(us),Size\nMatMul,1736405443881410.321,1234.5\n卷积,1736405443881566,7\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def read(content, required=("Name", "Size")):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, required)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " | "),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";").replace(".", ",").replace("1234", "1.234"),
        CLEAN.replace("1234.5", '"1,234.5"'),
        CLEAN.replace("1234", "1\u202f234"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace(".321", ".321\t"),
        CLEAN.replace("Name,Start Time(us),Size", "NAME , start_time (us),size"),
        "sep=,\nKernels, by Name\n\n" + CLEAN + "# the end",
    ],
)
def test_a_table_as_people_save_it_reads_like_the_clean_one(read, content):
    table = read(content)
    assert table.text("Name").tolist() == ["MatMul", "卷积"]
    assert table.thousandths("Start Time(us)").tolist() == [1736405443881410321, 1736405443881566000]
    assert table.numbers("Size").tolist() == [1234.5, 7]


def test_beside_decimal_commas_a_point_groups_thousands(read):
    assert read("Name;Size\na;1.234\nb;12,5\n").numbers("Size").tolist() == [1234, 12.5]


def test_blank_numbers_are_nan_unless_they_are_needed(read):
    table = read("Name,Size\na,N/A\nb,\nc,2\n")
    assert np.isnan(table.numbers("Size")).tolist() == [True, True, False]
    with pytest.raises(InputError, match="line 2: Size “N/A” is not a number"):
        table.filled_numbers("Size")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no header with Name, Size"),
        ("Name,Weight\na,1\n", "no header with Name, Size"),
        ("Name,Size\na,1\nb\n", "line 3: 1 cells where the header has 2"),
        ("Name,Size\na,1,5\n", "line 2: 3 cells"),
        ("title\nName,Size\na,1\n\nb,big\n", "line 5: Size “big” is not a number"),
        ("Name;Size\na;1,234\n", "decimals or for thousands"),
        ("Name,Size\na,1.73641E+15\n", "has lost its digits"),
        ("Name,Size\na," + "9" * 30, "too large"),
        ("Name,Size\na,9999999999999999\n", "too large"),
        ("Name,Size\n卷积,1\n".encode("gbk"), "save it as UTF-8"),
        ("Name,Size\n" + "a" * 200_000, "field larger"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_what_cannot_be_read_for_sure_is_refused_with_its_cause(read, content, cause):
    with pytest.raises(InputError, match=cause):
        read(content).thousandths("Size")


_NAMES = st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]) | st.sampled_from(',;|"\n'), max_size=8)


@given(st.lists(st.tuples(_NAMES, st.integers(-(9 * 10**18), 9 * 10**18)), max_size=6), st.sampled_from(SEPARATORS))
def test_any_written_table_reads_back_exactly(read, rows, separator):
    text = io.StringIO()
    cells = [(name, f"{'-' * (value < 0)}{abs(value) // 1000}.{abs(value) % 1000:03d}") for name, value in rows]
    csv.writer(text, delimiter=separator).writerows([("Name", "Size"), *cells])
    table = read(text.getvalue())
    assert table.text("Name").tolist() == [name.strip() for name, _ in rows]
    assert table.thousandths("Size").tolist() == [value for _, value in rows]


def test_exported_text_never_runs_as_a_formula_and_numbers_stay_numbers():
    row = ["=1+1", " @SUM(A1)", "-x", "\t+y", "plain, quoted", -1.5, float("nan")]
    assert next(csv.reader(io.StringIO(spreadsheet_text([row])))) == [
        *("'=1+1", "' @SUM(A1)", "'-x", "'\t+y", "plain, quoted", "-1.5", "")
    ]
