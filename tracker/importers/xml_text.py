"""XML as the same tables and lists that JSON gives."""

from typing import Any
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from rules.core import limits
from rules.core.refusal import Refusal
from tracker.importers.findings import TOO_DEEP, require_few


def _plain(element: Element, depth: int) -> Any:
    """Tags are in small letters. One that is repeated gives a list, and an empty one is left out."""
    if not len(element):
        return (element.text or "").strip()
    if depth > limits.NESTING:
        raise Refusal(TOO_DEEP)
    require_few(len(element))
    found: dict[str, list[Any]] = {}
    for child in element:
        if value := _plain(child, depth + 1):
            found.setdefault(child.tag.rpartition("}")[2].lower(), []).append(value)
    return {tag: values if len(values) > 1 else values[0] for tag, values in found.items()}


def read_xml(text: str) -> tuple[str, Any]:
    """The root's tag, and what it holds."""
    try:
        root = fromstring(text.lstrip(), forbid_dtd=True)
    except ParseError as error:
        raise Refusal(f"it is not valid XML: {error}.") from None
    except DefusedXmlException:
        raise Refusal("it is XML with a DTD, as a web page has, and that is never read.") from None
    return root.tag.rpartition("}")[2].lower(), _plain(root, 1)
