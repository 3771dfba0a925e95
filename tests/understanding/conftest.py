import json
import zlib
from datetime import timedelta

import numpy as np
import pytest

from catchup.text.terms import terms
from tests.support.model import JSON
from tests.support.site import Item, Reply

SYNONYMS = {"boat": "ferri", "vessel": "ferri", "jetti": "pier", "physician": "doctor"}


@pytest.fixture
def item(clock):
    """An Item that was published some hours ago."""
    return lambda title, text, hours=1: Item(title, text, clock() - timedelta(hours=hours))


@pytest.fixture
def titles(app):
    return lambda query, **options: [hit.article.title for hit in app.search.find(query, **options)]


@pytest.fixture
def embeddings(site):
    """An /embeddings endpoint for which a text means its words, and a few words mean the same."""

    def vector(text, size):
        rows = [np.random.default_rng(zlib.crc32(SYNONYMS.get(t, t).encode())).normal(size=size) for t in terms(text)]
        return sum(rows, np.full(size, 0.01)).tolist()

    def answer(request):
        asked = json.loads(request.body)
        endpoint.texts += asked["input"]
        if endpoint.down:
            return Reply('{"error": {"message": "no"}}', 401, JSON)
        size = 256 if asked["model"] == "small" else 500
        return Reply(json.dumps({"data": [{"embedding": vector(text, size)} for text in asked["input"]]}), headers=JSON)

    def endpoint(model="small"):
        return {"model": model, "base_url": f"{site.url}/v1"}

    endpoint.texts, endpoint.down = [], False
    site.routes["/v1/embeddings"] = answer
    return endpoint
