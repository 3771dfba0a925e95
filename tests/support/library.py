"""The demo's invented news as a test library."""

from datetime import timedelta

from ruamel.yaml import YAML

from catchup.demo.press import HERE
from tests.support.site import Item

TRIAL = "the Orrin Vale fraud trial"


def demo_outlets(now):
    """For the `stock` fixture."""
    outlets = [YAML(typ="safe").load(file) for file in sorted(HERE.glob("outlets/*.yaml"))]
    return {
        outlet["title"]: [
            Item(a["title"], a["text"], now - timedelta(hours=a["hours_ago"])) for a in outlet["articles"]
        ]
        for outlet in outlets
    }
