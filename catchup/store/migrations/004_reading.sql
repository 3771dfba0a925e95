-- The latest changes of marks. `undo` maps each mark to its former value and the articles that had it.
create table changes (id integer primary key autoincrement, undo text not null);

create table interests (
    article_id integer not null references articles on delete cascade,
    signal text not null,  -- opened or less
    at integer not null,
    primary key (article_id, signal)
) without rowid;
create index interests_by_time on interests (at);

create index articles_unread_by_feed on articles (feed_id, date) where not read;
create index articles_unread_by_topic on articles (topic, date) where topic is not null and not read;

-- How many unread articles there are in all, and in each feed, folder, topic and tag. Triggers keep it exact:
-- before a change they take the articles out of the counts, and after it they put them back.
create table unread_counts (
    kind text not null,
    name text not null,
    unread integer not null,
    primary key (kind, name)
) without rowid;
create index unread_tags on unread_counts (kind, unread) where kind = 'tag';

create view counted as
select articles.id, feed_id, folder, topic, tags from articles join feeds on feeds.id = feed_id
where not read and not muted and (subscribed or starred or cited);

-- SQLite has no procedures, so inserting into this view stands in for calling one.
create view tally as select *, 0 as change from counted where false;
create trigger tally instead of insert on tally begin
    insert into unread_counts
    select kind, name, new.change from (
        select 'all' as kind, '' as name
        union all select 'feed', new.feed_id
        union all select 'folder', new.folder
        union all select 'topic', new.topic
        union all select 'tag', value from json_each(new.tags)
    ) where name is not null
    on conflict do update set unread = unread + excluded.unread;
end;

create trigger count_arrival after insert on articles begin
    insert into tally select *, 1 from counted where id = new.id;
end;
create trigger uncount_deleted before delete on articles begin
    insert into tally select *, -1 from counted where id = old.id;
end;
create trigger uncount_article before update of feed_id, read, starred, muted, cited, topic, tags on articles begin
    insert into tally select *, -1 from counted where id = old.id;
end;
create trigger recount_article after update of feed_id, read, starred, muted, cited, topic, tags on articles begin
    insert into tally select *, 1 from counted where id = new.id;
end;
create trigger uncount_feed before update of subscribed, folder on feeds
when (old.subscribed, old.folder) is not (new.subscribed, new.folder) begin
    insert into tally select *, -1 from counted where feed_id = old.id;
end;
create trigger recount_feed after update of subscribed, folder on feeds
when (old.subscribed, old.folder) is not (new.subscribed, new.folder) begin
    insert into tally select *, 1 from counted where feed_id = new.id;
end;
