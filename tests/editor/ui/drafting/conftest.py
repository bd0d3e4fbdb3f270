import pytest

from editor.ui import drafting


@pytest.fixture
def desk(clerk):
    installed = drafting.install(clerk.window)
    installed.background.wait()
    yield installed.desk
    installed.background.wait()
