"""Starting the runs that are due."""

from catchup.app import App


def start_what_is_due(app: App) -> None:
    pass
