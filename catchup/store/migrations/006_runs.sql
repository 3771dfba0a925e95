create table runs (
    id integer primary key autoincrement,
    workflow text not null,
    definition text not null,  -- the workflow as JSON, so that editing its file cannot derail a run
    request text not null,
    article_ids text not null,  -- a JSON list
    review integer not null,  -- whether to wait for the user after the plan
    occasion text unique,  -- what a scheduled run is for, so that it happens once
    status text not null,
    message text not null default '',
    suggestions text not null default '[]',
    attempt integer not null default 0,
    started integer not null
);
create index runs_by_workflow on runs (workflow);
create index runs_unfinished on runs (id) where status = 'running';

create table run_results (
    run_id integer not null references runs on delete cascade,
    position integer not null,
    result text not null,
    primary key (run_id, position)
);

create table run_events (
    id integer primary key autoincrement,
    run_id integer not null references runs on delete cascade,
    position integer not null,
    at integer not null,
    kind text not null,
    goal text not null,
    thought text not null,
    action text not null,
    arguments text not null,
    risk text not null,
    observation text not null,
    tokens integer not null,
    seconds real not null
);
create index run_events_by_run on run_events (run_id);
