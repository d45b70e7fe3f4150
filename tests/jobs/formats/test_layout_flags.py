import shlex

import pytest

from rankscope.jobs.formats.from_strategy import job_for_layout
from rankscope.jobs.formats.layout_flags import flag_words, layout_flags
from rankscope.strategy import Algorithm
from rankscope.strategy.training import LayoutProposal, PipelineOrder, Recompute, TrainingLayout


def words(layout, mindspeed=False):
    return shlex.split(" ".join(flag_words(layout_flags(layout, mindspeed)[0])))


@pytest.mark.parametrize(
    ("layers", "mindspeed", "expected"),
    [
        ((3, 3, 3, 3), False, ""),
        ((3, 3, 2, 2), True, "--num-layer-list 3,3,2,2"),
        ((3, 4, 4, 1), False, "--decoder-first-pipeline-num-layers 3 --decoder-last-pipeline-num-layers 1"),
        ((3, 3, 2, 2), False, "--pipeline-model-parallel-layout Et*3|t*3|t*2|t*2,L"),
    ],
)
def test_each_framework_gets_its_own_flag_for_uneven_stages(layers, mindspeed, expected):
    assert " ".join(words(TrainingLayout(pp=4, layers=layers), mindspeed)[4:]) == expected


@pytest.mark.parametrize("algorithm", [Algorithm.MEGATRON, Algorithm.MINDSPEED])
def test_a_job_has_every_setting_of_the_layout_once(algorithm):
    layout = TrainingLayout(
        tp=2, pp=2, dp=4, microbatches=8, micro_batch_size=2, layers=(12, 12), schedule=PipelineOrder.INTERLEAVED,
        virtual_stages=3, recompute=Recompute.FULL, sequence_parallel=True, zero=1,
    )  # fmt: skip
    job, _ = job_for_layout(LayoutProposal(layout, algorithm, ""))
    for flag in (
        "--tensor-model-parallel-size 2 ",
        "--micro-batch-size 2 ",
        "--global-batch-size 64 ",
        "--num-layers-per-virtual-pipeline-stage 4 ",
        "--recompute-granularity full ",
        "--sequence-parallel ",
        "--use-distributed-optimizer ",
    ):
        assert job.command.count(flag) == job.command.count(flag.split()[0] + " ") == 1
    assert job.roles[0].replicas * job.roles[0].cards == 16


def test_settings_that_a_profile_does_not_show_are_left_alone():
    flags, advice = layout_flags(TrainingLayout(tp=2, dp=2, microbatches=8), mindspeed=False)
    assert not {"--micro-batch-size", "--recompute-granularity", "--sequence-parallel"} & set(flags)
    assert "1/16" in advice[0]
