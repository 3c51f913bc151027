"""Every relative link in the manual leads somewhere."""

import re

import pytest
from markdown_it import MarkdownIt

from tallybones.site.checkout import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def anchors(page):
    """As GitHub names a page's headings."""
    found = tokens(page)
    titles = (found[n + 1].content for n, each in enumerate(found) if each.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    inline = (child for each in tokens(page) for child in each.children or ())
    links = filter(None, (each.attrGet("href") or each.attrGet("src") for each in inline))
    assert [e for e in links if not re.match(r"\w+:", e) and not resolves(page, e)] == []


def test_a_missing_page_or_heading_is_noticed():
    links = "docs/saves.md#limits", "docs/saves.md#no-such-heading", "docs/no-such-page.md"
    assert [resolves(PAGES[0], each) for each in links] == [True, False, False]
