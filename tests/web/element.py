"""An element of a page, parsed as a browser would parse it."""

from selectolax.lexbor import LexborHTMLParser, LexborNode


class Element:
    def __init__(self, node: LexborNode):
        self._node = node
        self.name = node.tag
        self._attributes = node.attributes

    @classmethod
    def parse(cls, html):
        return cls(LexborHTMLParser(html).root)

    def select(self, selector):
        """The elements inside this one that match, in the page's order and each once."""
        found = {node.mem_id: node for node in self._node.css(selector)}
        found.pop(self._node.mem_id, None)
        return [Element(node) for node in found.values()]

    def select_one(self, selector):
        return next(iter(self.select(selector)), None)

    @property
    def parent(self):
        return Element(self._node.parent)

    def closest(self, tag):
        node = self._node
        while node is not None and node.tag != tag:
            node = node.parent
        return None if node is None else Element(node)

    def has_attr(self, name):
        return name in self._attributes

    def __getitem__(self, name):
        return self._attributes[name] or ""

    def get(self, name, default=None):
        return self[name] if self.has_attr(name) else default

    @property
    def text(self):
        return self._node.text()

    @property
    def own_text(self):
        """Its text, without that of the elements inside it."""
        return self._node.text(deep=False)

    @property
    def words(self):
        """Its text, with one space between words and between elements."""
        return " ".join(self._node.text(separator=" ").split())

    def __repr__(self):
        return self._node.html
