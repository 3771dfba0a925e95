create table memories (
    id integer primary key autoincrement,
    text text not null unique
);

create table conversations (
    id integer primary key autoincrement,
    summary text not null default '',  -- of the older turns, for the model alone
    summarised_to integer not null default 0  -- the last turn that the summary covers
);

-- A turn has the id of the run that answers it.
create table turns (
    id integer primary key references runs on delete cascade,
    conversation_id integer not null references conversations on delete cascade,
    at integer not null,
    text text not null,
    subject text not null default '',  -- what it was about, for a follow-up to lean on
    answer text  -- JSON
);
create index turns_by_conversation on turns (conversation_id, id);

-- Every call of a tool. A resumed run goes on from these rows, so that none happens twice.
create table tool_calls (
    id integer primary key autoincrement,
    run_id integer not null references runs on delete cascade,
    tool text not null,
    arguments text not null,  -- JSON
    risk text not null,
    state text not null,
    thought text not null,
    dictated integer not null,
    result text not null default ''  -- JSON
);
create index tool_calls_by_run on tool_calls (run_id);
