//! The wordings of common rating scales, folded, from low to high. `|` parts the steps and `,` their wordings.

const SCALES: [&str; 22] = [
    "strongly disagree,completely disagree,totally disagree,disagree strongly|disagree|\
     somewhat disagree,slightly disagree,tend to disagree,disagree somewhat|\
     neither agree nor disagree,neither disagree nor agree,neutral,neither,undecided|\
     somewhat agree,slightly agree,tend to agree,agree somewhat|agree|\
     strongly agree,completely agree,totally agree,agree strongly",
    "extremely dissatisfied|very dissatisfied,very unsatisfied,not at all satisfied|\
     dissatisfied,unsatisfied,not satisfied,moderately dissatisfied|somewhat dissatisfied,slightly dissatisfied|\
     neither satisfied nor dissatisfied,neutral,neither|slightly satisfied|somewhat satisfied,fairly satisfied|\
     satisfied,moderately satisfied|very satisfied|extremely satisfied",
    "extremely unlikely|very unlikely,not at all likely|unlikely|somewhat unlikely|\
     neither likely nor unlikely,neutral|somewhat likely|likely|very likely|extremely likely",
    "not at all important,not important|not very important,slightly important|somewhat important|\
     moderately important,fairly important|important|very important|extremely important",
    "terrible,very poor,very bad|poor,bad|below average|fair,average,ok,okay,neutral|above average|good|very good|\
     excellent",
    "never|almost never|rarely,seldom|occasionally|sometimes|often,frequently|usually,very often,most of the time|\
     almost always|always",
    "never|rarely|yearly|sometimes|monthly,once a month|weekly,once a week|several times a week|daily,every day",
    "none|very low|low|medium,middle,mid,moderate,average,normal|high|very high",
    "none,no pain|minimal|mild,light,slight|moderate|severe,heavy|very severe,extreme",
    "not at all|slightly,a little|somewhat|moderately|quite a bit,a lot|very,very much|extremely",
    "much worse|worse|somewhat worse|same,about the same,unchanged,no change|somewhat better|better,improved|\
     much better",
    "very difficult|difficult|somewhat difficult|neither easy nor difficult,neutral|somewhat easy|easy|very easy",
    "not at all|several days|more than half the days|nearly every day",
    "small|medium|large",
    "全くそう思わない,まったくそう思わない|そう思わない,思わない|\
     あまりそう思わない,あまり思わない,どちらかといえばそう思わない,どちらかというとそう思わない|\
     どちらともいえない,どちらとも言えない,どちらでもない|\
     ややそう思う,少しそう思う,まあそう思う,どちらかといえばそう思う,どちらかというとそう思う|そう思う,思う|\
     とてもそう思う,非常にそう思う,強くそう思う",
    "全くあてはまらない,まったくあてはまらない,全く当てはまらない|あてはまらない,当てはまらない|\
     あまりあてはまらない,あまり当てはまらない|どちらともいえない,どちらとも言えない,どちらでもない|\
     ややあてはまる,やや当てはまる,少しあてはまる|あてはまる,当てはまる|\
     よくあてはまる,とてもあてはまる,非常にあてはまる,よく当てはまる,とても当てはまる,非常に当てはまる",
    "非常に不満,とても不満,大変不満|不満|やや不満,どちらかといえば不満|\
     普通,ふつう,どちらともいえない,どちらとも言えない,どちらでもない|やや満足,まあ満足,どちらかといえば満足|満足|\
     非常に満足,とても満足,大変満足",
    "強く反対|反対|やや反対,どちらかといえば反対|どちらともいえない,どちらとも言えない,どちらでもない|\
     やや賛成,どちらかといえば賛成|賛成|強く賛成",
    "とても悪い,非常に悪い|悪い|やや悪い,あまり良くない|普通,ふつう,どちらともいえない|やや良い,まあ良い|良い,よい|\
     とても良い,非常に良い",
    "とても低い,非常に低い|低い,低|やや低い|普通,ふつう,中,中程度|やや高い|高い,高|とても高い,非常に高い",
    "全くない,まったくない,ない|ほとんどない|あまりない|たまに,たまにある|時々,ときどき,時々ある,ときどきある|\
     よくある,しばしば|ほぼ毎日|いつも,毎日,いつもある",
    "とても少ない|少ない|やや少ない|普通,ふつう|やや多い|多い|とても多い",
];

/// The step of each answer on the first scale that has them all.
pub(super) fn ranks(answers: &[&str]) -> Option<Vec<f64>> {
    let step =
        |scale: &str, answer: &str| scale.split('|').position(|step| step.split(',').any(|wording| wording == answer));
    SCALES.iter().find_map(|scale| answers.iter().map(|answer| Some(step(scale, answer)? as f64)).collect())
}

/// An answer that is offered beside a scale, and so comes after it.
pub(super) fn is_off_scale(answer: &str) -> bool {
    let answers = "don't know|dont know|do not know|not sure|unsure|no opinion|not applicable|no answer|refused|\
        prefer not to say|other|unknown|わからない|分からない|無回答|不明|その他|答えたくない";
    answers.split('|').any(|wording| wording == answer)
}
