"""The limits that decide what is reported. A share is of step time unless its comment says otherwise."""

# A suspect is priced from this share of the reporting threshold: a delay can cost the job more than its own length.
WORTH_A_LOOK = 0.4
# Times the reporting threshold. Some of the waiting for a member that was not captured is only that member's noise.
MISSING_RANK_MARGIN = 2
# Of the worst suspect's excess. Suspects above it are slow together, and one finding.
SAME_TIER = 1 / 3
# Of the steps. An excess that shows in fewer comes and goes.
PERSISTENT_SHARE = 0.8
# Times the reporting threshold, for a rank that only its arrivals give away: ranks that share cores wake in one order.
LATE_ARRIVAL_MARGIN = 1.5
# Times the reporting threshold, for what comes and goes among CPU ranks on one machine. Healthy runs reach 2.9.
SHARED_CORES_MARGIN = 3
# The probability, at most, that a healthy rank is the last so often.
MAX_CHANCE = 0.02
# Beyond this distance from the measured step time the replay has missed a dependency, and its costs are rough.
MAX_REPLAY_ERROR = 0.02
# Shorter gaps are too many, and too often end together by chance, to be taken for waits that nothing recorded.
UNRECORDED_WAIT_SHARE = 0.005

# Of the peers' own figure. Kernel time is steady between healthy ranks; idle time and copies differ widely.
MIN_COMPUTE_EXCESS = 0.01
MIN_SUMMARY_EXCESS = 0.03
MIN_IDLE_EXCESS = 0.25
# Of the other stages' figure: of a whole stage's kernel time, and of single calls on a stage that is one card.
MIN_STAGE_EXCESS = 0.02
MIN_CALL_SLOWDOWN = 0.08
# Of the usual core clock; sampling alone moves it by less.
MIN_FREQUENCY_DROP = 0.025

# Of the time of like transfers. A channel that is slow in fewer than half of the steps needs more.
MIN_LINK_SLOWDOWN = 0.25
MIN_PASSING_LINK_SLOWDOWN = 1.0
MIN_MAJORITY_LINK_SLOWDOWN = 0.75  # when most like channels are the slow ones
MIN_HOP_SLOWDOWN = 0.4

# Standard deviations, as shares of the mean, above what healthy cards show: of one call, and of a step's total.
MIN_KERNEL_SPREAD = 0.035
MIN_STEP_SPREAD = 0.03

# Of all kernel time. Below it, no single operator is where to start.
DOMINANT_OPERATOR_SHARE = 1 / 3
# The bubble that more microbatches aim for; beyond that each doubling buys little.
TARGET_BUBBLE_SHARE = 0.05

# A leak needs two rises to tell it from a buffer that is made once. Below a few kept scalars a step, it never matters.
MIN_LEAK_STEPS = 3
MIN_LEAK_BYTES = 64 * 2**10
# Of the usual rise. A leak keeps the same tensors every step; batches of varying size do not rise so evenly.
EVEN_RISE_TOLERANCE = 0.05
# Of the card's memory, allocated. The libraries' buffers and the pool's gaps take much of the rest.
NEARLY_FULL_SHARE = 0.9
# Of the peers' peak, and of the lightest stage's: early stages always hold more microbatches' activations.
MIN_MEMORY_EXCESS = 0.1
MIN_STAGE_MEMORY_EXCESS = 0.3
# Of the pool, unused at its fullest. A small pool rounds up by more than that, so it also takes this many bytes.
MIN_UNUSED_SHARE = 0.2
MIN_UNUSED_BYTES = 2**30
