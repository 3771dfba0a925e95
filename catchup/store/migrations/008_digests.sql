create table digests (
    id integer primary key autoincrement,
    run_id integer not null unique references runs,
    content text not null,  -- JSON, so that it outlives its articles
    bookmark text not null,  -- JSON: where the next digest starts
    addressed integer not null default 0  -- its deliveries have been queued
);
create index digests_unaddressed on digests (run_id) where not addressed;

create table digest_articles (
    article_id integer primary key references articles on delete cascade,
    digest_id integer not null references digests
);

create table deliveries (
    digest_id integer not null references digests,
    target text not null,  -- a hash of the address
    tries integer not null default 0,
    due integer,  -- null once it is sent or given up
    sent integer,
    error text not null default '',
    primary key (digest_id, target)
) without rowid;
create index deliveries_unsent on deliveries (target) where sent is null;
