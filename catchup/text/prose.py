"""An article's real prose, without the furniture around it."""

from catchup.text.sentences import Sentence, split_sentences
from catchup.text.terms import length_in_words


def body_sentences(text: str, language: str = "en") -> list[Sentence]:
    return [
        sentence
        for sentence in split_sentences(text, language)
        if length_in_words(sentence.text) >= 5 and sentence.text.rstrip("\"'”’」』)")[-1:] in ".!?。！？"
    ]
