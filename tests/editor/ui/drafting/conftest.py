import pytest

from editor.ui.drafting import feature


@pytest.fixture
def desk(clerk):
    installed = feature.install(clerk.window)
    clerk.finish()
    yield installed.commands
    clerk.finish()
