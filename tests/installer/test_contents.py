"""What goes into an installer."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from installer.licences import python_packages
from installer.run import CHECKOUT, TORCH_VERSION, torch_choices
from installer.target import FOLDER


def test_each_dependency_is_pinned_to_a_version_that_the_project_allows():
    lines = (FOLDER / "versions.txt").read_text(encoding="utf-8").splitlines()
    pinned = dict(line.split("==") for line in lines if not line.startswith("#")) | {"torch": TORCH_VERSION}
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for wanted in map(Requirement, project["dependencies"]):
        assert pinned[canonicalize_name(wanted.name)] in wanted.specifier


@pytest.mark.parametrize(
    ("windows", "cuda", "build"),
    [(False, False, "+cpu"), (False, True, ""), (True, False, ""), (True, True, "+cu130")],
)
def test_only_the_wanted_build_of_torch_will_do(windows, cuda, build):
    for requirement, *_ in torch_choices(windows, cuda):
        offered = [TORCH_VERSION + each for each in ("", "+cpu", "+cu130")]
        assert list(Requirement(requirement).specifier.filter(offered)) == [TORCH_VERSION + build]


def add_package(folder, name, *files):
    (about := folder / f"{name}-1.0.dist-info").mkdir()
    (about / "METADATA").write_text(f"Name: {name}\nVersion: 1.0\nClassifier: License :: OSI :: MIT License")
    (about / "RECORD").write_text("".join(f"{file},,\n" for file in files))
    for file in files:
        (folder / file).write_text(f"text of {file}")


def test_licences_are_taken_from_the_packages_and_supplemented(tmp_path):
    add_package(tmp_path, "Some_Library", "COPYING", "NOTICE.md", "license.py", "data.txt")
    add_package(tmp_path, "tokenizers", "data.txt")
    add_package(tmp_path, "only_names_others")
    library, tokenizers = sorted(python_packages(tmp_path))
    assert library == ("some-library", "1.0", "MIT License", ["text of COPYING", "text of NOTICE.md"])
    assert tokenizers.texts[0].startswith("Apache License")


def test_a_package_without_a_licence_stops_the_build(tmp_path):
    add_package(tmp_path, "stranger", "data.txt")
    with pytest.raises(SystemExit, match="stranger ships no licence text"):
        list(python_packages(tmp_path))
