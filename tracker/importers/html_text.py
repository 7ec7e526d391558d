"""The text of a piece of HTML."""

import re
from html import unescape
from html.parser import HTMLParser

_BLOCKS = {
    *("p", "br", "hr", "div", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "thead", "tbody", "tfoot", "tr", "th", "td"),
    *("article", "section", "aside", "header", "footer", "main", "nav", "figure", "figcaption", "details", "summary"),
}
_INLINE = {"a", "b", "i", "u", "em", "strong", "span", "font", "img", "wbr", "input", "col", "meta", "link", "source"}
_UNSEEN = {"script", "style", "svg", "template"}


class _TextParser(HTMLParser):
    def __init__(self, closed: set[str]) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._closed = closed
        self._unseen = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS:
            self.handle_data(" ")
        elif tag in _UNSEEN and tag in self._closed:
            self._unseen = self._unseen or tag
        elif tag not in _INLINE and tag not in self._closed and not any(value for _, value in attrs):
            # Not an element, but a word in angle brackets, as in "Hatred of <species>".
            self.handle_data(self.get_starttag_text() or "")

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _BLOCKS:
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == self._unseen:
            self._unseen = ""
        elif tag in _BLOCKS:
            self.handle_data(" ")

    def handle_data(self, data: str) -> None:
        if not self._unseen:
            self.pieces.append(data)


def text_of(html: str) -> str:
    """Paragraphs, list items and cells are parted by spaces."""
    if "<" not in html:
        return unescape(html)
    parser = _TextParser(closed=set(re.findall(r"</([\w:-]+)", html.lower())))
    # The parser raises on a "<![" that it does not know, and skips any other "<!" as a comment.
    parser.feed(html.replace("<![", "<! ["))
    # What it still holds is a tag that never ends, as in "if a<b". That is text, which closing the parser may drop.
    return "".join(parser.pieces) + unescape(parser.rawdata)
