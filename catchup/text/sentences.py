"""Sentence splitting."""

from dataclasses import dataclass

import sentencex


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str  # exactly as it stands in the source
    start: int
    paragraph: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def split_sentences(text: str, language: str = "en") -> list[Sentence]:
    """The sentences of a text that has one paragraph a line."""
    sentences, position = [], 0
    for number, paragraph in enumerate(filter(str.strip, text.split("\n"))):
        for piece in filter(None, map(str.strip, sentencex.segment(language, paragraph))):
            start = text.index(piece, position)
            sentences.append(Sentence(piece, start, number))
            position = start + len(piece)
    return sentences
