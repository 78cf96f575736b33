"""How a spelling sounds. Keys are stored, so changing a rule changes the library's format.

The rules never reach across a line, so the indexer can key a whole vocabulary in one call.
"""

import re
from collections.abc import Callable
from functools import partial
from operator import methodcaller
from typing import NamedTuple

import regex

from recommender.titles import fold

_NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}\p{N}]+")
_REPEATS = re.compile(r"([^\d\n])(?=\1)")


class _Rules(NamedTuple):
    # Patterns and replacements, in order, that give each sound one spelling.
    respellings: tuple[tuple[str, str], ...] = ()
    # Sounds that a key leaves out or counts as one.
    blurring: tuple[tuple[str, str], ...] = ()


_LANGUAGES = {
    "en": _Rules(
        (
            ("\n[kgp]n", "\nn"),
            ("\nwr", "\nr"),
            ("\nps", "\ns"),
            ("\nx", "\nz"),
            ("mb\n", "m\n"),
            ("ph", "f"),
            ("wh", "w"),
            ("gh(?![aeiou])", ""),
            ("ch(?=[rln])", "k"),
            ("sch", "sk"),
            ("t?ch|t(?=ure)", "ʃ"),
            ("sh|ti(?=[ao])|ci(?=[aeo])|ss?i(?=o)|ce(?=an)", "ʃ"),
            ("th", "θ"),
            ("c(?=[eiy])", "s"),
            ("qu", "kw"),
            ("[cq]", "k"),
            ("x", "ks"),
            ("dg|g(?=[eiy])", "j"),
            ("le\n", "el\n"),
            ("(?:e[ey]|ie|y)(?<![ao]y)\n", "i\n"),
            ("e(?<=[^\n]{3}e)\n", "\n"),
        ),
        (("\n[aeiou]", "\nA"), ("[aeiouy]|[hw](?<!\n.)", ""), ("z", "s"), ("j", "g"), ("d", "t")),
    ),
    "el": _Rules((("αι", "ε"), ("ου", "u"), ("[εου]ι|[ηυ]", "ι"), ("ω", "ο"))),
    "ja": _Rules(
        (
            *((chr(kana), chr(kana + 0x60)) for kana in range(ord("ぁ"), ord("ゖ"))),
            *zip(("ヴァ", "ヴィ", "ヴェ", "ヴォ", "ヴ", "ヂ", "ヅ"), "バビベボブジズ", strict=True),
            *zip("ァィゥェォャュョ", "アイウエオヤユヨ", strict=True),
        ),
        (("[ーッ]", ""),),
    ),
}


def letters_of(text: str, folding: Callable[[str], str] = fold) -> str:
    """The text without case, accents, spaces or punctuation."""
    folded = folding(text)
    return folded if folded.isascii() and folded.isalnum() else str(_NOT_LETTERS.sub("", folded))


class Sounds:
    """Where a language has no rules, only doubled letters are taken to sound alike."""

    def __init__(self, language: str) -> None:
        rules = _LANGUAGES.get(language, _Rules())
        self._respellings, self._blurring = ([_step(*rule) for rule in each] for each in rules)

    def respell(self, spellings: list[str]) -> list[str]:
        return _apply(self._respellings, spellings)

    def keys(self, spellings: list[str]) -> list[str]:
        """Spellings that sound roughly alike share a key."""
        return _apply(self._respellings + self._blurring, spellings)


def _step(pattern: str, replacement: str) -> Callable[[str], str]:
    if (pattern + replacement).replace("\n", "").isalpha():
        return methodcaller("replace", pattern, replacement)
    return partial(re.compile(pattern).sub, replacement)


def _apply(steps: list[Callable[[str], str]], spellings: list[str]) -> list[str]:
    text = "\n".join(["", *spellings, ""])
    for step in steps:
        text = step(text)
    return _REPEATS.sub("", text).split("\n")[1:-1]
