"""Words that look like names, or stand beside them, and are none."""

from functools import cache


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


_TITLES = _set(
    """
    Mr Mrs Ms Miss Dr Sir Dame Lord Prof Professor President Minister Secretary Senator Sen Rep Representative Gov
    Governor Mayor Judge Leader Speaker Chairman Chairwoman Chair Chancellor Director CEO CFO CTO COO Founder
    Coach Gen Lt Col Sgt Capt Officer Executive Manager Commissioner Ambassador Attorney Counsel Adviser Advisor
    Congressman Congresswoman Spokesman Spokeswoman Spokesperson Analyst Editor MP QB RB WR TE Former Vice Sheriff
    Herr Frau Councillor Councilman Councilwoman Matron Nurse Skipper Sergeant Detective Inspector Lawyer Author
    Writer Reporter Journalist Actor Actress Singer Rapper Producer Presenter Economist Engineer Researcher
    Scientist Quarterback Cornerback Midfielder Striker Defender Teacher Pastor Rev Bishop Treasurer
    """
)
_OCCUPATIONS = ("cutor", "dator", "gator", "ditor", "ician", "rarian", "ologist", "keeper", "minister", "sident")
NAMING = _set("Storm Hurricane Typhoon Cyclone Lake Mount Port Cape Fort New King Queen Prince Princess Pope")
SUFFIXES = _set("Inc Corp Ltd LLC Co Plc Jr Sr I &")
VAGUE = _set(
    """
    AP AFP Reuters Getty TV TVs PC PCs OK EST EDT GMT BST No Week Day Game Season Round Part Year God Internet Act
    North South East West Western Eastern Northern Southern State States City County University Court Committee St
    Department Government Company Group Street Road Center Centre Black White Pro Max Ultra Plus Mini II III IV
    Series USD FAQ Mom Dad General Justice Chief Prime Lady King Queen Prince Princess House Administration Nation
    Press Commission Budget Times Post Top Air Op-Ed
    Institute School College Bank Museum Hospital Academy Association Society Council Board Office Ministry Federation
    """
)
# Everyday Japanese words that are written as names are.
LOANWORDS = _set(
    """
    アイテム アイデア アクセス アップ アップデート アドバイス イケメン イベント イメージ インタビュー
    エピソード オススメ オープン オリジナル カスタマイズ カテゴリ カバー カラー キャラクター キャンペーン
    ケース コーナー コミュニケーション コメント コラボ コンテンツ サービス サイズ サイト サポート システム
    シーン シリーズ スタート スタイル ストーリー スペシャル スペック セット タイトル タイプ タイミング
    チェック チーム チャンス ツイート データ テーマ テクニック デザイン デフォルト テレビ トップ トラブル
    ニュース ネット バージョン パターン ハッピー ヒロイン ファイル ファン ブランド プレゼント プロジェクト
    ページ ベスト ポイント ポスター ボタン メッセージ メニュー メリット メンバー メール モデル ユーザー
    ライン ランキング リアル リリース レビュー レベル レポート ゲット コツ スタッフ ホント オトナ オンナ
    キレイ ステキ ダメ
    """
)


def is_title(word: str) -> bool:
    singular = word.rstrip(".").removesuffix("s")
    return word.rstrip(".") in _TITLES or singular in _TITLES or singular.endswith(_OCCUPATIONS)


@cache
def countries(language: str) -> frozenset[str]:
    from babel import Locale

    return frozenset(name for code, name in Locale(language).territories.items() if code not in ("001", "ZZ"))


def is_nationality(word: str) -> bool:
    """Most are a country's name with an ending, or the name of a language."""
    singular = word.removesuffix("s")
    by_ending = singular.endswith(("an", "ese", "ish", "li", "qi", "ni")) and singular[:4] in _beginnings()
    return word not in countries("en") and (by_ending or singular in _languages())


@cache
def _beginnings() -> frozenset[str]:
    return frozenset(name[:4] for name in countries("en")) | _set("Brit Scot Kore Jewi")


@cache
def _languages() -> frozenset[str]:
    from babel import Locale

    return frozenset(name for code, name in Locale("en").languages.items() if len(code) == 2)
