create table calls (
    id integer primary key,
    key blob not null,  -- a hash of the model and the prompt
    step text not null,
    model text not null,
    run_id integer,
    attempt integer not null,
    at integer not null,
    day text not null,  -- the owner's local date, which budgets go by
    tokens integer not null,
    seconds real not null,
    answer text not null
);
create index calls_by_key on calls (key);
create index calls_by_day on calls (day, step, tokens);
create index calls_by_run on calls (run_id) where run_id is not null;
