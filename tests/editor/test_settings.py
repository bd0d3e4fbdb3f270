import json

import pytest

from editor.home.settings import Settings, SettingsFile
from ml.completion.settings import CompletionSettings


def test_an_empty_home_gives_the_completers_own_defaults(home):
    assert SettingsFile(home / "absent").load().completion() == CompletionSettings()


def test_a_version_1_file_opens(home):
    (home / "settings.json").write_text(
        '{"version": 1, "theme": "dark", "eagerness": 1, "recent_files": ["/a.docx"]}'
    )
    assert SettingsFile(home).load() == Settings(theme="dark", eagerness=1, recent_files=("/a.docx",))


def test_keys_of_a_later_release_and_of_another_window_are_kept(home):
    (home / "settings.json").write_text('{"version": 7, "future": [1]}')
    first, second = SettingsFile(home), SettingsFile(home)
    first.store(zoom=120)
    second.store(language="en")
    assert json.loads((home / "settings.json").read_text()) == {
        "version": 7,
        "future": [1],
        "zoom": 120,
        "language": "en",
    }


@pytest.mark.parametrize(
    "stored",
    [
        "",
        "[1]",
        "\x00\xff",
        '{"zoom": 0}',
        '{"zoom": true}',
        '{"theme": "pink"}',
        '{"eagerness": NaN}',
        '{"recent_files": [1]}',
    ],
)
def test_nonsense_gives_the_defaults(home, stored):
    (home / "settings.json").write_bytes(stored.encode("latin-1"))
    assert SettingsFile(home).load() == Settings()
