import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rankscope.errors import InputError
from rankscope.jobs.checks.validation import validate
from rankscope.jobs.drafts import Draft, DraftStore
from rankscope.jobs.formats import exporting
from rankscope.jobs.formats.importing import import_file
from rankscope.jobs.service.submitting import Ticket
from rankscope.jobs.spec import secrets
from rankscope.jobs.spec.model import Env, Job, Role, Target, texts, with_value
from tests.jobs.samples import FULL, PASSWORD, TOKEN, files_text, job


def errors(job):
    return {job.wire_name(problem.place) for problem in validate(job) if problem.level == "error"}


@pytest.mark.parametrize("suffix", [".json", ".yaml"])
def test_a_saved_job_comes_back_without_its_secrets_and_asks_for_them(tmp_path, suffix):
    original = job(FULL, command=f"WANDB_API_KEY={TOKEN}x run").sent_to(Target("aihc-1", "aihcq-1", managed=True))
    exporting.save_job(original, tmp_path / f"job{suffix}")
    (back,) = import_file(tmp_path / f"job{suffix}")
    assert PASSWORD not in files_text(tmp_path)
    assert TOKEN not in files_text(tmp_path)
    assert (back.native, back.notes) == (True, ())
    assert back.job == secrets.without_masked_passwords(secrets.masked(original))
    assert errors(back.job) == {"command", "jobSpec.imageConfig.password", "jobSpec.envs[1].value"}


TEXT = st.text(st.characters(codec="utf-8"), max_size=30) | st.sampled_from(["null", "~", "1e3", "no", " a\n b \n\n"])


@pytest.mark.parametrize("suffix", [".json", ".yaml"])
@given(command=TEXT, value=TEXT)
def test_any_text_survives_saving(tmp_path_factory, suffix, command, value):
    path = tmp_path_factory.getbasetemp() / f"any{suffix}"
    original = Job(command=command, roles=(Role(envs=(Env(name="A", value=value),)),))
    exporting.save_job(original, path)
    assert import_file(path)[0].job == original


@pytest.mark.parametrize(
    "text",
    [
        "export HF_TOKEN=s3cr3tvalue",
        "A=1 DB_PASSWORD='s3cr3tvalue and more' run",
        "login --api-key s3cr3tvalue",
        "run --hf_token=s3cr3tvalue",
        "docker login images.test -u robot -p s3cr3tvalue",
        "wandb login s3cr3tvalue && train",
        'curl -H "Authorization: Bearer s3cr3tvalue" https://host.test',
        "git clone https://s3cr3tvalues3cr3tvalue@git.test/repo",
        "fetch hf_s3cr3tvalues3cr3tvalue",
        "git clone https://me:s3cr3tvalue@git.test/repo",
        '{"env_vars": {"AWS_SECRET_ACCESS_KEY": "s3cr3tvalue"}}',
    ],
)
def test_secrets_in_a_script_are_hidden(text):
    hidden = secrets.scrub(text)
    assert "s3cr3t" not in hidden
    assert secrets.scrub(hidden) == hidden
    assert errors(job(command=hidden)) == {"command"}


@pytest.mark.parametrize(
    "text",
    [
        "run --tokenizer-type Null --eos-token=</s> --max-token 4096 --use_auth_token True",
        'HF_TOKEN=$TOKEN; API_KEY="$(cat key)"; run --token ${HF_TOKEN} --append-eod-token \\\n --x',
        "docker login images.test -p $PASS; mkdir -p out; wandb login --relogin; python hf_to_megatron_converter.py",
        "TOKENIZERS_PARALLELISM=false TASK=mask TOKEN_FILE=/a PWD=/mnt curl https://host.test:8080/a@b",
    ],
)
def test_what_only_looks_like_a_secret_is_kept(text):
    assert secrets.scrub(text) == text


def test_a_known_secret_is_hidden_wherever_it_is_repeated():
    secrets.remember("account-secret-key")
    repeated = job(FULL, {"envs": [{"name": "X", "value": "account-secret-key"}]}, command=f"login -p {PASSWORD}")
    for text in (exporting.body_text(repeated), exporting.sdk_script(repeated), exporting.difference(job(), repeated)):
        assert PASSWORD not in text
        assert "account-secret-key" not in text
    assert PASSWORD not in repr(job(FULL))


def test_a_key_or_password_pasted_into_any_field_is_hidden_and_asked_for_again(tmp_path):
    secrets.remember("account-secret-key")
    for place, _ in texts(job(FULL)):
        for secret in ("account-secret-key", PASSWORD):
            mistaken = with_value(job(FULL), place, secret)
            exporting.save_job(mistaken, tmp_path / "job.json")
            assert secret not in files_text(tmp_path) + exporting.sdk_script(mistaken), place
        reopened = secrets.without_masked_passwords(secrets.masked(mistaken))
        assert place in {problem.place for problem in validate(reopened) if problem.level == "error"}


def test_a_banner_is_not_a_missing_secret():
    assert validate(job(command='echo "****************"; run')) == []


def test_the_difference_is_by_the_line_of_a_command():
    changes = exporting.difference(job(command="a\nb\nc\n"), job(command="a\nB\nc\n")).splitlines()
    assert [line for line in changes if line[0] in "+-"] == ["-  b", "+  B"]
    assert exporting.difference(job(), job()) == ""


def test_a_draft_keeps_an_unfinished_job_and_its_open_submissions(private_home):
    unfinished = job(FULL, name="", priority="urgent")
    tickets = (Ticket("abc", "train", unfinished.target, "https://aihc.test"),)
    store = DraftStore()
    assert store.load() is None
    store.save(Draft(job=unfinished, unsettled=tickets), 2)
    store.save(Draft(job=Job()), 1)  # overtaken
    back = DraftStore().load()
    assert (back.job, back.unsettled) == (secrets.without_masked_passwords(secrets.masked(unfinished)), tickets)
    assert PASSWORD not in files_text(private_home)
    assert TOKEN not in files_text(private_home)


@pytest.mark.parametrize("text", ['{"job": {"na', json.dumps({"version": 2, "job": {}})])
def test_an_unreadable_draft_is_set_aside(private_home, text):
    store = DraftStore()
    store.path.write_text(text)
    with pytest.raises(InputError, match="kept as"):
        store.load()
    assert store.load() is None
    assert files_text(private_home) == text
