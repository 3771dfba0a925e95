create table notices (key text primary key, message text not null, detail text not null);

create table preferences (key text primary key, value text not null);
