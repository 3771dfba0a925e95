"""The words that the check gives a special meaning, and the form in which words are compared."""

import re
import unicodedata
from functools import lru_cache

from catchup.text.terms import stem

_FORMS = """begin began begun, break broke broken, bring brought, build built, buy bought, catch caught, come came,
    choose chose chosen, die dying, drive drove driven, fall fell fallen, fight fought, find found, flee fled, get got,
    fly flew flown, give gave given, go went gone goes, grow grew grown, hear heard, hold held, keep kept, lead led,
    know knew known, leave left, lose lost, make made, meet met, pay paid, rise rose risen, run ran, see saw seen,
    seek sought, sell sold, send sent, shoot shot, shrink shrank shrunk, sink sank sunk, speak spoke spoken, win won,
    spend spent, stand stood, steal stole stolen, strike struck, sue sued suing, take took taken, think thought,
    throw threw thrown, uphold upheld, withdraw withdrew withdrawn, write wrote written, child children, man men,
    woman women, france french, spain spanish, belgium belgian, netherlands dutch, wales welsh, ireland irish,
    scotland scottish scots, england english, poland polish, denmark danish, sweden swedish, finland finnish,
    greece greek, switzerland swiss, philippines filipino, britain british, republican gop"""
_IRREGULAR = {form: forms.split()[0] for forms in _FORMS.split(",") for form in forms.split()}


@lru_cache(maxsize=65_536)
def term_of(word: str) -> str:
    """One form for a word's inflections, accents and British or American endings."""
    plain = unicodedata.normalize("NFC", re.sub("[.\u0300-\u036f]", "", unicodedata.normalize("NFD", word.casefold())))
    return stem(re.sub(r"(?<=\w{3})is(?=(?:e|es|ed|ing|ation)$)", "iz", _IRREGULAR.get(plain, plain)))


def _stems(words: str) -> frozenset[str]:
    return frozenset(map(term_of, words.split()))


NEGATORS = _stems(
    """not no never neither nor none nobody nothing cannot without nicht kein keine keinen nie pas jamais aucun nunca
    não niet geen не нет ない なかった なく ません ず 不 没 沒 未 않 못 없"""
)
# Words with a negation inside them: "failed to stop" says "did not stop".
NEGATIVES = _stems(
    """fail refuse deny decline reject unable unclear unknown unlikely lack yet stop avoid prevent oppose dismiss
    rather instead despite ban bar free hardly little few doubt uncertain unaware unwilling impossible absent against
    only until unless 見送 拒否 否定 中止"""
)
REPORTING = _stems(
    """say said says tell told write add state note explain argue warn insist testify recall announce
    report according claim declare suggest mention describe confirm reveal admit acknowledge believe think
    express emphasize stress assert contend maintain cite 述 語 話 報 伝 発表 表示 说 称"""
)
CREDITING = _stems(
    """report according write say said note state explain mention describe discuss highlight article news
    報 伝 記事 報道 付"""
)
# What follows one of these is somebody's allegation, guess or plan.
HEDGES = frozenset(
    """allege alleges alleged allegedly alleging allegation allegations accuse accuses accused accusing accusation
    accusations suspected suspicion reportedly purportedly supposedly rumour rumours rumoured rumor rumors rumored claim
    claims claimed claiming unconfirmed may might could possibly perhaps whether deny denies denied propose proposes
    proposed 容疑 疑 可能 検討 涉嫌""".split()  # noqa: SIM905
)
CAUTIOUS = _stems(
    """charge face would can will should potential potentially possible likely expect plan seek want aim hope call urge
    appear seem apparent apparently investigate investigation probe question fear risk concern speculate speculation
    predict lawsuit sue arrest indict convict guilty trial criticize blame try attempt consider 予定 方針 見通 逮捕"""
)
PRONOUNS = _stems("he she they it his her their its him them i we who")
JOINING = _stems("and but after which while because as")
POINTING_BACK = _stems("he she they it his her their this")
# What a heading may call a part of a story.
FRAMING = _stems(
    """account aftermath background basics brief conclusion context detail development event explained fact fallout
    future happen highlight impact implication inside introduction key know latest look main mean news next outlook
    overview picture point question reaction recap response role round-up roundup stake stand story summary takeaway
    thing timeline update week 背景 概要 経緯 要点 反応 影響 今後 最新 動向 展望"""
)
TITLES = _stems(
    """mr mrs ms miss dr sir prof professor president vice prime minister senator sen rep representative gov governor
    mayor judge justice secretary chief executive officer ceo director chairman chair general gen attorney lt col sgt
    capt captain king queen prince princess pope rev former ex inc corp co ltd jr sr st tv ai"""
)
# Words that frame or join statements, and add nothing that a source must hold.
FILLER = _stems(
    """however meanwhile additionally addition furthermore moreover overall although though despite including include
    well various several currently recently still also article passage summary regarding whilst within among per
    yet either ever even whereas like thus many"""
)
OPENERS = _stems(
    """police people staff research evidence news work life time today yesterday tomorrow earlier later last next
    another one none many several others every since although though despite however meanwhile instead rather unlike
    like amid among across along around throughout within without whether whatever still yet thus therefore overall
    furthermore moreover nevertheless nonetheless together following prior given due new old young early late high low
    key top former future recent current local public private social global fire water food data demand support growth
    men women children media trade security safety health pressure interest criticism concern everyone nobody someone
    large small elsewhere afterward afterwards hence otherwise besides"""
)
_OPPOSED = """
    rise increase grow gain climb surge soar jump raise higher boost expand 増加 上昇 増 上涨 增加 増益 拡大
    / fall decrease decline drop shrink plunge cut lower reduce slump 減少 下落 低下 減 下跌 减少 減益 縮小
    ; win beat victory 勝利 勝 / lose loss 敗北 敗 負
    ; approve accept allow pass uphold grant 承認 可決 批准 / reject deny block ban veto overturn refuse 否決 却下 拒否
    ; convict guilty 有罪 / acquit innocent 無罪
    ; support back endorse praise 賛成 支持 / oppose condemn criticize 反対 反对
    ; buy acquire 買収 / sell 売却 ; hire appoint / fire dismiss sack ; open reopen / close shut
    ; succeed success 成功 / fail failure 失敗 ; profit 黒字 / loss 赤字 ; admit confirm / deny ; legal / illegal
    ; kill die dead death 死亡 / survive injure wound 負傷 ; strengthen tighten / weaken loosen ease
    ; begin start 開始 / end 終了"""
_PAIRS = [(_stems(one), _stems(other)) for one, other in (pair.split("/") for pair in _OPPOSED.split(";"))]
OPPOSITES = [*_PAIRS, *((other, one) for one, other in _PAIRS)]
# Names for one place that no shared beginning reveals.
ALIASES = [_stems("us usa america american"), _stems("uk britain"), _stems("eu europe european")]
