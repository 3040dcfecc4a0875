//! Whether the classes are separate groups, in words. The headline goes by the verdict's kind, and the rest by its evidence.

use super::Writer;
use crate::mixture::{Evidence, SMALLEST_GROUP, VALLEY_LEVEL, Valleys, Verdict, VerdictKind};
use crate::report::document::Block;
use crate::report::format::{amount, fixed, p_value, percent, stated_p};
use crate::report::{Language, tr};

impl<'a> Writer<'a> {
    /// `None` during the search, and while a model other than the recommended one is on view.
    pub(super) fn verdict_on_view(self) -> Option<&'a Verdict> {
        let classes = self.fitted.classes;
        (classes.recommended() == Some(self.fitted.index)).then(|| classes.verdict())?
    }

    /// `may_be_more` says that the largest model tried was clearly the best.
    pub(super) fn verdict_headline(self, verdict: &Verdict, may_be_more: bool) -> String {
        let (classes, l, count) = (self.fitted.classes, self.l, self.fitted.class_count());
        let (cases, groups) = (amount(classes.cases), verdict.groups.unwrap_or(1));
        // Joined classes may still differ in their categorical items.
        let may_be_more_groups = if groups == count {
            may_be_more
        } else {
            self.has_categorical_items() && !classes.items.numeric.is_empty()
        };
        let (has_one_class, count, groups) = (count == 1, with_counter(count, l), with_counter(groups, l));
        match verdict.kind {
            VerdictKind::Groups if may_be_more_groups => tr!(
                l,
                "The {cases} cases fall into at least {groups} separate groups.",
                "{cases}件のデータは、少なくとも{groups}のグループに分かれています。"
            ),
            VerdictKind::Groups => tr!(
                l,
                "The {cases} cases fall into {groups} separate groups.",
                "{cases}件のデータは、{groups}のグループに分かれています。"
            ),
            VerdictKind::Continuum => tr!(
                l,
                "The {cases} cases differ by degree, with no sign of separate groups.",
                "{cases}件のデータの違いは連続的で、グループに分かれている様子はありません。"
            ),
            VerdictKind::One => tr!(
                l,
                "The {cases} cases give no clear evidence of hidden groups.",
                "{cases}件のデータに、はっきりした隠れたグループは見られません。"
            ),
            VerdictKind::Unclear if has_one_class => tr!(
                l,
                "No sound model with more than one class was found for the {cases} cases.",
                "{cases}件のデータでは、2クラス以上の適切なモデルは得られませんでした。"
            ),
            VerdictKind::Unclear if may_be_more => tr!(
                l,
                "It takes at least {count} classes to describe the {cases} cases.",
                "{cases}件のデータを説明するには、少なくとも{count}のクラスが必要です。"
            ),
            VerdictKind::Unclear => tr!(
                l,
                "The {cases} cases are best described by {count} classes.",
                "{cases}件のデータは、{count}のクラスで最もよく説明できます。"
            ),
        }
    }

    /// Why the verdict is what it is, and what the classes then are. One class needs no more than the models' comparison.
    pub(super) fn verdict_reason(self, verdict: &Verdict) -> Option<String> {
        let (l, count) = (self.l, self.fitted.class_count());
        let mut sentences = match &verdict.evidence {
            Evidence::NotTested if count == 1 => return None,
            Evidence::NotTested => vec![tr!(
                l,
                "Whether they are separate groups or differences of degree was not tested.",
                "別々のグループなのか、程度の違いなのかは検定していません。"
            )],
            Evidence::SmallClasses => vec![self.small_classes(&[0])?],
            Evidence::Valleys(valleys) => self.valleys_reason(verdict.kind, valleys),
            Evidence::Traits(rivals) => {
                let small = verdict.groups.and_then(|groups| self.small_classes(&Vec::from_iter(0..groups)));
                [self.traits_reason(verdict.kind, rivals)].into_iter().chain(small).collect()
            }
        };
        if verdict.kind == VerdictKind::Continuum {
            sentences.push(tr!(
                l,
                "Use the {} classes as convenient slices.",
                "{}のクラスは、便宜的な区分として使ってください。",
                with_counter(count, l)
            ));
        }
        Some(sentences.join(l.pick(" ", "")))
    }

    /// The picture that shows why.
    pub(super) fn verdict_figure(self, verdict: &Verdict) -> Option<Block> {
        match &verdict.evidence {
            Evidence::NotTested | Evidence::SmallClasses => None,
            Evidence::Valleys(valleys) => self.valleys_figure(verdict.kind, valleys),
            Evidence::Traits(rivals) => Some(self.traits_figure(rivals)),
        }
    }

    /// For the methods paragraph.
    pub(super) fn verdict_method(self, verdict: &Verdict) -> Option<String> {
        match &verdict.evidence {
            Evidence::NotTested | Evidence::SmallClasses => None,
            Evidence::Valleys(valleys) => Some(self.valleys_method(valleys)),
            Evidence::Traits(rivals) => Some(self.traits_method(rivals)),
        }
    }

    /// For the results paragraph.
    pub(super) fn verdict_result(self, verdict: &Verdict) -> Option<String> {
        let (l, smallest) = (self.l, percent(SMALLEST_GROUP, 0));
        match &verdict.evidence {
            Evidence::NotTested if self.fitted.class_count() == 1 => None,
            Evidence::NotTested => Some(tr!(
                l,
                "The classes describe the data; we did not test whether they are separate groups.",
                "クラスはデータを記述するものであり、別々の集団であるかどうかは検定していない。"
            )),
            Evidence::SmallClasses => Some(tr!(
                l,
                "Only one class held {smallest} of the cases or more, so there was no clear evidence of separate groups.",
                "全体の{smallest}以上を占めるクラスは1つだけであり、別々の集団があるという明確な証拠はなかった。"
            )),
            Evidence::Valleys(valleys) => Some(self.valleys_result(verdict.kind, valleys)),
            Evidence::Traits(rivals) => Some(self.traits_result(verdict.kind, rivals)),
        }
    }

    fn has_categorical_items(self) -> bool {
        !self.fitted.classes.items.categorical.is_empty()
    }

    fn valleys_reason(self, kind: VerdictKind, valleys: &Valleys) -> Vec<String> {
        let l = self.l;
        let finding = match (kind, self.has_categorical_items()) {
            (VerdictKind::Groups, false) => l.pick(
                "Between the groups lies a valley: a stretch with fewer cases than on either side.",
                "グループの間には、両側よりケースの少ない「谷」があります。",
            ),
            (VerdictKind::Groups, true) => l.pick(
                "In the numeric items a valley lies between the groups, where cases are fewer than on either side.",
                "数値項目で見ると、グループの間には両側よりケースの少ない「谷」があります。",
            ),
            (VerdictKind::Continuum, _) => l.pick(
                "The classes run into each other, with no clear valley (a stretch with few cases) between them. One population that is not bell-shaped would look the same, and so would groups that overlap a lot.",
                "クラスの間にケースの少ない「谷」は見つからず、互いにつながっています。釣鐘型でない1つの集団でも、大きく重なった複数の集団でも、同じように見えます。",
            ),
            (_, false) if valleys.has_inner_valley => l.pick(
                "It is unclear whether there are separate groups. The classes run into each other, and one population that is not bell-shaped could look the same. There is a valley, but it does not follow the classes.",
                "グループに分かれているかどうかは判断できません。クラスは互いにつながっており、釣鐘型でない1つの集団でも同じように見えることがあります。分布に「谷」はありますが、クラスの境目とは一致しません。",
            ),
            (_, false) => l.pick(
                "It is unclear whether they are separate groups: the data can neither show a valley between them nor rule one out. One population that is not bell-shaped could look the same.",
                "別々のグループかどうかは判断できません。クラスの間に「谷」があるとも、ないとも言えないためです。釣鐘型でない1つの集団でも、同じように見えることがあります。",
            ),
            (_, true) => l.pick(
                "It is unclear whether they are separate groups: the numeric items show no clear valley between them, and the other items were not tested.",
                "別々のグループかどうかは判断できません。数値項目ではクラスの間にはっきりした「谷」がなく、ほかの項目は検定していません。",
            ),
        };
        let mut sentences = vec![finding.to_string()];
        if kind == VerdictKind::Groups {
            sentences.extend(self.joined_classes(valleys).map(|joined| {
                tr!(
                    l,
                    "{joined} count as one group, with no clear valley between them.",
                    "{joined}は、間にはっきりした谷がないため1つのグループと数えます。"
                )
            }));
            sentences.extend(self.small_classes(&valleys.members.concat()));
        }
        sentences
    }

    /// For each group of several classes, their names.
    fn joined_classes(self, valleys: &Valleys) -> impl Iterator<Item = String> {
        valleys.members.iter().filter(|group| group.len() > 1).map(move |group| self.class_list(group))
    }

    pub(super) fn class_list(self, classes: &[usize]) -> String {
        self.l.quote_all(classes.iter().map(|&class| &self.names[class]))
    }

    /// Names the classes that are not among `counted`.
    fn small_classes(self, counted: &[usize]) -> Option<String> {
        let small: Vec<usize> = (0..self.names.len()).filter(|class| !counted.contains(class)).collect();
        let (l, names, smallest) = (self.l, self.class_list(&small), percent(SMALLEST_GROUP, 0));
        let subject = if small.len() == 1 { format!("{names} has") } else { format!("{names} each have") };
        let english = format!("{subject} under {smallest} of the cases, too few to count as a group.");
        let japanese = format!("{names}は全体の{smallest}未満と小さいため、グループには数えません。");
        (!small.is_empty()).then(|| l.pick(&english, &japanese).into())
    }

    fn valleys_method(self, valleys: &Valleys) -> String {
        let (l, items) = (self.l, &self.fitted.classes.items.numeric);
        let (level, smallest) = (percent(VALLEY_LEVEL, 0), percent(SMALLEST_GROUP, 0));
        let along = match &items[..] {
            [item] => tr!(l, "in {}", "{}について", self.titles([&item.name])),
            _ => tr!(
                l,
                "along their cross-fitted linear discriminant in the numeric items",
                "数値項目の線形判別軸（交差適合）の上で"
            ),
        };
        let mut text = tr!(
            l,
            "To count separate groups, we joined classes, nearest first, unless Hartigan's dip test found a valley between them {along} at the {level} level. Ties were broken within the rounding step, and classes and modes with under {smallest} of the cases did not count.",
            "別々の集団の数を求めるため、{along}Hartiganのdip検定（有意水準{level}）を行い、間に谷が認められないクラスを近いものから順に併合した。同じ値は丸めの幅の中に散らし、全体の{smallest}未満のクラスや峰は数えなかった。"
        );
        if !valleys.log_items.is_empty() {
            let titles = self.titles(valleys.log_items.iter().map(|&item| &items[item].name));
            text += &tr!(l, " The test took {titles} on the log scale.", "この検定では{titles}を対数変換した。");
        }
        text
    }

    fn valleys_result(self, kind: VerdictKind, valleys: &Valleys) -> String {
        let (l, groups) = (self.l, valleys.members.len());
        let test = format!("dip = {}, {}", fixed(valleys.dip.statistic, 3), stated_p(p_value(valleys.dip.p.ln())));
        let smallest = percent(SMALLEST_GROUP, 0);
        // In a large sample a ripple can be significant.
        let none = match valleys.dip.p <= VALLEY_LEVEL {
            true => tr!(
                l,
                "No valley between the classes set apart as much as {smallest} of the cases ({test})",
                "クラスの間に全体の{smallest}以上を分ける谷は認められず（{test}）"
            ),
            false => {
                tr!(l, "No valley was found between the classes ({test})", "クラスの間に谷は認められず（{test}）")
            }
        };
        match kind {
            VerdictKind::Groups => {
                let nearest = if groups > 2 { l.pick("for the nearest two, ", "最も近い2つで ") } else { "" };
                let found = tr!(
                    l,
                    "Valleys in the numeric items separated {} groups ({nearest}{test}).",
                    "数値項目の分布の谷により、{}の集団に分かれた（{nearest}{test}）。",
                    with_counter(groups, l)
                );
                let joined = self
                    .joined_classes(valleys)
                    .map(|joined| tr!(l, " {joined} formed one group.", "{joined}は1つの集団をなした。"));
                found + &joined.collect::<String>()
            }
            VerdictKind::Continuum => tr!(
                l,
                "{none}, so we treat them as slices of a continuum.",
                "{none}、クラスは連続的な分布の便宜的な区分として扱った。"
            ),
            VerdictKind::One | VerdictKind::Unclear if valleys.has_inner_valley => tr!(
                l,
                "{none}, but one lay elsewhere, so separate groups could not be ruled out.",
                "{none}、別の位置に谷があったため、別々の集団があるかどうかは判断できなかった。"
            ),
            VerdictKind::One | VerdictKind::Unclear => tr!(
                l,
                "{none}, but the test could not rule out separate groups.",
                "{none}、別々の集団であるかどうかは判断できなかった。"
            ),
        }
    }
}

/// A number of classes or groups. Japanese counts with つ only up to nine.
pub(super) fn with_counter(count: usize, l: Language) -> String {
    format!("{count}{}", l.pick("", if count > 9 { "個" } else { "つ" }))
}
