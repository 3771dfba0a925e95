-- A post has the id of the run that wrote it.
create table posts (
    id integer primary key references runs,
    created integer not null
);

-- The latest version is the post. `content` is JSON, with the quotations, so it outlives its articles.
create table post_versions (
    id integer primary key autoincrement,
    post_id integer not null references posts on delete cascade,
    origin text not null,  -- written, edited or restored
    begun integer not null,  -- the first of the autosaves that this version stands for
    saved integer not null,
    content text not null
);
create index post_versions_by_post on post_versions (post_id);

create table post_articles (
    article_id integer not null,
    post_id integer not null references posts on delete cascade,
    primary key (article_id, post_id)
) without rowid;
create index post_articles_by_post on post_articles (post_id);

create table publications (
    post_id integer primary key references posts on delete cascade,
    version_id integer not null,
    path text not null,
    fingerprint text not null,  -- of the file as CatchUp wrote it
    first integer not null
);
