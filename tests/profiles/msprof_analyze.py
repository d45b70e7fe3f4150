"""Runs the installed msprof-analyze, the reference for the vote's tables and the writer of cluster summaries."""

import shutil
import subprocess
import sysconfig

import pytest


def run_msprof_analyze(mode, folder, output, *options):
    """`folder` must be a scratch copy: some modes write to their input. Returns `cluster_analysis_output`."""
    command = shutil.which("msprof-analyze", path=sysconfig.get_path("scripts"))
    if command is None:
        pytest.skip("msprof-analyze is not installed")
    output.mkdir(exist_ok=True)
    arguments = [command, "cluster", "-m", mode, "-d", folder, "-o", output, "--force", *options]
    subprocess.run(arguments, check=True, capture_output=True, cwd=output, timeout=280)
    return output / "cluster_analysis_output"
