import pytest
from support.serving import over_http, over_stdio, serving
from support.windows import ENTRY, blender_program


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("家 of a user")


@pytest.fixture(scope="module")
def headless(home):
    with over_stdio(home, "--output", home / "work") as session:
        yield session


@pytest.fixture(scope="module")
def windowed(home, display):
    command = [
        blender_program(),
        "--factory-startup",
        "--python-expr",
        "import faulthandler; faulthandler.enable()",
        "--python",
        ENTRY,
        "--",
    ]
    with (
        serving(home, "--output", home / "work", command=command, env={"DISPLAY": display}) as served,
        over_http(served.url) as session,
    ):
        yield session


@pytest.fixture(scope="module", params=["headless", "windowed"])
def anywhere(request):
    return request.getfixturevalue(request.param)
