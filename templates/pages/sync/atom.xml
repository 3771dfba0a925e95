<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>tag:google.com,2005:reader/{{ name | urlencode }}</id>
  <title>{{ title }}</title>
  <updated>{{ iso(now) }}</updated>
  {% for item in items %}
  {% set article = item.article %}
  <entry>
    <id>{{ item.id }}</id>
    <title>{{ item.title }}</title>
    <author><name>{{ article.author or item.feed.title }}</name></author>
    <published>{{ iso(article.date) }}</published>
    <updated>{{ iso(article.date) }}</updated>
    {% if article.url %}
    <link rel="alternate" type="text/html" href="{{ article.url }}"/>
    {% endif %}
    {% if article.enclosure %}
    <link rel="enclosure" type="{{ article.enclosure.media_type }}" href="{{ article.enclosure.url }}"/>
    {% endif %}
    {# Newsboat makes an article unread again only if it is labelled so. #}
    {% for state in item.states + ([] if article.read else ["kept-unread"]) %}
    <category scheme="http://www.google.com/reader/" term="user/-/state/com.google/{{ state }}" label="{{ state }}"/>
    {% endfor %}
    <content type="html">{{ item.html }}</content>
  </entry>
  {% endfor %}
</feed>
