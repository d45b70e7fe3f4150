from rankscope.assets import resource
from rankscope.progress import Progress
from rankscope.workspace.routing import route


def pages_of(files):
    routes = route(files, Progress())
    assert files
    assert not routes.unknown
    return {page for page, _ in routes.pages} | ({"profile"} if routes.profile else set())


def test_the_projects_own_examples():
    assert pages_of(list(resource("examples").iterdir())) == {"schedulers"}
    assert pages_of(list(resource("templates").iterdir())) == {"jobs"}


def test_real_files_go_to_their_pages(shared_data):
    def files(folder, *patterns):
        return [file for pattern in patterns for file in (shared_data / folder).rglob(pattern)]

    assert pages_of(files("aihc", "*.json")) == {"jobs"}
    assert pages_of(files("models", "*.json") + files("serving", "*.pbtxt", "*.csv", "*.jsonl")) == {"schedulers"}
    assert pages_of(files("ascend", "*.db", "kernel_details.csv", "communication.json")) == {"profile"}
    assert pages_of(files("pytorch/param_dlrm_8rank", "*.json*")) == {"profile"}


def test_anything_else_is_unknown(tmp_path):
    (tmp_path / "notes.json").write_text('{"hello": 1}')
    routes = route([tmp_path / "notes.json", tmp_path], Progress())
    assert (routes.unknown, routes.profile) == ([tmp_path / "notes.json"], [tmp_path])
