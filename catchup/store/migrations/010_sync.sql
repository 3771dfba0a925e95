create table app_passwords (
    id integer primary key autoincrement,
    name text not null,
    digest text not null unique,
    created integer not null,
    used integer
);

-- Since when apps can see each article; null while it is held back. Rows are added as apps ask.
create table offers (article_id integer primary key references articles on delete cascade, at integer);
create index offers_by_time on offers (at);
