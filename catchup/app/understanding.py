"""Giving every article its built-in analysis."""

from catchup.app import App
from catchup.clock import to_seconds
from catchup.records import BUILT_IN, Progress, no_progress
from catchup.text.language import detect_language
from catchup.text.prose import body_sentences
from catchup.text.terms import length_in_words


def analyse_pending(app: App, progress: Progress = no_progress) -> int:
    done = 0
    while ids := app.store.analyses.due(to_seconds(app.clock()), 200):
        rows = []
        for article_id, text in app.store.articles.texts(ids).items():
            language = detect_language(text)
            summary = " ".join(sentence.text for sentence in body_sentences(text, language)[:2])
            rows.append((language, length_in_words(text) // 230 + 1, summary, BUILT_IN, article_id))
        app.store.analyses.save(rows)
        done += len(ids)
    return done
