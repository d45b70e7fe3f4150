"""The quick array helpers against NumPy's plain ones."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankscope.diagnosis.arrays import (
    column_medians,
    combine,
    known_medians,
    median,
    numbered,
    quantile_by,
    run_sums,
    search_from_guess,
    stable_order,
)

INTEGERS = st.lists(st.integers(0, 5) | st.integers(-(2**62), 2**62), min_size=1, max_size=30).map(np.array)
SEEDED = settings(derandomize=True, deadline=None)


@SEEDED
@given(INTEGERS)
def test_the_order_is_stable_whatever_the_keys(keys):
    for each in (keys, keys % 7, np.abs(keys), np.tile(np.sort(keys % 7).repeat(9), 3)):
        assert stable_order(each).tolist() == np.argsort(each, kind="stable").tolist()


@SEEDED
@given(INTEGERS)
def test_medians_of_odd_and_even_counts(numbers):
    values = (numbers % 1000).astype(float)
    matrix = np.c_[values, values[::-1] ** 2]
    assert median(values.copy()) == np.median(values)
    assert column_medians(matrix).tolist() == np.median(matrix, axis=0).tolist()


@SEEDED
@given(INTEGERS)
def test_combined_keys_sort_as_their_columns_do(numbers):
    columns = (numbers % 3).astype(np.int8), numbers // 4, numbers[::-1] % 5 - 2
    assert stable_order(combine(*columns)).tolist() == np.lexsort(columns[::-1]).tolist()


@SEEDED
@given(INTEGERS)
def test_distinct_keys_are_numbered_in_ascending_order(keys):
    for each in (keys, keys % 7, np.abs(keys), (keys % 7).astype(np.int8)):
        assert numbered(each).tolist() == np.unique(each, return_inverse=True)[1].tolist()


@SEEDED
@given(INTEGERS)
def test_sums_over_runs_are_those_of_bincount(numbers):
    for values in (numbers % 1000, numbers > 2):
        assert run_sums(numbers % 3, values, 5).tolist() == np.bincount(numbers % 3, values, 5).tolist()


@SEEDED
@given(INTEGERS, st.sampled_from([0, 0.25, 0.5, 1]))
def test_quantiles_by_number_whether_or_not_the_values_can_be_packed(values, share):
    numbers = np.arange(len(values)) % 3 * 2
    for each in (values, values % 1000 - 500, values / 3):
        groups = [each[numbers == number] for number in range(6)]
        expected = [float(np.quantile(own, share, method="lower")) if len(own) else np.nan for own in groups]
        np.testing.assert_array_equal(quantile_by(numbers, each, 6, share), expected)


@SEEDED
@given(INTEGERS, INTEGERS, st.sampled_from(["left", "right"]), st.randoms())
def test_a_search_gives_the_same_places_whatever_the_guess(values, keys, side, random):
    ordered, keys = np.sort(values[1:] % 9), keys % 11 - 1
    expected = ordered.searchsorted(keys, side)
    guess = expected + [random.choice([0, 0, -1, 1, -40, 40]) for _ in keys]
    assert search_from_guess(ordered, keys, guess, side).tolist() == expected.tolist()


@pytest.mark.filterwarnings("ignore:All-NaN")
@SEEDED
@given(st.lists(st.tuples(*[st.floats(-1e12, 1e12) | st.just(np.nan)] * 4), min_size=1, max_size=7), st.integers(0, 1))
def test_medians_leave_out_what_is_unknown(rows, axis):
    np.testing.assert_array_equal(known_medians(np.array(rows), axis), np.nanmedian(rows, axis))
