<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ page }}</id>
  <title>CatchUp</title>
  <link rel="alternate" type="text/html" href="{{ page }}"/>
  <author><name>CatchUp</name></author>
  <updated>{{ updated }}</updated>
  {% for entry in entries %}
  <entry xml:lang="{{ entry.language }}">
    <id>{{ entry.id }}</id>
    <title>{{ entry.title }}</title>
    <link rel="alternate" type="text/html" href="{{ entry.link }}"/>
    <updated>{{ entry.updated }}</updated>
    <content type="html">{{ entry.html }}</content>
  </entry>
  {% endfor %}
</feed>
