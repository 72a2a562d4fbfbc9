"""Stub runs on the real engine. Docker, Apptainer and Slurm are stand-ins that log a call and run its job."""

import re
from functools import partial

import pytest
from containers.images import ROOT, image
from nextflow.generate import PARAMETERS

pytestmark = pytest.mark.engine

CONTAINER_ENGINE = """
echo "$*" >> {folder}/calls
while [ $# -gt 0 ] && [ "${{1##*/}}" != bash ]; do
    if [ "$1" = -w ]; then cd "$2"; fi
    shift
done
exec "$@"
"""
STAND_INS = {
    "docker": CONTAINER_ENGINE,
    "apptainer": CONTAINER_ENGINE,
    "sbatch": 'bash "$1" > /dev/null 2>&1; echo "Submitted batch job $$"',
    "squeue": "",
}
ON_GPU = {"TRAIN_GNNMF", "FIND_MOTIFS", "SCORE"}


@pytest.fixture
def stub_run(nextflow, data, tmp_path):
    (tmp_path / "bin").mkdir()
    for name, script in STAND_INS.items():
        (tmp_path / "bin" / name).write_text("#!/bin/bash\n" + script.format(folder=tmp_path))
        (tmp_path / "bin" / name).chmod(0o755)
    (tmp_path / "sheet.csv").write_text(f"sample,sequences\none,{data / 'sequences.fa.gz'}\n")
    return partial(nextflow, tmp_path, "run", ROOT, "-stub-run", "--input", "sheet.csv")


def test_lint_is_clean(nextflow, tmp_path):
    files = len([*ROOT.glob("nextflow/**/*.nf"), *ROOT.glob("nextflow/**/*.config")]) + 1
    run = nextflow(tmp_path, "lint", ROOT / "nextflow", ROOT / "nextflow.config")
    assert f"{files} files had no errors" in run.output


def test_help_has_every_parameter_and_writes_no_results(nextflow, tmp_path):
    run = nextflow(tmp_path, "run", ROOT, "--help")
    for group in PARAMETERS.values():
        for name, parameter in group.items():
            assert re.search(rf"--{name} +{re.escape(parameter['description'])}", run.output)
    assert not run.results.exists()


def test_every_bad_parameter_is_named_at_once(nextflow, tmp_path):
    options = ["--output", "out", "--model", "cnn", "--seed", "-1", "--genome", "hg38.fa", "--database"]
    run = nextflow(tmp_path, "run", ROOT, *options, code=1)
    for fault in (
        "--output is not a parameter",
        "--input is required",
        "--model is 'cnn', but must be one of gnnmf, maresnet, both",
        "--seed is '-1', but must be a whole number from 0",
        f"--genome is {tmp_path}/hg38.fa, which does not exist",
        "--database needs a value",
    ):
        assert fault in run.output


def test_the_test_profile_runs_as_stubs(nextflow, tmp_path):
    run = nextflow(tmp_path, "run", ROOT / "nextflow", "-profile", "test", "-stub-run", strict=True)
    for sample in ("ctcf", "nfya"):
        for name in ("motifs.meme", "maresnet/motifs.meme", "maresnet.predictions.tsv", "report.html"):
            assert (run.results / sample / name).read_text() == ""


def test_docker_gets_each_commands_image_and_a_gpu_for_the_models(stub_run, tmp_path):
    run = stub_run("-profile", "docker,gpu", "--registry", "registry.example.org/lab")
    calls = (tmp_path / "calls").read_text().splitlines()
    assert {task["process"] for task in run.tasks} > ON_GPU
    for task in run.tasks:
        name = image(task["process"].lower().replace("_", "-"), registry="registry.example.org/lab")
        (call,) = (call for call in calls if f" {name} " in call)
        assert re.search(r"--user \d+:\d+", call)
        assert ("--gpus all" in call) == (task["process"] in ON_GPU)


def test_a_request_past_this_machines_size_is_cut_to_it(stub_run, tmp_path):
    (tmp_path / "site.config").write_text("process { withName: BUILD_GRAPH { cpus = 9999; memory = 99.TB } }")
    assert {task["status"] for task in stub_run("-c", "site.config", strict=True).tasks} == {"COMPLETED"}


def test_a_task_that_keeps_failing_lets_the_running_ones_end(stub_run, tmp_path):
    tries = tmp_path / "tries"
    tries.touch()
    (tmp_path / "site.config").write_text(
        "process {\n"
        "    resourceLimits = [cpus: 1, memory: 1.GB]\n"
        f"    withName: FIND_MOTIFS {{ beforeScript = 'echo >> {tries}; exit 1' }}\n"
        "    withName: SCORE { beforeScript =\n"
        f"        'for _ in $(seq 60); do [ $(wc -l < {tries}) = 3 ] || sleep 1; done; sleep 3'\n"
        "    }\n"
        "}\n"
        "executor.cpus = 2"
    )
    outcomes = [(task["process"], task["status"]) for task in stub_run("-c", "site.config", code=1).tasks]
    assert outcomes.count(("FIND_MOTIFS", "FAILED")) == 3
    assert ("SCORE", "COMPLETED") in outcomes


def test_slurm_with_one_apptainer_image_retries_a_killed_job_with_more_memory(stub_run, tmp_path):
    sif = tmp_path / "motifprint.sif"
    sif.touch()
    (tmp_path / "site.config").write_text(
        f"params.image = '{sif}'\n"
        "executor.pollInterval = '100 ms'\n"
        "process { withName: TRAIN_GNNMF { beforeScript = { task.attempt == 1 ? 'exit 137' : '' } } }"
    )
    run = stub_run("-profile", "slurm,apptainer,gpu", "-c", "site.config")
    attempts = [(task["exit"], task["memory"]) for task in run.tasks if task["process"] == "TRAIN_GNNMF"]
    assert attempts == [("137", "6 GB"), ("0", "12 GB")]
    for process in {task["process"] for task in run.tasks}:
        job = run.file_of(process, ".command.run").read_text()
        assert re.search(rf"apptainer exec .* {sif} ", job)
        assert ("#SBATCH --gres=gpu:1" in job) == (" --nv " in job) == (process in ON_GPU)
    assert "#SBATCH -c 4" in run.file_of("TRAIN_GNNMF", ".command.run").read_text()
