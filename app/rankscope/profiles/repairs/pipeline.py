"""The repairs in the order in which they depend on each other."""

from rankscope.profiles.model import ClusterProfile
from rankscope.profiles.repairs.line_up import line_up
from rankscope.profiles.repairs.overlong import shorten_overlong
from rankscope.profiles.repairs.ragged_steps import without_ragged_steps
from rankscope.profiles.repairs.shared_time import cut_to_shared_time
from rankscope.profiles.repairs.unlisted_kernels import unlisted_families
from rankscope.profiles.repairs.untimed import mend_untimed
from rankscope.profiles.repairs.waiting_kernels import as_communication, drop_repeated, find_families
from rankscope.progress import Progress


def repair(profile: ClusterProfile, progress: Progress | None = None) -> ClusterProfile:
    """A profile that needs nothing comes back as it is. So does one that was read without its details."""
    if profile.partial:
        return profile
    progress = progress or Progress()
    profile = shorten_overlong(mend_untimed(profile))
    if listed := find_families(profile):
        profile = drop_repeated(profile, listed)
        listed = find_families(profile)
    progress.check()
    lined_up = line_up(profile)
    progress.check()
    if families := unlisted_families(lined_up) | listed:
        # The true collectives give the clocks, the clocks give these kernels' groups, and those may line up more ranks.
        lined_up = line_up(as_communication(lined_up, families))
        progress.check()
    return without_ragged_steps(lined_up.profile) if len(lined_up.profile.steps) > 1 else cut_to_shared_time(lined_up)
