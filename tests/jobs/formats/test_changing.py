"""What a changed job would really be started with, as a shell expands it."""

import pytest

from rankscope.jobs.checks.validation import validate
from rankscope.jobs.formats.changing import with_layout, with_remedy
from rankscope.jobs.formats.importing import template
from rankscope.strategy.training import TrainingLayout
from tests.jobs.samples import job
from tests.jobs.shell import flags_of

BY_HAND = job(
    command="""TP=2; MBS=2
GPT_ARGS="
  --tensor-model-parallel-size ${TP} \\
  --pipeline-model-parallel-size 2 \\
  --sequence-parallel $MORE \\
  --micro-batch-size $MBS --global-batch-size $(($MBS * 16))"
torchrun --nnodes 2 --nproc_per_node 8 --node_rank $RANK pretrain_gpt.py $GPT_ARGS  # was --tensor-model-parallel-size 8
""",
    spec={"envs": [{"name": "MORE", "value": "--use-distributed-optimizer --num-workers 3"}]},
)
JOBS = [template("megatron-profiling"), template("mindspeed-profiling"), BY_HAND]


def differences(before, after, folder):
    old, new = flags_of(before, folder), flags_of(after, folder)
    return {flag: new.get(flag) for flag in old | new if old.get(flag) != new.get(flag)}


@pytest.mark.parametrize("before", JOBS)
@pytest.mark.parametrize(
    "layout",
    [
        TrainingLayout(tp=1, pp=4, dp=8, microbatches=4, layers=(5, 7, 7, 5)),
        TrainingLayout(tp=4, pp=1, dp=1, microbatches=8),
        TrainingLayout(tp=2, pp=4, dp=2, microbatches=16, layers=(5, 6, 7, 6)),
    ],
)
def test_a_new_layout_keeps_the_global_batch_and_fits_its_cards(before, layout, tmp_path):
    change = with_layout(before, layout)
    flags = flags_of(change.job, tmp_path)
    sizes = [
        int(flags[f"--{name}-size"]) for name in ("tensor-model-parallel", "pipeline-model-parallel", "global-batch")
    ]
    assert sizes == [layout.tp, layout.pp, 32]
    assert int(flags["--micro-batch-size"]) * layout.dp * layout.microbatches == 32
    assert int(flags["--nnodes"]) * int(flags["--nproc_per_node"]) == change.job.cards == layout.cards
    assert len(validate(change.job)) == len(validate(before))
    assert ("--num-workers" in flags) == (before is BY_HAND)


def test_a_batch_that_does_not_divide_is_said():
    assert "does not divide" in with_layout(BY_HAND, TrainingLayout(dp=16, microbatches=3)).left[-1]


def test_flags_in_a_script_that_the_command_calls_are_left_to_the_user():
    change = with_layout(job(command="bash train.sh"), TrainingLayout(tp=4, dp=8))
    assert (change.done, change.job.command, change.job.cards) == ("", "bash train.sh", 32)
    assert "--tensor-model-parallel-size 4" in change.left[0]


@pytest.mark.parametrize(
    ("before", "cause", "changed"),
    [
        (JOBS[0], "gc", {"--manual-gc": "", "--manual-gc-interval": "100"}),
        (JOBS[0], "dataloader", {"--num-workers": "4"}),
        (JOBS[0], "communication", {"--overlap-grad-reduce": ""}),
        (BY_HAND, "dataloader", {"--num-workers": "6"}),
        (BY_HAND, "communication", {"--overlap-grad-reduce": "", "--overlap-param-gather": ""}),
        (BY_HAND, "bubble", {"--micro-batch-size": "1"}),
    ],
)
def test_a_remedy_changes_its_flags_and_no_other(before, cause, changed, tmp_path):
    change = with_remedy(before, cause)
    assert (differences(before, change.job, tmp_path), bool(change.done)) == (changed, True)


@pytest.mark.parametrize("cause", ["gc", "dataloader", "communication", "bubble", "host", "compute", "workload"])
def test_no_remedy_is_claimed_where_none_was_made(cause):
    change = with_remedy(job(), cause)
    assert (change.job, change.done) == (job(), "")


def test_remedies_outside_the_command():
    same_nodes = job(faultTolerance=True, faultToleranceArgs="--enable-use-nodes-of-last-job=true --enable-replace")
    assert with_remedy(same_nodes, "compute").job.fault_tolerance_args == "--enable-replace"
    assert with_remedy(JOBS[1], "host").job.roles[0].envs[-1].name == "CPU_AFFINITY_CONF"
    assert with_remedy(job(spec={"enableRDMA": False}), "communication").job == job()
