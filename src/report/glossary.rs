//! Each statistic's name and its one-line explanation.

use super::document::Column;
use super::{Language, format, tr};
use crate::stats::Level;

/// English and Japanese, of the name and then of the explanation.
pub struct Term([&'static str; 2], [&'static str; 2]);

impl Term {
    pub fn name(&self, language: Language) -> &'static str {
        language.pick(self.0[0], self.0[1])
    }

    pub fn help(&self, language: Language) -> &'static str {
        language.pick(self.1[0], self.1[1])
    }

    pub fn column(&self, language: Language) -> Column {
        Column { help: Some(self.help(language).into()), ..Column::number(self.name(language)) }
    }
}

pub fn credible(level: Level, language: Language) -> Column {
    let level = format::level(level);
    let help = tr!(
        language,
        "Given the data, the true value lies in this range with probability {level}.",
        "データをふまえると、真の値は{level}の確率でこの範囲にあります。"
    );
    Column { help: Some(help), ..Column::number(tr!(language, "{level} interval", "{level}信用区間")) }
}

pub fn confidence(level: Level, language: Language) -> Column {
    let level = format::level(level);
    let help = tr!(
        language,
        "A range that holds the true value in {level} of repeated studies.",
        "調査を繰り返したとき、{level}の割合で真の値を含む範囲です。"
    );
    Column { help: Some(help), ..Column::number(tr!(language, "{level} interval", "{level}信頼区間")) }
}

macro_rules! terms {
    ($($name:ident = $english:literal / $japanese:literal: $english_help:literal / $japanese_help:literal;)*) => {
        $(pub const $name: Term = Term([$english, $japanese], [$english_help, $japanese_help]);)*
    };
}

terms! {
    COUNT = "Count" / "度数": "The number of cases." / "該当するケースの数です。";
    WITH_PRIOR = "With prior" / "事前分布込み": "The count plus the prior's pseudo-count. The columns after it rest on both." / "度数に事前分布の擬似度数を加えた値です。これより右の列は両方にもとづきます。";
    RAO_SCOTT = "Rao–Scott F" / "Rao–ScottのF": "The test of X² with survey weights. It gives X² and G² their p-values, and both are shown divided by the mean design effect." / "ウェイトがある場合のX²の検定です。X²とG²のp値はこの方法で求め、値は平均デザイン効果で割って示しています。";
    EXPECTED = "Expected" / "期待度数": "The count that the cell would have if rows and columns were unrelated." / "行と列が無関係だった場合に見込まれる度数です。";
    PROBABILITY = "Probability" / "確率": "The estimated share of cases in the cell, within its row or column if their totals were fixed." / "そのセルに入る割合の推定値です。行や列の合計が固定のときは、その行や列の中での割合です。";
    GAP = "Gap (points)" / "乖離（ポイント）": "The cell's probability minus what it would be if rows and columns were unrelated, in percentage points." / "セルの確率から、行と列が無関係な場合の確率を引いた差です（パーセントポイント）。";
    LIFT = "Lift" / "リフト": "The cell's probability over what it would be if rows and columns were unrelated; 1 is no difference." / "セルの確率を、行と列が無関係な場合の確率で割った比です。1なら差がありません。";
    POSITIVE = "P(gap > 0)" / "P(乖離 > 0)": "The probability that the cell is really more common than expected." / "そのセルが本当に期待度数より多い確率です。";
    STANDS_OUT = "Stands out" / "目立つセル": "Its interval excludes zero, and chance would seldom put any cell of this table so far out." / "区間が0を含まず、しかも表全体のどのセルも偶然ではめったにそこまで外れないセルです。";
    CRAMERS_V = "Cramér's V" / "クラメールのV": "Strength of association from 0 to 1. It is never negative, so its interval is no evidence of an association." / "関連の強さ（0〜1）。負にならないため、区間が0を含まなくても関連の証拠にはなりません。";
    STRENGTH = "Strength" / "関連の強さ": "Cramér's V less what noise alone would give: 0 is none, 1 is complete." / "クラメールのVから偶然による分を除いた値です。0は無関連、1は完全な関連です。";
    EFFECT_SIZE = "Effect size" / "効果量": "Cohen's w less what noise would give: weak from 0.1, moderate from 0.3, strong from 0.5. A 2×2 with a rare outcome goes by its odds ratio, up to 0.49." / "コーエンのwから偶然による分を除いた値で、0.1以上が弱い、0.3以上が中程度、0.5以上が強い関連です。まれな結果の2×2表では、オッズ比から換算します（上限0.49）。";
    GAMMA = "Gamma" / "ガンマ": "From -1 to 1: how far pairs of cases are in the same order on both sides, ties left out." / "2つのケースの大小関係が行と列で一致する度合い（-1〜1）。同順位は除きます。";
    TAU_B = "Kendall's tau-b" / "ケンドールのτb": "A rank correlation from -1 to 1 that allows for ties." / "同順位を考慮した順位相関（-1〜1）です。";
    CHI_SQUARE = "X²" / "X²": "Pearson's chi-square: how far the counts are from those that the model expects." / "ピアソンのカイ二乗値。度数がモデルの期待度数からどれだけ離れているかを表します。";
    G_SQUARE = "G²" / "G²": "The likelihood ratio chi-square: another measure of the same distance." / "尤度比カイ二乗値。同じ隔たりを別の方法で測ったものです。";
    FISHER = "Fisher's exact test" / "フィッシャーの正確検定": "An exact two-sided p-value for a 2×2 table, which holds for small counts too." / "2×2表の正確な両側p値です。度数が小さくても使えます。";
    SIMULATION = "Simulation check" / "シミュレーションによる確認": "How often unrelated tables with the same totals have a G² as large." / "同じ周辺度数をもつ無関連の表で、G²がこれ以上になる割合です。";
    BAYES_FACTOR = "Bayes factor" / "ベイズファクター": "How many times likelier the table is under any association than under none, with a flat prior." / "一様な事前分布のもとで、「関連あり」が「関連なし」の何倍この表を生じやすいかを表します。";
    DF = "df" / "自由度": "Degrees of freedom: about the chi-square that chance alone gives." / "偶然だけで生じるカイ二乗値の目安です。";
    P_VALUE = "p" / "p値": "How often chance alone would give a result at least this extreme." / "偶然だけでこれ以上に極端な結果が出る確率です。";
    ADJUSTED_P = "Adjusted p" / "調整済みp値": "The p-value after Holm's allowance for the number of columns tried." / "調べた列の数をホルム法で考慮したp値です。";
    EFFECTIVE_N = "Effective n" / "有効標本サイズ": "The number of unweighted cases that the weighted ones are worth." / "ウェイト付きのケースが、ウェイトなしの何件分に相当するかを表します。";
    DIFFERENCE = "Difference (points)" / "差（ポイント）": "One rate minus the other, in percentage points." / "2つの割合の差です（パーセントポイント）。";
    RATIO = "Ratio" / "比": "One rate over the other; 1 is no difference." / "2つの割合の比です。1なら差がありません。";
    ODDS_RATIO = "Odds ratio" / "オッズ比": "The factor by which the odds change; 1 is no difference." / "オッズが何倍になるかを表します。1なら差がありません。";
    HIGHEST = "P(highest)" / "最大である確率": "The probability that no other group has a higher rate." / "そのグループの割合が最も高い確率です。";
    PREDICTED = "Predicted count" / "予測度数": "The count to expect in a new study of the same size." / "同じ規模で調査をやり直した場合に見込まれる度数です。";
    MEAN = "mean" / "平均": "The average." / "平均値です。";
    MEDIAN = "median" / "中央値": "Half of the draws lie below it." / "サンプルの半分がこの値を下回ります。";
    SD = "sd" / "標準偏差": "The standard deviation: the typical distance from the mean." / "平均からの典型的な隔たりです。";
    MAD = "mad" / "MAD": "The median absolute deviation, scaled to equal the sd of a normal curve." / "中央絶対偏差。正規分布では標準偏差と一致するよう調整しています。";
    RHAT = "R-hat" / "R-hat": "Whether the four chains agree; under 1.01 is good." / "4本のチェーンが一致しているかの指標です。1.01未満なら良好です。";
    ESS_BULK = "Bulk ESS" / "バルクESS": "The number of independent draws that the centre is worth; over 400 is good." / "分布の中心についての有効サンプルサイズです。400以上なら良好です。";
    ESS_TAIL = "Tail ESS" / "テールESS": "The same for the interval's ends." / "区間の両端についての有効サンプルサイズです。";
    LOG_LIKELIHOOD = "Log-likelihood" / "対数尤度": "How well the model fits; higher is better, and more classes always raise it." / "モデルの当てはまりのよさです。大きいほどよく、クラスを増やせば必ず上がります。";
    PARAMETERS = "Parameters" / "パラメータ数": "How many numbers the model estimates." / "モデルが推定する値の個数です。";
    BIC = "BIC" / "BIC": "Fit with a penalty for complexity; lower is better. The usual guide to the number of classes." / "複雑さに罰則を加えた当てはまりの指標で、小さいほどよいモデルです。クラス数を選ぶ標準的な目安です。";
    AIC = "AIC" / "AIC": "As BIC with a light penalty, so it tends to choose too many classes." / "BICより罰則が軽く、クラス数を多めに選びがちです。";
    ADJUSTED_BIC = "Adj. BIC" / "調整済みBIC": "BIC with (n + 2)/24 in place of n, which is a lighter penalty." / "nの代わりに(n + 2)/24を使う、罰則の軽いBICです。";
    CAIC = "CAIC" / "CAIC": "BIC plus the number of parameters: a little stricter." / "BICにパラメータ数を加えた、やや厳しい基準です。";
    AWE = "AWE" / "AWE": "About twice BIC's penalty, so it tends to choose few classes. It is Masyn's -2 LL + 2p(ln n + 1.5); Banfield and Raftery's also has a penalty for overlap." / "罰則がBICの約2倍で、クラス数を少なめに選びがちです。Masynの -2LL + 2p(ln n + 1.5) で、重なりへの罰則も加えるBanfield・Rafteryの定義とは異なります。";
    ICL = "ICL" / "ICL": "BIC plus a penalty for classes that overlap: twice the entropy of the class probabilities, as in Latent GOLD's ICL-BIC. mclust uses only each case's likeliest class, and the opposite sign." / "BICに、クラスの重なりへの罰則（所属確率のエントロピーの2倍）を加えた基準で、Latent GOLDのICL-BICと同じです。mclustは最も可能性の高いクラスだけを使い、符号も逆です。";
    MODEL_DF = "df" / "自由度": "The possible patterns of answers, less 1 and the parameters, as in Mplus. poLCA gives fewer where there are fewer cases than patterns." / "ありうる回答パターンの数から1とパラメータ数を引いた値で、Mplusと同じです。ケース数がパターン数より少ないと、poLCAの値はこれより小さくなります。";
    ENTROPY = "Entropy" / "エントロピー": "How clearly cases fall into one class, from 0 to 1; over 0.8 is clear." / "各ケースの所属がどれだけ明確かを表します（0〜1）。0.8以上なら明確です。";
    SMALLEST = "Smallest class" / "最小クラス": "The share of cases in the smallest class." / "最も小さいクラスの構成比です。";
    FOUND = "Times found" / "再現回数": "How many independent searches ended at this fit. If few did, a better one may exist." / "独立な探索のうち、この解に達した数です。少ないときは、もっとよい解があるかもしれません。";
    SHARE = "Share" / "構成比": "The estimated share of cases in the class." / "そのクラスに属するケースの割合の推定値です。";
    STANDARD_ERROR = "SE" / "標準誤差": "The standard error: how much the estimate would vary between samples." / "標本が変わったときの推定値のばらつきです。";
    AVERAGE_POSTERIOR = "Certainty" / "平均所属確率": "The mean probability of the class among the cases assigned to it; over 70% is good." / "そのクラスに割り当てられたケースの所属確率の平均です。70%以上なら良好です。";
    RESIDUAL = "Bivariate residual" / "2変量残差": "The dependence that the classes leave between two items; over about 4 deserves a look." / "クラスで説明されずに残った2項目間の関連です。およそ4を超えたら要確認です。";
    BOOTSTRAP_P = "Bootstrap p" / "ブートストラップp値": "(1 + replicates at least as extreme) / (1 + replicates), on data simulated from the model." / "モデルから生成したデータにもとづく (1 + 同等以上に極端な回数) / (1 + 反復回数) です。";
    LOG_ODDS = "Log odds" / "対数オッズ": "The logit coefficient: the log of the odds ratio." / "ロジット係数、つまりオッズ比の対数です。";
}
