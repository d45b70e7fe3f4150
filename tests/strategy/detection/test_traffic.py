from unittest.mock import patch

import pytest

from rankscope.diagnosis.analysis import analyze
from rankscope.diagnosis.views.communication.study import Side, study_communication
from rankscope.diagnosis.views.communication.waiting import Scope
from rankscope.diagnosis.views.layout.study import StudyRequest, study
from rankscope.simulation.job import SimulatedJob
from rankscope.strategy.detection import traffic
from tests.diagnosis import second_model


@pytest.mark.parametrize("metadata", [True, False])
def test_the_analysis_and_the_pages_share_one_survey(metadata):
    profile = second_model.profile_of(SimulatedJob(tp=2, dp=2, pp=2, layers=2, metadata=metadata))
    with patch.object(traffic, "_survey", wraps=traffic._survey) as surveys:
        analysis = analyze(profile)
        strategy = analysis.strategy.strategy
        study(StudyRequest(strategy, profile))
        study_communication(Side(profile, analysis.matching, strategy, Scope()))
    assert surveys.call_count == 1
