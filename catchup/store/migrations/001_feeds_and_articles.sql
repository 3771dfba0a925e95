create table feeds (
    id integer primary key autoincrement,
    url text not null,
    title text not null,  -- as shown: the user's choice, else the feed's own, else its host
    site_url text,
    folder text,
    subscribed integer not null default 1,
    error text
);

-- Times are seconds since 1970.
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
    page_due integer,  -- when to fetch its page; null when that is not wanted, done or given up
    analysed integer not null default 0  -- goes back to 0 when the title or text changes
);
create index articles_by_date on articles (date);
create index articles_by_feed on articles (feed_id, date);
create index articles_unread on articles (date) where not read;
create index articles_starred on articles (date) where starred;

-- Both columns are compressed with Zstandard.
create table bodies (
    article_id integer primary key references articles on delete cascade,
    text blob not null,
    html blob not null
);

create virtual table words using fts5(
    title, text, translation, content = '', tokenize = 'porter unicode61 remove_diacritics 2'
);
