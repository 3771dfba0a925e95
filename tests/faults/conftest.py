import pytest

from tests.support.library import demo_outlets


@pytest.fixture
def library(stock, clock):
    return stock(demo_outlets(clock()))
