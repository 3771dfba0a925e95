"""The steps that a workflow file can name to write a post."""

from catchup.writing.blog.analyze import analyze
from catchup.writing.blog.check import check
from catchup.writing.blog.plan import plan
from catchup.writing.blog.roundup import gather
from catchup.writing.blog.search import search
from catchup.writing.blog.write import write
from catchup.writing.steps import Step

STEPS = (
    Step(
        "analyze",
        analyze,
        "analyze analyse understand interpret request input intent keywords queries 分析 解析 意図 理解 入力",
        aliases=("analize", "analyse"),
    ),
    Step(
        "search",
        search,
        "search find retrieve look research collect articles passages evidence relevant 検索 探す 調査 収集 関連",
        aliases=("searchArticles",),
    ),
    Step("gather", gather, "roundup round weekly biggest top stories week 週間 今週 主要 まとめ"),
    Step(
        "plan",
        plan,
        "plan outline structure arrange organise organize headings sections 構成 計画 見出し 章立て 目次",
        aliases=("section.plan",),
        reviewed=True,
    ),
    Step(
        "write",
        write,
        "write draft compose prose paragraphs body text 執筆 本文 書く 文章 下書き",
        aliases=("writing",),
    ),
    Step("check", check, "check verify factcheck validate review proofread facts 検証 確認 校正 事実", final=True),
)
