import posixpath
import subprocess
import sys

import pytest

from rankscope.jobs.formats.importing import template
from rankscope.jobs.formats.profiling import profile_paths
from tests.jobs.samples import job
from tests.jobs.shell import arguments_of, flags_of


@pytest.mark.parametrize("name", ["megatron-profiling", "mindspeed-profiling"])
def test_a_profiling_template_captures_six_to_ten_steps_of_a_run_that_can_start(name, tmp_path):
    flags = flags_of(template(name), tmp_path)
    start, end, last = (int(flags[flag]) for flag in ("--profile-step-start", "--profile-step-end", "--train-iters"))
    assert 6 <= end - start <= 10
    assert end < last < int(flags["--eval-interval"])
    assert flags["--profile-ranks"] in ("-1", " ".join(map(str, range(16))))


def test_megatrons_trace_lands_in_a_folder_of_the_jobs_own(tmp_path):
    made = template("megatron-profiling")
    landing = posixpath.normpath(flags_of(made, tmp_path)["--tensorboard-dir"] + "/../torch_profile")
    assert landing == profile_paths(made)[0] == "/mnt/work/profiles/megatron-profiling/torch_profile"


def test_mindspeeds_adaptor_is_loaded_before_the_script_and_sees_its_flags(tmp_path):
    (tmp_path / "mindspeed").mkdir()
    (tmp_path / "torch.py").touch()
    (tmp_path / "mindspeed" / "megatron_adaptor.py").write_text("import sys; print('adaptor', sys.argv[1])")
    (tmp_path / "pretrain_gpt.py").write_text("import sys; print(__name__, *sys.argv[:2])")
    words = arguments_of(template("mindspeed-profiling"), tmp_path)
    command = [sys.executable, *words[words.index("--no-python") + 2 :]]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == ["adaptor --num-layers", "__main__ pretrain_gpt.py --num-layers"]


@pytest.mark.parametrize(
    ("command", "paths"),
    [
        ("python a.py # --profile --profile-save-path /x", []),
        ("python a.py --tensorboard-dir /tb --profile", []),
        ('P="${OUT}/p"\na --profile --profile-save-path="$P/${AIHC_JOB_NAME}"', ["/mnt/out/p/train"]),
        ("cd /mnt && cd code; a --profile --profile-level level1", ["/mnt/code/profile_dir"]),
        ("a --profile --profile-save-path \\\n /mnt/p/run-$(date +%F)", ["/mnt/p"]),
        ("export PROFILE_DIR=${WHERE:-/mnt/p}/$AIHC_JOB_NAME; python a.py", ["/mnt/p/train"]),
    ],
)
def test_where_a_command_writes_its_profile(command, paths):
    assert profile_paths(job(command=command)) == paths
