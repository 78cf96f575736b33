"""Tiny ZIM archives for tests."""

import mimetypes

from libzim.writer import Creator, Hint, Item, StringProvider


class _Entry(Item):
    def __init__(self, path, content, title):
        super().__init__()
        self._path, self._content, self._title = path, content, title

    def get_path(self):
        return self._path

    def get_title(self):
        return self._title or self._path.replace("_", " ")

    def get_mimetype(self):
        return mimetypes.guess_type(self._path)[0] or "text/html"

    def get_contentprovider(self):
        return StringProvider(self._content)

    def get_hints(self):
        return {Hint.FRONT_ARTICLE: self.get_mimetype() == "text/html"}


def write_zim(path, entries, redirects=(), titles=(), **metadata):
    """An archive of `{path: content}`, whose first entry is its main page."""
    with Creator(path).config_nbworkers(1) as creator:
        creator.set_mainpath(next(iter(entries)))
        for name, value in metadata.items():
            creator.add_metadata(name, value)
        for name, content in entries.items():
            creator.add_item(_Entry(name, content, dict(titles).get(name)))
        for name, target in redirects:
            creator.add_redirection(name, name, target, {Hint.FRONT_ARTICLE: True})
    return path
