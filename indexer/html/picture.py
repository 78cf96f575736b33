"""Chooses the picture that stands for an article in lists."""

import re

# In pixels. Icons and the flags beside names are smaller, and banners and signatures thinner.
_LEAST_LONG_SIDE = 100
_LEAST_SHORT_SIDE = 60
_MOST_ELONGATED = 3

_IMAGE = re.compile(r'<img src="([^"]+)"([^>]*)>')
_SIDE = re.compile(r' (?:width|height)="([0-9]{1,6})(?:px)?"')


def lead_picture(safe_html: str) -> str | None:
    """The path of the first illustration. One of unknown size counts only as a figure."""
    for image in _IMAGE.finditer(safe_html):
        path, attributes = image.groups()
        figure = safe_html.endswith("<figure>", 0, image.start())
        sides = [int(side) for side in _SIDE.findall(attributes)]
        if ' class="formula"' not in attributes and (_is_large(sides) if sides else figure):
            return path
    return None


def _is_large(sides: list[int]) -> bool:
    short, long = min(sides), max(sides)
    return short >= _LEAST_SHORT_SIDE and _LEAST_LONG_SIDE <= long <= _MOST_ELONGATED * short
