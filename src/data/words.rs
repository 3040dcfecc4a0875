//! The words by which spreadsheets, survey services and people mark the parts of a table.

use super::number::{is_number, without_share};
use super::text::{fold, key};

pub(super) fn among(list: &str, word: &str) -> bool {
    list.split('|').any(|entry| entry == word)
}

/// A word that can only mean a total.
pub(super) fn is_plain_total(label: &str) -> bool {
    let words = "total|totals|grandtotal|sum|rowtotal|columntotal|totalresult|合計|総計|計|総数|総合計|横計|縦計|\
        gesamt|gesamtergebnis|summe|insgesamt|totale|totaal|totalgénéral|totalgeneral|总计|合计|합계";
    label.len() < 40 && among(words, &key(label))
}

/// A word that means a total if the numbers bear it out, and may otherwise be an answer or a subtotal's name.
pub(super) fn may_be_total(label: &str) -> bool {
    let key = key(label.split(['(', '（']).next().unwrap_or(label));
    among("all|overall|margin|全部|すべて|全国|ensemble", &key)
        || is_base(&key)
        || ["total", "top2", "bottom2"].iter().any(|start| key.starts_with(start))
        || ["total", "計"].iter().any(|ending| key.ends_with(ending))
        || label.split([' ', ':', '(', ')']).any(|word| word.eq_ignore_ascii_case("net"))
}

/// The same among nested labels, where it may also be `All ages`.
pub(super) fn may_be_whole(label: &str) -> bool {
    may_be_total(label) || label.to_lowercase().starts_with("all ")
}

/// What a survey's table calls the number of people who were asked.
pub(super) fn is_base(label: &str) -> bool {
    among("n|base|respondents|samplesize|全体|回答者数|調査数|該当者数|サンプル数|n数|基数", &key(label))
}

/// A part of another row, shown again.
pub(super) fn is_shown_again(label: &str) -> bool {
    let key = key(label);
    key.contains("再掲") || key.starts_with("ofwhich")
}

/// What a pivot table puts where the name of a side would be.
pub(super) fn is_pivot_caption(text: &str) -> bool {
    among("rowlabels|columnlabels|行ラベル|列ラベル|zeilenbeschriftungen|spaltenbeschriftungen", &key(text))
}

/// What a pivot table calls the cases that have no answer.
pub(super) fn is_unanswered(label: &str) -> bool {
    let label = fold(label);
    among("(blank)|(empty)|(空白)|(leer)|(vide)|(missing)|<na>|nan|(no label)", &label)
        || ["missing - ", "欠損値 - "].iter().any(|start| label.starts_with(start))
}

/// What programs write for a missing value. `None` is not among them: it is a common answer.
pub(super) fn is_missing_marker(text: &str) -> bool {
    let markers = "na|n/a|n.a.|.|nan|null|<na>|\\n|#n/a|#null!|#div/0!|#value!|#ref!|#num!|#name?";
    text.len() <= 12 && among(markers, &fold(text))
}

pub(super) fn is_dash(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| "-‐–—―−－ー".contains(c))
}

/// A number, or what stands in a table for one that is absent.
pub(super) fn is_value(cell: &str) -> bool {
    is_number(without_share(cell)) || is_dash(cell) || is_missing_marker(cell)
}

pub(super) fn starts_note(text: &str) -> bool {
    let starts =
        ["Note:", "Notes:", "Note.", "NOTE:", "Source:", "Sources:", "SOURCE:", "Base:", "Quelle:", "# ", "```"];
    let japanese = ["※", "注:", "注：", "注）", "注)", "（注", "(注", "出典", "出所", "資料：", "資料:"];
    starts.iter().chain(&japanese).any(|start| text.starts_with(start))
}

/// SurveyMonkey's second header where a question has only one column.
pub(super) fn is_response_caption(text: &str) -> bool {
    among("response|openendedresponse|回答|自由回答", &key(text))
}

/// What a pivot table calls its one column of counts.
pub(super) fn is_pivot_count(name: &str) -> bool {
    ["count of ", "個数 / ", "(count all)"].iter().any(|part| fold(name).contains(part))
}

const PIVOT_SUMMARIES: &str = "sum of |average of |合計 / |平均 / ";

/// The column that a pivot table's caption says was added up or averaged, and not counted.
pub(super) fn summed(caption: &str) -> Option<String> {
    let caption = fold(caption);
    PIVOT_SUMMARIES.split('|').find_map(|start| caption.strip_prefix(start)).map(String::from)
}

/// What a row or a column of a published table shows, by its name.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Statistic {
    Count,
    Share,
    /// Any other, unless it is an answer, as `Average` is between `Poor` and `Good`.
    Other,
}

pub(super) fn statistic(name: &str) -> Option<Statistic> {
    let (folded, key) = (fold(name), key(name));
    let has = |parts: &str| parts.split('|').any(|part| folded.contains(part));
    let shares = "percent|percentage|pct|proportion|validpercent|rowpercent|columnpercent|rowpct|colpct|\
        cum|割合|構成比|パーセント|有効パーセント|相対度数";
    let is_share = folded.starts_with('%') || folded.ends_with(" %") || folded.ends_with("(%)");
    let others = "expected|expectedcount|mean|average|avg|weightedaverage|median|sd|rate|p|pvalue|answered|skipped|\
        期待度数|期待値|平均|平均値|平均点|中央値|標準偏差|p値|階級値";
    Some(match () {
        _ if is_share && !key.contains(|c: char| c.is_ascii_digit()) || folded.starts_with("% ") => Statistic::Share,
        _ if among(shares, &key) || has("cumulative |累積") => Statistic::Share,
        _ if count_name(name) == Some(true) || among("frequency|observed|実数|観測度数|観測値", &key) => {
            Statistic::Count
        }
        _ if among(others, &key) || has("residual|残差") || has(PIVOT_SUMMARIES) => Statistic::Other,
        _ => return None,
    })
}

pub(super) fn is_code_name(name: &str) -> bool {
    name.ends_with("コード") || name.to_lowercase().ends_with("code")
}

pub(super) fn is_measure_name(name: &str) -> bool {
    among("score|rating|mean|price|yield|time|age|weight|height|得点|点数|評価|価格|年齢|身長|体重", &key(name))
}

/// Whether the label says yes or no, if it says either.
pub fn reply(label: &str) -> Option<bool> {
    let label = fold(label);
    let is_yes = among("yes|true|はい|あり|有|する", &label);
    (is_yes || among("no|false|いいえ|なし|無|しない", &label)).then_some(is_yes)
}

/// Whether the first of two folded labels says that what the second names did not happen.
pub(super) fn denies(label: &str, other: &str) -> bool {
    let starts_with_denial = ["not ", "no ", "non-", "did not ", "didn't "].iter().any(|word| label.starts_with(word));
    let is_prefixed = label.strip_suffix(other).is_some_and(|prefix| among("un|non|非|未|不", prefix));
    starts_with_denial || is_prefixed || reply(label) == Some(false) || among("not|fail|failed|failure|失敗", label)
}

/// An answer of a few that no scale lists.
pub(super) fn is_common_answer(label: &str) -> bool {
    reply(label).is_some() || among("male|female|men|women|男|女|男性|女性|合格|不合格", &fold(label))
}

/// Some(true) for a name that can only mean the number of cases; Some(false) for one that a question may have too.
/// pandas calls the sizes of its groups `0`.
pub(super) fn count_name(name: &str) -> Option<bool> {
    let key = key(name);
    if among("freq|count|counts|countstar|n|度数|人数|件数|個数|fweight|ncases|anzahl|häufigkeit|effectif", &key)
        || is_pivot_count(name)
    {
        return Some(true);
    }
    among("0|frequency|frequencies|cases|obs|observed|number|頻度|回答数|回答者数", &key).then_some(false)
}

/// Some(true) for a name that can only mean a survey weight; Some(false) for one that may be a body's weight.
pub(super) fn weight_name(name: &str) -> Option<bool> {
    let key = key(name);
    let plain = "pweight|pwgt|surveyweight|sampleweight|samplingweight|finalweight|finalwt|finalwgt|dweight|\
        pspwght|anweight|wtssall|ウェイト|ウエイト|ウェイト値|ウェイトバック";
    if among(plain, &key) {
        return Some(true);
    }
    let within = ["weight", "wgt", "wght", "gewicht", "重み", "ウェイト"].iter().any(|word| key.contains(word));
    (within || key == "w" || key.starts_with("wt") || key.ends_with("wt")).then_some(false)
}

/// The name of all the cases that a part was counted among.
pub(super) fn is_trials_name(name: &str) -> bool {
    let names = "n|total|trials|visitors|visits|users|sessions|impressions|views|sent|exposed|samplesize|\
        合計|総数|全体|訪問数|訪問者数|ユーザー数|セッション数|表示回数|配信数|対象者数";
    among(names, &key(name))
}

/// "No" is a serial number at the start of a table, and an answer elsewhere.
pub(super) fn is_identifier_name(name: &str, is_first: bool) -> bool {
    let names = "id|nr|index|row|case|caseid|pid|uid|uuid|userid|respid|sampleid|subject|participant|respondent|serial|\
        name|patient|person|unnamed0|番号|連番|通番|氏名|名前|回答者";
    let folded = fold(name);
    name == "#"
        || is_first && key(name) == "no"
        || among(names, &key(name))
        || [" id", "_id", ".id", "-id", "番号"].iter().any(|ending| folded.ends_with(ending))
        || name.strip_suffix("ID").or(name.strip_suffix("Id")).is_some_and(|stem| !stem.ends_with(char::is_uppercase))
}

pub(super) fn is_comment_name(name: &str) -> bool {
    let name = fold(name);
    let words = ["comment", "remarks", "please specify", "_text", "自由", "コメント", "ご意見", "備考", "感想"];
    among("note|notes|remark|memo|メモ|注|注記", &name) || words.iter().any(|word| name.contains(word))
}

/// Some(true) for a column that only a survey service writes; Some(false) for one that is the service's own
/// only in the company of such columns.
pub(super) fn metadata_name(name: &str) -> Option<bool> {
    let key = key(name);
    let own = "responseid|respondentid|collectorid|ipaddress|recordeddate|durationinseconds|distributionchannel|\
        userlanguage|recipientlastname|recipientfirstname|recipientemail|externalreference|externaldatareference|\
        locationlatitude|locationlongitude|qrecaptchascore|emailaddress|timestamp|completiontime|lastpage|startlanguage|responsetype|networkid|タイムスタンプ|\
        メールアドレス|完了時刻";
    if among(own, &key) {
        return Some(true);
    }
    let beside = "startdate|enddate|starttime|status|progress|finished|firstname|lastname|email|customdata1|seed|ending|tags|開始時刻";
    among(beside, &key).then_some(false)
}

/// What a survey asks about the respondent, and not about its subject.
pub(super) fn is_background_name(name: &str) -> bool {
    let names = "sex|gender|age|agegroup|ageband|region|country|prefecture|city|educ|education|income|occupation|\
        maritalstatus|race|ethnicity|wave|性別|年齢|年代|年齢層|地域|居住地|居住地域|都道府県|学歴|最終学歴|職業|年収|世帯年収|婚姻状況";
    among(names, &key(name))
}
