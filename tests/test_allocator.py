import platform
import subprocess
import sys

import pytest

PAGING_IN = """
import resource, threading
from rankscope.allocator import page_in_ahead, tune_for_one_analysis
tune_for_one_analysis()
import numpy as np
page_in_ahead({size})
early = np.arange(10**6)
for thread in threading.enumerate()[1:]:
    thread.join()
assert (early == np.arange(10**6)).all()
before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
arrays = [np.ones(10**6) for _ in range(10)]
print(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before)
"""


def page_faults(size):
    return int(subprocess.check_output([sys.executable, "-c", PAGING_IN.format(size=size)]))


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is tuned")
def test_memory_that_was_paged_in_ahead_keeps_its_content_and_spares_later_faults():
    if tuple(map(int, platform.release().split(".")[:2])) < (5, 14):
        pytest.skip("needs Linux 5.14")
    assert page_faults(120 * 10**6) < page_faults(0) / 4
