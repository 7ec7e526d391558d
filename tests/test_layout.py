"""What the code leans on, and how it is laid out."""

import inspect
import sys

import grimp
from textual.app import App


def test_no_module_imports_itself_by_any_way_round():
    graph = grimp.build_graph("rules", "tracker", cache_dir=None)
    imported = graph.find_modules_directly_imported_by
    assert [module for module in graph.modules if imported(module) & graph.find_downstream_modules(module)] == []


def test_the_private_parts_of_textual_that_launch_uses_are_as_it_expects():
    """Textual has no public way to replace its crash page, or to read the keyboard leniently."""
    assert list(inspect.signature(App._handle_exception).parameters) == ["self", "error"]
    assert "self._handle_exception(" in inspect.getsource(App)
    assert list(inspect.signature(App._close_messages_no_wait).parameters) == ["self"]
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        assert 'getincrementaldecoder("utf-8")()' in inspect.getsource(linux_driver)
