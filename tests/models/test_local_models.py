import json
import shutil
import weakref

import numpy as np
import pytest

from catchup.models.embedding import LAYOUTS
from catchup.models.entailment import FILES
from catchup.models.errors import ModelUnavailable
from catchup.models.hub import LocalModel
from catchup.settings.schema import Embeddings, Settings
from tests.support.model import JSON
from tests.support.site import Reply


@pytest.fixture
def folder(home, needs):
    found = LocalModel(Embeddings().model, LAYOUTS, home.path).folder()
    needs(found, "the embedding model, which `catchup download` fetches")
    return found


def test_a_model_in_a_folder_puts_like_texts_together(app, configure, folder):
    shutil.copytree(folder, app.home.path / "mine")
    configure(embeddings={"model": "mine"})
    ferry, boat, cake = app.models.embedder().embed(["The ferry is late", "The boat is delayed", "A recipe for cake"])
    assert ferry @ boat > ferry @ cake + 0.3
    assert np.linalg.norm(ferry) == pytest.approx(1)


def test_a_model_that_cannot_be_had_leaves_one_notice_until_it_is_not_needed(app, configure):
    configure(embeddings={"model": "nobody/nothing"})
    app.models.download()
    [notice] = app.store.notices.all()
    assert ("words alone" in notice.message, app.models.embedder()) == (True, None)

    configure(embeddings={"model": "none"})
    app.models.download()
    assert app.store.notices.all() == []


def test_a_damaged_model_is_named(app, configure):
    (app.home.path / "broken").mkdir()
    for name in ("model.onnx", "tokenizer.json"):
        (app.home.path / "broken" / name).write_text("?")
    configure(embeddings={"model": "broken"})
    assert app.models.embedder() is None
    assert "broken could not be loaded" in app.store.notices.all()[0].detail


def test_a_damaged_entailment_model_is_named(app, configure, caplog):
    (app.home.path / "broken").mkdir()
    for name in FILES:
        (app.home.path / "broken" / name).write_text("{}")
    configure(entailment="broken")
    assert app.models.entailment() is None
    assert "broken could not be loaded: it is not a DeBERTa" in app.store.notices.all()[0].detail
    assert "the fact check uses words alone" in caplog.text


def test_an_endpoint_is_asked_for_a_hundred_texts_at_a_time(app, configure, site):
    def answer(request):
        return Reply(
            json.dumps({"data": [{"embedding": [3, 4]} for _ in json.loads(request.body)["input"]]}), headers=JSON
        )

    site.routes["/v1/embeddings"] = answer
    configure(embeddings={"model": "remote", "base_url": f"{site.url}/v1"})
    assert np.allclose(app.models.embedder().embed(["text"] * 130), [[0.6, 0.8]] * 130)
    assert [len(json.loads(request.body)["input"]) for request in site.requests] == [100, 30]

    site.routes.clear()
    with pytest.raises(ModelUnavailable):
        app.models.embedder().embed(["text"])
    assert len(app.store.notices.all()) == 1


def test_the_entailment_model_is_let_go_once_it_is_idle(app, configure, clock, needs):
    name = Settings().entailment
    needs(LocalModel(name, [FILES], app.home.path).folder(), "the entailment model")
    configure(entailment=name)
    loaded = weakref.ref(app.models.entailment())
    app.models.rest()
    assert app.models.entailment() is loaded()
    clock.advance(minutes=2)
    app.models.rest()
    assert loaded() is None
    assert app.models.entailment()
