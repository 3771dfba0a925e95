"""Short-term memory: the conversation so far, and what a follow-up means in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from catchup.errors import BadInput
from catchup.records import Selection
from catchup.store import Store
from catchup.store.conversations import Turn
from catchup.store.posts import Post
from catchup.store.runs import Request
from catchup.text.language import detect_language
from catchup.text.terms import has_cjk, length_in_words, terms
from catchup.writing.answer.lookup import outlets
from catchup.writing.answer.question import Question, gist, named_outlets, names
from catchup.writing.blog.analyze import read_request
from catchup.writing.replies import labelled_lines
from catchup.writing.steps import Context

MOST_TURNS, TURNS_KEPT = 6, 3  # past the first, all but the last few are summarised
LONGEST_SUMMARY, LONGEST_REPLY = 600, 350  # characters, in a prompt
LONGEST_FOLLOW_UP, LONGEST_PLAIN = 14, 20  # words
ARTICLES_A_STORY = 12

_OTHERS = re.compile(
    r"\b(?:others|(?:other|different) (?:outlets?|papers?|sources?|sites?|reports?)|any(?:one|body) else|elsewhere)\b"
    r"|(?:他|ほか)(?:社|紙|の(?:媒体|メディア|新聞|記事|報道))",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"\W*(?:(?:and|but|so|also|(?:what|how) about)\b|では|じゃあ|それ|その|あと)", re.IGNORECASE)
_POINTS_BACK = re.compile(
    r"\b(?:he|she|it|they|him|her|them|his|its|their|those|these|(?<!is )(?<!are )there)\b|彼|同[社氏]"
    r"|\b(?:this|that)\b(?! (?:week|month|year|morning))",
    re.IGNORECASE,
)
_MORE = re.compile(
    r"\b(?:tell me|more|else|why|when|where|who|how much|how many|go on|continue|then|next"
    r"|after(?:wards)?|really|think)\b"
    r"|もっと|詳しく|続き|他に|ほかに|なぜ|どうして|その後|それ[はで]?|その|では|じゃあ|彼女?[はがの]?|と(?:言|報じ|伝え)[ぁ-ん]*",
    re.IGNORECASE,
)
_ABOUT_IT = re.compile(
    r"(?:(?<=about )|(?<=on ))(?:it|this|that|them|him|her)(?=\W*$|,| in )|^(?:それ|これ)(?=について)", re.IGNORECASE
)
_NEWS = re.compile(r"\b(?:news?|latest|headlines|today|yesterday|week)\b|ニュース|今日|今週", re.IGNORECASE)


@dataclass(frozen=True)
class History:
    summary: str = ""
    turns: tuple[Turn, ...] = ()  # those that the summary does not cover, the oldest first

    @property
    def for_prompt(self) -> str:
        lines = [f"Earlier: {self.summary}"] if self.summary else []
        for turn in self.turns:
            said = " ".join(statement.text for statement in turn.answer.statements) if turn.answer else ""
            lines += [f"Reader: {turn.text[:LONGEST_REPLY]}", f"You: {said[:LONGEST_REPLY] or '(no answer)'}"]
        return "\n".join(lines)


def recall(context: Context, request: Request) -> Question:
    """Read the question in the light of the conversation."""
    question = read_question(context, request)
    if any(call.dictated for call in context.store.tool_calls.of(context.run.id)):
        return question
    history = history_of(context)
    if any(turn.subject for turn in history.turns):
        if is_follow_up(request.text):
            question = _following(context.store, question, history)
        question = _as_the_model_reads_it(context, question, history)
    context.store.conversations.set_subject(context.run.id, question.subject)
    return question


def read_question(context: Context, request: Request) -> Question:
    """It is answered in its own language. A few words can look like any, so that must be one of the library's."""
    language = detect_language(request.text)
    if not has_cjk(request.text) and language not in context.store.analyses.languages():
        language = context.settings.language
    brief = read_request(request, language, context.now)
    # In a long question a "last week" belongs to one clause, and in "Harbour Today" it is part of a name.
    since = None if length_in_words(brief.intent) > LONGEST_PLAIN or " Today" in brief.intent else brief.since
    subject = (brief.topic or "the news") if since or brief.language != language else brief.intent
    return Question(brief.intent, subject, brief.language, since, request.article_ids)


def is_follow_up(text: str) -> bool:
    """Whether it plainly cannot be understood alone."""
    if length_in_words(text) > LONGEST_FOLLOW_UP:
        return False
    pointer = _POINTS_BACK.search(text)
    # In "Did Orla Quay lose her job?" the question holds what the pronoun points to.
    dangling = pointer is not None and not _says_whom(text[: pointer.start()])
    if dangling or _GOES_ON.match(text) or _OTHERS.search(text) or _ABOUT_IT.search(text):
        return True
    return not _own_words(text) and bool(_MORE.search(text)) and not _NEWS.search(text)


def with_subject(request: str, earlier: Sequence[Turn]) -> str:
    """“Write a post about it” is about what the conversation is about."""
    pointer = _ABOUT_IT.search(request)
    if pointer is None:
        return request
    subjects = [turn.subject for turn in _thread(earlier)]
    if not subjects:
        raise BadInput("Say what to write about.")
    return request[: pointer.start()] + gist(subjects[0]) + request[pointer.end() :]


def history_of(context: Context) -> History:
    """The turns before this run's. When they have grown too many, the older ones are summarised first."""
    store = context.store
    current = store.conversations.turn(context.run.id)
    if current is None:
        return History()
    summary, covered = store.conversations.summary(current.conversation_id)
    earlier = (turn for turn in store.conversations.turns(current.conversation_id, covered) if turn.id < current.id)
    turns = tuple(replace(turn, answer=turn.answer or store.posts.get(turn.id)) for turn in earlier)
    if len(turns) > MOST_TURNS:
        older, turns = turns[:-TURNS_KEPT], turns[-TURNS_KEPT:]
        summary = _summarised(context, History(summary, older))
        store.conversations.set_summary(older[-1], summary)
    return History(summary, turns)


def _summarised(context: Context, older: History) -> str:
    written = " ".join(context.ask("conversation", {"conversation": older.for_prompt}, max_tokens=130).split())
    subjects = dict.fromkeys(filter(None, [older.summary, *(gist(turn.subject or turn.text) for turn in older.turns)]))
    return written[:LONGEST_SUMMARY] or "; ".join(subjects)[-LONGEST_SUMMARY:]


def _says_whom(opening: str) -> bool:
    return bool(names(opening)) or len(terms(_own_words(opening))) >= 2


def _own_words(text: str) -> str:
    return gist(_MORE.sub(" ", _OTHERS.sub(" ", text)))


def _thread(turns: Sequence[Turn]) -> list[Turn]:
    """The last question that stood alone, and its follow-ups."""
    asked = [turn for turn in turns if turn.subject]
    return asked[max((n for n, turn in enumerate(asked) if not is_follow_up(turn.text)), default=0) :]


def _following(store: Store, question: Question, history: History) -> Question:
    """It is about what the question that began this thread was about, and wants what has not been said yet."""
    turns = _thread(history.turns)
    answers = [turn.answer for turn in turns if turn.answer]
    named = named_outlets(" ".join([*(turn.subject for turn in turns), question.subject]), outlets(store))
    own, before = _OTHERS.sub(" ", question.subject), turns[0].subject
    adds = gist(_MORE.sub(" ", own), named)
    if not adds:
        before = turns[-1].subject
    told = tuple(citation for answer in answers for s in answer.statements for citation in s.citations)
    heard = tuple(dict.fromkeys(source.outlet for answer in answers for source in answer.references))
    return replace(
        question,
        subject=f"{gist(before, named) or 'the news'}: {question.subject if gist(own, named) == adds else adds}".strip(
            ": "
        ),
        adds=adds,
        article_ids=_coverage(store, answers[-1:]),
        told=told,
        other_outlets_than=heard if _OTHERS.search(question.text) else (),
    )


def _coverage(store: Store, answers: list[Post]) -> tuple[int, ...]:
    """The articles that were cited, and the others in their stories."""
    cited = store.articles.by_ids(source.article_id for answer in answers for source in answer.references[:3])
    stories = [Selection(story=story, muted=False) for story in {article.story for article in cited} if story]
    related = [article for story in stories for article in store.articles.newest(story, ARTICLES_A_STORY)]
    return tuple(dict.fromkeys(article.id for article in cited + related))


def _as_the_model_reads_it(context: Context, question: Question, history: History) -> Question:
    """The model's version is taken only if it keeps the question's words, and adds some of the conversation's."""
    if length_in_words(question.text) > LONGEST_FOLLOW_UP or question.other_outlets_than:
        return question
    reply = context.ask("follow_up", {"conversation": history.for_prompt, "question": question.text}, max_tokens=60)
    rewritten = next((text for _, text in labelled_lines(reply) if text), "")
    own, said = set(terms(_own_words(question.text))), set(terms(gist(rewritten)))
    if own < said and said - own <= set(terms(history.for_prompt)) and length_in_words(rewritten) <= 30:
        return replace(question, subject=rewritten, adds="")
    return question
