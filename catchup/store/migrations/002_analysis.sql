alter table articles add column language text;
alter table articles add column minutes integer;
alter table articles add column summary text;
alter table articles add column summary_by text;
alter table articles add column summary_tries integer not null default 0;  -- of a model; an answer uses them all up
alter table articles add column translated_title text;
alter table articles add column translation text;  -- the model's title and summary in another language, for the index
alter table articles add column topic text;
alter table articles add column tags text;  -- a JSON list, best first
alter table articles add column story integer;  -- the id of the article that began it
alter table articles add column copy_of integer references articles on delete set null;
create index articles_to_analyse on articles (date) where not analysed and (page_due is null or page_tries > 0);
create index articles_by_topic on articles (topic, date) where topic is not null;
create index articles_by_story on articles (story) where story is not null;
create index articles_by_original on articles (copy_of) where copy_of is not null;

create table article_tags (
    tag text not null collate nocase,
    date integer not null,
    article_id integer not null references articles on delete cascade,
    primary key (tag, date, article_id)
) without rowid;
create index article_tags_by_article on article_tags (article_id);

-- The one spelling under which all spellings of a tag are shown.
create table spellings (key text primary key, tag text not null, last_word text) without rowid;
create index spellings_by_last_word on spellings (last_word) where last_word is not null;

-- How many articles held each hashed term when they were first analysed.
create table term_counts (term integer primary key, articles integer not null);

create table languages (language text primary key, articles integer not null) without rowid;

create table profiles (
    article_id integer primary key references articles on delete cascade,
    fingerprint integer not null,  -- equal for copies
    terms blob not null,  -- its most telling terms, with their weights
    edition integer not null  -- of the embedding model and topic list that gave it its vector and topic
);
create index profiles_by_fingerprint on profiles (fingerprint);
create index profiles_by_edition on profiles (edition);

-- A few terms of each article, by which the other articles of its story find it.
create table story_keys (
    day integer not null,
    term integer not null,
    article_id integer not null references articles on delete cascade,
    primary key (day, term, article_id)
) without rowid;
create index story_keys_by_article on story_keys (article_id);

create table vectors (
    article_id integer primary key references articles on delete cascade,
    model integer not null,  -- a hash of its name
    vector blob not null  -- one byte a dimension
);

-- The signs of the vectors, one bit a dimension, for a run of article ids a row.
create table vector_signs (block integer primary key, model integer not null, signs blob not null);
