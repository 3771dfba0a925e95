"""The only SQL: one module a subject, and one transaction a method."""

from pathlib import Path

from catchup.store.analyses import Analyses
from catchup.store.app_passwords import AppPasswords
from catchup.store.arrivals import Arrivals
from catchup.store.articles import Articles
from catchup.store.calls import Calls
from catchup.store.conversations import Conversations
from catchup.store.counts import Counts
from catchup.store.database import Database
from catchup.store.deliveries import Deliveries
from catchup.store.digests import Digests
from catchup.store.feeds import Feeds
from catchup.store.index import Index
from catchup.store.interests import Interests
from catchup.store.marks import Marks
from catchup.store.memories import Memories
from catchup.store.notices import Notices
from catchup.store.pages import Pages
from catchup.store.posts import Posts
from catchup.store.preferences import Preferences
from catchup.store.rulings import Rulings
from catchup.store.runs import Runs
from catchup.store.stories import Stories
from catchup.store.sync import Sync
from catchup.store.tool_calls import ToolCalls
from catchup.store.vectors import Vectors


class Store:
    def __init__(self, path: Path) -> None:
        self.database = db = Database(path)
        self.analyses = Analyses(db)
        self.app_passwords = AppPasswords(db)
        self.arrivals = Arrivals(db)
        self.articles = Articles(db)
        self.calls = Calls(db)
        self.conversations = Conversations(db)
        self.counts = Counts(db)
        self.deliveries = Deliveries(db)
        self.digests = Digests(db)
        self.feeds = Feeds(db)
        self.index = Index(db)
        self.interests = Interests(db)
        self.marks = Marks(db)
        self.memories = Memories(db)
        self.notices = Notices(db)
        self.pages = Pages(db)
        self.posts = Posts(db)
        self.preferences = Preferences(db)
        self.rulings = Rulings(db)
        self.runs = Runs(db)
        self.stories = Stories(db)
        self.sync = Sync(db)
        self.tool_calls = ToolCalls(db)
        self.vectors = Vectors(db)
