//! The cards of ranking and selection.

use super::rows_used;
use crate::numeric::order::sorted_by_key;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Body, Figure, Key, Part, Series, Style};
use crate::report::format::{counted, fixed, list, quoted, significant};
use crate::report::summary::{Card, TextTable};
use crate::run::Stage;
use crate::study::areas::derived::{Derived, DerivedUse};
use crate::study::areas::prepare::{MOST_FEATURES, Selection, TRIAL_ROWS};
use crate::study::areas::read::SAMPLE_ROWS;
use crate::study::areas::result::{AreaResult, RankedFeature};

const MOST_BARS: usize = 12;

pub fn cards(result: &AreaResult) -> Vec<Card> {
    let mut cards = vec![importance(result)];
    if let Some(selection) = &result.selection {
        cards.extend([spearman(result), errors_by_count(result, selection)]);
    }
    cards.extend(result.derived.iter().map(|found| derived(result, found)));
    cards
}

fn derived(result: &AreaResult, DerivedUse { folds, errors }: &DerivedUse) -> Card {
    let rows = folds.iter().map(|&(kind, chosen)| {
        let name = match kind {
            Derived::ImpliedRating => tr!("Implied rating: supply ÷ (load rate × power factor)"),
            Derived::LineLoading => tr!("Line loading: load rate × length ÷ (section × power factor)"),
            Derived::MetersPerEnergy => tr!("Meters for each unit of energy"),
        };
        vec![name.into(), trf!("{chosen} of {}", result.settings.folds)]
    });
    let [without, with] = errors.map(significant);
    let note = trf!(
        "Each fold keeps those that lower the error on a third of its own training rows. There the mean absolute error is {without} points without them, and {with} with them. The choice flatters that figure: for a fair one, turn them off and compare the RMSE."
    );
    Card::table(
        Stage::Rank,
        TextTable::new(tr!("Derived features"), [tr!("Feature"), tr!("Folds that chose it")], rows),
    )
    .note(note)
    .settings(&["derived"])
    .wide()
}

fn bars(
    result: &AreaResult,
    title: &str,
    axis: &str,
    most: f64,
    bar: impl Fn(&RankedFeature) -> Option<(f64, String)>,
) -> Figure {
    let shown = &result.features[..MOST_BARS.min(result.features.len())];
    let parts = shown.iter().filter_map(|feature| {
        let (value, detail) = bar(feature)?;
        Some(Part {
            label: feature.name.clone(),
            value,
            detail,
            tone: if feature.filtered_out { Tone::Grey } else { Tone::Blue },
        })
    });
    let keys = [
        Key::new(tr!("Kept"), Tone::Blue, Style::Square),
        Key::new(tr!("Filtered out"), Tone::Grey, Style::Square),
    ];
    Figure {
        title: if shown.len() < result.features.len() {
            trf!("{title}, the top {MOST_BARS}")
        } else {
            title.into()
        },
        legend: keys.into_iter().filter(|_| shown.iter().any(|feature| feature.filtered_out)).collect(),
        body: Body::Bars { parts: parts.collect(), axis: axis.into(), most },
    }
}

fn importance(result: &AreaResult) -> Card {
    let figure = bars(
        result,
        tr!("Importance of the features"),
        tr!("Importance (top feature = 100)"),
        100.0,
        |feature| {
            let correlation = feature.spearman.map_or(String::new(), |rho| format!(" · ρ {}", fixed(rho, 2)));
            Some((feature.importance, fixed(feature.importance, 0) + &correlation))
        },
    );
    let mut note = trf!(
        "The squared error that boosted trees remove with each feature, on {}. ρ is Spearman’s rank correlation with {}.",
        rows_used(result.ranked_rows, result.ranked_rows == SAMPLE_ROWS),
        quoted(&result.target_name),
    );
    if result.features.len() > MOST_FEATURES {
        note += &trf!(
            " Each fold chose at most {MOST_FEATURES} of the {} features for itself.",
            result.features.len()
        );
    }
    Card::figure(Stage::Rank, figure).note(note).in_paper(tr!("Figure 4a"))
}

fn spearman(result: &AreaResult) -> Card {
    let figure = bars(result, tr!("Spearman’s coefficient"), tr!("Size of ρ"), 1.0, |feature| {
        feature.spearman.map(|rho| (rho, fixed(rho, 3)))
    });
    let filtered: Vec<String> = result
        .features
        .iter()
        .filter(|feature| feature.filtered_out)
        .map(|feature| quoted(&feature.name))
        .collect();
    let outcome = match filtered.len() {
        0 => tr!("no feature").into(),
        1..=4 => list(filtered, tr!("and")),
        many => counted(many, tr!("feature")),
    };
    let note = trf!(
        "A feature that is low on both scores is filtered out. On the whole table that is {outcome}. Tied values share their mean rank."
    );
    Card::figure(Stage::Rank, figure)
        .note(note)
        .in_paper(tr!("Figure 4b"))
        .settings(&["min_importance", "min_spearman"])
}

fn errors_by_count(result: &AreaResult, selection: &Selection) -> Card {
    let points = selection.mse_by_count.iter().map(|&(count, mse)| (count as f64, mse));
    let series = vec![
        Series::new(tr!("Mean over the folds"), Tone::Blue, Style::Line, points.clone()),
        Series::new(
            tr!("Least error"),
            Tone::Vermilion,
            Style::Diamond,
            points.min_by(|a, b| a.1.total_cmp(&b.1)),
        ),
    ];
    let counts = sorted_by_key(selection.counts.clone(), |&count| count);
    let choices = counts
        .chunk_by(|a, b| a == b)
        .map(|same| trf!("{} in {}", counted(same[0], tr!("feature")), counted(same.len(), tr!("fold"))));
    let sampled = if result.accuracy.training_rows > TRIAL_ROWS {
        trf!(", from {}", rows_used(TRIAL_ROWS, true))
    } else {
        String::new()
    };
    let note = trf!(
        "Each fold ranks and filters for itself, then keeps the set with the least error on a fifth of its training rows{sampled}: {}.",
        list(choices, tr!("and"))
    );
    let figure = Figure::plot(
        tr!("Error against the number of features"),
        Axis::whole(tr!("Top-ranked features used")),
        Axis::linear(tr!("MSE on the inner hold-out")),
        series,
    );
    Card::figure(Stage::Select, figure).note(note).in_paper(tr!("Figure 5"))
}
