import numpy as np
import pytest

from rankscope import load_profile
from rankscope.diagnosis.matching.events import match
from rankscope.diagnosis.views.communication.bandwidth import bus_bandwidths
from rankscope.profiles.model import OpKind
from rankscope.profiles.stated_peaks import StatedPeaks, save_peaks
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import Fault, SimulatedJob
from tests.recordings.kept import folder_of


def bandwidths(profile):
    roles = [group.role for group in profile.groups]
    return bus_bandwidths(profile, match(profile), np.arange(len(profile.ops)), roles)


def test_waiting_is_left_out_and_only_groups_within_a_host_have_a_peak(tmp_path):
    job = SimulatedJob(tp=4, dp=2, pp=1, steps=2, ranks_per_host=4, faults=(Fault("compute", (1,), 0.5),))
    write_job(job, tmp_path)
    found = bandwidths(profile := load_profile(tmp_path))
    # The simulator moves each member's share at 20 GB/s, and a ring passes on n - 1 shares.
    for role, rate, peak in (("tp", 60e9, 3 * 28e9), ("dp", 20e9, np.nan)):
        rows = np.array(found.group_kind) == role
        assert set(found.kind[rows]) == {OpKind.ALL_GATHER, OpKind.REDUCE_SCATTER}
        assert found.bandwidth[rows] == pytest.approx(rate, rel=0.03)
        np.testing.assert_equal(found.peak[rows], peak)
    save_peaks(profile, StatedPeaks(link_bandwidth=25e9))
    assert set(bandwidths(profile).peak) == {25e9}


def test_a_real_gather_and_its_scatter_have_one_size():
    found = bandwidths(load_profile(folder_of("fsdp-healthy")))
    assert dict(zip(found.kind, found.size_bytes, strict=True)) == {
        OpKind.ALL_GATHER: 4096,
        OpKind.REDUCE_SCATTER: 4096,
    }


def test_the_text_export_gives_the_databases_sizes(shared_data):
    database, text = (bandwidths(load_profile(shared_data / f"ascend/ddp2-{each}-level1")) for each in ("db", "text"))
    assert sorted(text.size_bytes) == pytest.approx(sorted(database.size_bytes), rel=0.002)
    assert (database.size_bytes[0], database.peak[0]) == (151_011_328, 196e9)
    assert text.bandwidth[0] == pytest.approx(database.bandwidth[0], rel=0.03)
