alter table articles add column language text;
alter table articles add column minutes integer;
alter table articles add column summary text;
alter table articles add column summary_by text;
alter table articles add column translated_title text;
alter table articles add column translation text;  -- the model's title and summary in another language, for the index
alter table articles add column topic text;
alter table articles add column tags text;  -- a JSON list, best first
alter table articles add column story integer;
alter table articles add column copy_of integer;
create index articles_by_topic on articles (topic, date) where topic is not null;
create index articles_by_story on articles (story) where story is not null;

create table article_tags (
    tag text not null collate nocase,
    date integer not null,
    article_id integer not null references articles on delete cascade,
    primary key (tag, date, article_id)
) without rowid;
create index article_tags_by_article on article_tags (article_id);
