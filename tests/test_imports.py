"""No file imports itself by way of others, not even inside a function or for type annotations."""

import graphlib

import grimp
import pytest


def circles(imports):
    """Each circle once. Cutting one import of it lets the next be found."""
    while True:
        try:
            graphlib.TopologicalSorter(imports).prepare()
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            imports[circle[0]].remove(circle[1])
            yield " -> ".join(circle)
        else:
            return


def test_a_circle_is_found():
    assert [
        len(each.split(" -> ")) for each in circles({"a": {"b"}, "b": {"c"}, "c": {"a"}, "d": {"a"}})
    ] == [4]


def test_no_file_is_in_a_circle_of_imports():
    graph = grimp.build_graph("editor", "ml", cache_dir=None)
    assert len(graph.modules) > 300
    imports = {module: graph.find_modules_directly_imported_by(module) for module in sorted(graph.modules)}
    if found := list(circles(imports)):
        pytest.fail("\n".join(found), pytrace=False)
