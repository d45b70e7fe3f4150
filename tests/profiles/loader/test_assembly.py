"""Link ends are positions in a group; these check when they may be taken for ranks."""

import shutil

import pytest

from rankscope import load_profile
from rankscope.simulation.ascend_files import write_job
from rankscope.simulation.job import SimulatedJob


def links_of(profile):
    links = profile.links.take((profile.links.source >= 0) & (profile.links.target >= 0))
    keys = [profile.groups[at].key for at in links.group]
    return set(zip(keys, links.source.tolist(), links.target.tolist(), strict=True))


def whole_and_part(folder, job, kept):
    write_job(job, folder)
    whole = load_profile(folder)
    for rank, info in whole.rank_info.items():
        if rank not in kept:
            shutil.rmtree(next(each for each in folder.iterdir() if info.path.is_relative_to(each.resolve())))
    return whole, load_profile(folder)


@pytest.mark.parametrize("kept", [(0,), (1,), (0, 1), (0, 2), (2,)])
@pytest.mark.parametrize("sizes", [(2, 2, 2), (2, 4, 1), (1, 4, 2)])
def test_a_few_ranks_of_a_larger_job_invent_no_link_and_no_member(tmp_path, sizes, kept):
    tp, dp, pp = sizes
    whole, part = whole_and_part(
        tmp_path, SimulatedJob(tp=tp, dp=dp, pp=pp, steps=1, microbatches=2, metadata=False), kept
    )
    assert links_of(part) <= links_of(whole)
    members = {group.key: group.members for group in whole.groups}
    assert all(group.members == members[group.key] for group in part.groups if group.recorded)


def test_neighbours_in_a_ring_of_everyone_keep_their_links(tmp_path):
    whole, part = whole_and_part(tmp_path, SimulatedJob(tp=1, dp=6, pp=1, steps=1, metadata=False), (0, 1))
    assert links_of(part) and links_of(part) <= links_of(whole)
    assert (part.links.source >= 0).all() and (part.links.target >= 0).all()
