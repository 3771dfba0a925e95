"""Reading feeds.yaml."""

from ruamel.yaml import YAML

from catchup.home import Home
from catchup.settings.schema import Settings


class SettingsFile:
    def __init__(self, home: Home) -> None:
        self._home = home

    def current(self) -> Settings:
        path = self._home.settings_file
        given = (YAML(typ="safe").load(path) if path.exists() else None) or {}
        feeds = [{"url": feed} if isinstance(feed, str) else feed for feed in given.get("feeds", [])]
        return Settings.model_validate({**given, "feeds": feeds})
