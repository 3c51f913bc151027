"""The analysis that decides which modules ship."""

import ast

import pytest

from tallybones.site.checkout import SiteError
from tallybones.site.packs import compile_packs
from tallybones.site.tools.imports import imports_of, reachable

SOURCE = """
import a.b
from . import sibling
if TYPE_CHECKING:
    import for_types
try:
    import fast
except ImportError:
    import slow
def later():
    import a.b, lazy
if __name__ == "__main__":
    import self_test
"""


def test_imports_are_found_with_whether_they_happen_on_load():
    on_load = dict.fromkeys(["a.b", "package", "package.sibling", "fast"], True)
    assert imports_of(ast.parse(SOURCE), "package") == on_load | {"slow": False, "lazy": False}


def test_late_imports_are_followed_unless_they_are_dead_ends():
    graph = {name: {} for name in ("a", "lazy", "pdb", "pickle", "unused")}
    graph["a.b"] = {"lazy": False, "pdb": False, "pickle": True, "built_in": True}
    assert reachable(["a.b"], graph) == {"a", "a.b", "lazy", "pickle"}


def test_an_import_that_the_browser_lacks_fails_the_build():
    with pytest.raises(SiteError, match="chart imports numpy, which the browser lacks"):
        compile_packs({"chart.py": b"def draw():\n    import numpy"})
