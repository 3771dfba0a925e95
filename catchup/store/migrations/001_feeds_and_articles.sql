-- Times are seconds since 1970.
create table feeds (
    id integer primary key autoincrement,
    url text not null,  -- safe to show
    title text not null,  -- as shown: the user's choice, else the feed's own, else its host
    site_url text,
    folder text,
    subscribed integer not null default 1,
    error text,
    address text not null default '',  -- as feeds.yaml gives it, secrets included
    moved_to text,
    chosen_title text,
    own_title text,
    full_text text,
    etag text,
    modified text,
    digest blob,
    pace integer,
    failures integer not null default 0,
    gone integer not null default 0,
    held_until integer,
    checked integer,
    due integer
);

-- Every address that a feed has had.
create table feed_addresses (key text primary key, feed_id integer not null references feeds) without rowid;

create table articles (
    id integer primary key autoincrement,
    feed_id integer not null references feeds,
    url text,
    title text not null,
    author text,
    published integer,
    date integer not null,
    arrived integer not null,
    image text,
    enclosure_url text,
    enclosure_type text,
    read integer not null default 0,
    starred integer not null default 0,
    muted integer not null default 0,
    cited integer not null default 0,
    starred_by_rule integer not null default 0,  -- a rule acts once, so that the user can undo it
    read_by_rule integer not null default 0,
    extracted integer not null default 0,  -- its body came from its page
    page_due integer,  -- when to fetch its page; null when that is not wanted, done or given up
    page_tries integer not null default 0,
    analysed integer not null default 0  -- goes back to 0 when the title or text changes
);
create index articles_by_date on articles (date);
create index articles_by_feed on articles (feed_id, date);
create index articles_unread on articles (date) where not read;
create index articles_starred on articles (date) where starred;
create index articles_muted on articles (id) where muted;
create index articles_awaiting_page on articles (page_due) where page_due is not null;

-- Digests of what the feed last said of each post. A row outlives its article, which therefore never comes back.
create table entries (
    feed_id integer not null references feeds,
    article_id integer not null,
    revision integer not null,
    guid integer,
    link integer,
    title integer,
    published integer,
    content integer,
    primary key (feed_id, article_id)
) without rowid;

-- Both columns are compressed with Zstandard, the HTML with the text as its dictionary.
create table bodies (
    article_id integer primary key references articles on delete cascade,
    text blob not null,
    html blob not null
);

create virtual table words using fts5(
    title, text, translation, content = '', tokenize = 'porter unicode61 remove_diacritics 2'
);
-- Fewer and larger merges halve the cost of a first import.
insert into words (words, rank) values ('hashsize', 16777216), ('automerge', 16), ('crisismerge', 32);
