//! The cards of the three checks that the network paper lacks.

use super::training::r_squared;
use crate::numeric::order::sorted_by;
use crate::numeric::stats::extremes;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Figure, Series, Style};
use crate::report::format::{count, counted, scientific, significant};
use crate::report::summary::{Card, TextTable};
use crate::run::Stage;
use crate::study::grid::checks::Checks;
use crate::study::grid::result::GridResult;
use crate::study::grid::samples::{NOSE_SHARE, Score};

pub fn cards(result: &GridResult, checks: &Checks) -> [Card; 2] {
    let own = result.network.validation;
    let row = |name: &str, score: Score| {
        vec![name.into(), count(score.samples), scientific(score.mse), r_squared(score.r2)]
    };
    let rows = [
        Some(row(tr!("The network"), own)),
        checks.linear.map(|score| row(tr!("A linear fit"), score)),
        Some(row(tr!("The network, with each nose unseen"), checks.nose)),
    ];
    let table = TextTable::new(
        tr!("A linear baseline, and an unseen nose"),
        [tr!("Model"), tr!("Unseen samples"), "MSE (pu²)", "R²"],
        rows.into_iter().flatten(),
    );
    let against = |score: Score| significant(score.mse / own.mse);
    let note = trf!(
        "{}A random split leaves each validation sample between two neighbours. Without the {}\u{a0}% of samples nearest each critical point, \
         the network must bridge a gap, and its error there is {} times as large.",
        checks.linear.map_or(String::new(), |score| trf!(
            "A linear fit has {} times the network’s error. ",
            against(score)
        )),
        100.0 * NOSE_SHARE,
        against(checks.nose),
    );
    [Card::table(Stage::Check, table).note(note), spread(checks)]
}

fn spread(checks: &Checks) -> Card {
    let errors = sorted_by(checks.seeds.iter().map(|pair| pair.1).collect(), f64::total_cmp);
    let last = errors.len() - 1;
    let (least, middle, most) =
        (errors[0], errors[last / 2].midpoint(errors[last.div_ceil(2)]), errors[last]);
    let points = checks.seeds.iter().map(|&(seed, mse)| (f64::from(seed), mse));
    let (first, last) = extremes(points.clone().map(|point| point.0));
    let series = vec![
        Series::new(tr!("One seed"), Tone::Purple, Style::Square, points),
        Series::new(tr!("Median"), Tone::Ink, Style::Guide, [(first, middle), (last, middle)]),
    ];
    let [least, middle, most] = [least, middle, most].map(scientific);
    let note = trf!(
        "The seed decides the split and the first weights. Over {}, the error runs from {least} to {most}, with a median of {middle}.",
        counted(checks.seeds.len(), tr!("seed"))
    );
    Card::figure(
        Stage::Check,
        Figure::plot(
            tr!("The spread over seeds"),
            Axis::whole(tr!("Seed")),
            Axis::logarithmic(tr!("Validation MSE (pu²)")),
            series,
        ),
    )
    .note(note)
}
