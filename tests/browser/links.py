"""The links of a built site."""

from html.parser import HTMLParser
from urllib.parse import urldefrag, urljoin


class Page(HTMLParser):
    """A built page's anchors, where it links to, and what it loads."""

    def __init__(self, file):
        super().__init__()
        self.anchors, self.links, self.loads = {""}, [], []
        self.feed(file.read_text("utf-8"))

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.anchors.add(attributes.get("id"))
        if address := attributes.get("href") or attributes.get("src"):
            (self.links if tag == "a" else self.loads).append(address)


def check_links(site):
    pages = {f"{file.parent.as_uri()}/": Page(file) for file in site.rglob("index.html")}
    files = {file.as_uri() for file in site.rglob("*")}
    for address, page in pages.items():
        for load in page.loads:
            assert urljoin(address, load) in files | pages.keys(), (address, load)
        for link in (link for link in page.links if not link.startswith("https://")):
            target, anchor = urldefrag(urljoin(address, link))
            found = anchor in pages[target].anchors if target in pages else target in files
            assert found, (address, link)
