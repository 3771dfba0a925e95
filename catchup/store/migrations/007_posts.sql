-- A post has the id of the run that wrote it.
create table posts (
    id integer primary key references runs,
    created integer not null
);

-- The latest version is the post. `content` is JSON, with the quotations, so it outlives its articles.
create table post_versions (
    id integer primary key autoincrement,
    post_id integer not null references posts on delete cascade,
    saved integer not null,
    content text not null
);
create index post_versions_by_post on post_versions (post_id);

create table post_articles (
    article_id integer not null,
    post_id integer not null references posts on delete cascade,
    primary key (article_id, post_id)
) without rowid;
