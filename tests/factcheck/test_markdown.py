import pytest

from catchup.text.markdown import markdown_sentences

DRAFT = """---
title: "Ferries: the whole story"
tags: [boats]
---

# The *lawsuit*

Norvale [sued](https://example.com/a) Brackwater
on **Tuesday**.[^1] It lost $8bn [2]. See `hull.log` <!-- aside --> first.[3](https://example.com/b)

- One ferry sank
  - AT&amp;T was not involved.

> The hull was never inspected.

![A ferry at sea](ferry.jpg)

```python
print("Not a claim.")
```

| Route | Fare |
|---|---|
| North | $12 |

{{< figure src="map.png" >}}

[^1]: Harbour Log, 3 March.
    Second line.

## Sources

1. Harbour Log
"""
EXPECTED = [
    ("Ferries: the whole story", 2, True),
    ("The lawsuit", 6, True),
    ("Norvale sued Brackwater on Tuesday.", 8, False),
    ("It lost $8bn.", 9, False),
    ("See hull.log first.", 9, False),
    ("One ferry sank", 11, False),
    ("AT&T was not involved.", 12, False),
    ("The hull was never inspected.", 14, False),
    ("North, $12", 24, False),
]


@pytest.mark.parametrize("saved", [DRAFT, "\ufeff" + DRAFT.replace("\n", "\r\n"), DRAFT.replace("\n", " \n")])
def test_a_draft_gives_its_prose_however_it_was_saved(saved):
    assert [(s.text, s.line, s.is_heading) for s in markdown_sentences(saved)] == EXPECTED


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ("港湾局は再開を\n認めなかった。乗客は減った。", ["港湾局は再開を認めなかった。", "乗客は減った。"]),
        ("---\n\nA ferry sank.\n\n---\n\nNobody was hurt.", ["A ferry sank.", "Nobody was hurt."]),
        ("+++\ntitle = 'Ferries'\n+++\nA ferry sank.", ["Ferries", "A ferry sank."]),
        ("<!-- commentary --> I hate boats.\n\nA ferry sank.", ["A ferry sank."]),
        ("It carried [40](https://example.com) cars.", ["It carried 40 cars."]),
        ("<p>A ferry <b>sank</b> today.</p>\n\n<script>alert('x')</script>", ["A ferry sank today."]),
    ],
)
def test_other_forms(markdown, expected):
    assert [sentence.text for sentence in markdown_sentences(markdown)] == expected
