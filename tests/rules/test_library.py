"""docs/library.md is the promise of what is public."""

import doctest
from pathlib import Path

import pytest

from tallybones.rules import monster, rbf, sof

PAGE = Path(__file__).parents[2] / "docs" / "library.md"


def test_the_example_runs():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted
    assert not results.failed


@pytest.mark.parametrize("game", [sof, monster, rbf])
def test_every_public_name_is_in_its_games_section(game):
    section = PAGE.read_text("utf-8").partition(f"## `{game.__name__}`")[2].partition("\n## ")[0]
    assert [name for name in game.__all__ if f"`{name}" not in section] == []
