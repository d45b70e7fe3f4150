import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.prediction.results import Grounds, Prediction
from rankscope.prediction.schedules import StepCosts, estimated_length, replay_schedule, stage_orders, step_length
from rankscope.prediction.timetable import timetable_of
from rankscope.strategy.training import PipelineOrder, TrainingLayout


def costs_of(layout, forward, backward, gradients=0.0, update=0.0):
    stages = layout.pp * layout.virtual_stages
    times = (np.broadcast_to(np.array(each, float), stages) for each in (forward, backward, 0))
    return StepCosts(*times, np.full(layout.pp, gradients), update)


@st.composite
def pipelines(draw):
    pp, schedule = draw(st.integers(2, 6)), draw(st.sampled_from(PipelineOrder))
    if schedule is PipelineOrder.INTERLEAVED:
        count, chunks = pp * draw(st.integers(1, 3)), draw(st.integers(2, 3))
    else:
        count, chunks = draw(st.integers(1, 12)), 1
    layout = TrainingLayout(pp=pp, microbatches=count, schedule=schedule, virtual_stages=chunks)
    times = st.lists(st.integers(1, 50), min_size=pp * chunks, max_size=pp * chunks)
    return layout, costs_of(layout, draw(times), draw(times), 3, 5)


def test_1f1b_alternates_once_the_pipeline_is_full():
    passes = stage_orders(TrainingLayout(pp=2, microbatches=3))
    words = [
        " ".join("FB"[back] + str(at) for at, back in zip(*row, strict=True))
        for row in zip(passes.microbatch.tolist(), passes.backward.tolist(), strict=True)
    ]
    assert words == ["F0 F1 B0 F2 B1 B2", "F0 B0 F1 B1 F2 B2"]


@given(pipelines())
def test_equal_stages_give_the_textbook_step(pipeline):
    layout, _ = pipeline
    pp, count, chunks = layout.pp, layout.microbatches, layout.virtual_stages
    turns = count * pp if layout.schedule is PipelineOrder.SERIAL else count + (pp - 1) / chunks
    assert step_length(layout, costs_of(layout, 10 / chunks, 20 / chunks)) == pytest.approx(30 * turns)


@given(pipelines())
def test_every_pass_runs_once_after_its_input_and_alone_on_its_stage(pipeline):
    layout, costs = pipeline
    passes, start, end = replay_schedule(layout, costs)
    assert (start[:, 1:] >= end[:, :-1]).all()
    for microbatch in range(layout.microbatches):
        own = passes.microbatch == microbatch
        order = np.argsort(start[own])
        there = list(range(layout.pp * layout.virtual_stages))
        assert passes.virtual_stage[own][order].tolist() == there + there[::-1]
        assert (start[own][order][1:] >= end[own][order][:-1]).all()


@given(pipelines())
def test_the_closed_form_is_never_above_the_replay(pipeline):
    assert estimated_length(*pipeline) <= step_length(*pipeline) + 1e-6


@given(pipelines())
def test_what_the_timetable_leaves_empty_is_the_bubble(pipeline):
    layout, costs = pipeline
    prediction = Prediction(layout, step_length(layout, costs), costs, Grounds(0, 0), None, None)
    busy = np.mean([(row.end - row.start).sum() for row in timetable_of(prediction).rows])
    assert 1 - busy / prediction.step_ns == pytest.approx(prediction.shares["bubble"])
    assert sum(prediction.shares.values()) == pytest.approx(1)
