//! The cards of how the network trained, and how well it fits.

use super::figures::both_losses;
use crate::learn::metrics::Errors;
use crate::numeric::stats::{extremes, mean};
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Figure, Series, Style};
use crate::report::format::{count, counted, fixed, scientific, significant};
use crate::report::summary::{Card, Content, TextTable};
use crate::run::Stage;
use crate::study::grid::result::GridResult;
use crate::study::grid::samples::Score;
use crate::study::grid::train::{Epoch, Stop, Trained};

const HISTOGRAM_BINS: usize = 20;

fn limits_note() -> &'static str {
    tr!(
        "Two of its inputs are results of the power flow, and within one system the real loss follows from them by the power balance. \
     So it shows how well a small network interpolates these curves. It does not replace a power flow, and says nothing of another network or another pattern of load."
    )
}

/// Which samples a figure is of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subset {
    Training,
    Validation,
    All,
}

impl Subset {
    pub const ALL: [Self; 3] = [Self::Training, Self::Validation, Self::All];

    pub fn name(self) -> &'static str {
        match self {
            Self::Training => tr!("Training"),
            Self::Validation => tr!("Validation"),
            Self::All => tr!("All"),
        }
    }

    pub(super) fn holds(self, validation: bool) -> bool {
        self == Self::All || validation == (self == Self::Validation)
    }
}

pub fn cards(result: &GridResult) -> Vec<Card> {
    let mut cards = vec![
        Card::figure(Stage::Train, performance(result)).in_paper(tr!("Figure 4a")),
        Card::new(
            Stage::Train,
            Content::Text(
                tr!("The neural network, and what it is good for"),
                vec![method(result), limits_note().into()],
            ),
        ),
    ];
    if result.settings.details || result.backpropagation.is_some() {
        cards.push(statistics(result));
    }
    if result.settings.details {
        cards.push(Card::figure(Stage::Train, histogram(result)).in_paper(tr!("Figure 4b")));
        let regressions = Subset::ALL.into_iter().zip([tr!("Figure 5a"), tr!("Figure 5b"), tr!("Figure 5c")]);
        cards.extend(
            regressions.map(|(set, in_paper)| {
                Card::figure(Stage::Train, regression(result, set)).in_paper(in_paper)
            }),
        );
    }
    cards
}

/// Rounded down, so that it never reads as a perfect fit.
pub(super) fn r_squared(r2: f64) -> String {
    fixed((r2 * 1e6).floor() / 1e6, 6)
}

fn stop_name(stop: Stop) -> &'static str {
    match stop {
        Stop::Goal => tr!("the goal"),
        Stop::Epochs => tr!("the epoch limit"),
        Stop::NoStep => tr!("lack of progress"),
    }
}

fn method(result: &GridResult) -> String {
    let (network, settings) = (&result.network, &result.settings);
    trf!(
        "A 3-{}-2 network of tanh units maps λ and the slack bus’s P and Q to both losses. Levenberg-Marquardt trained it on {} for {}, and was stopped by {}.{} \
         The {} validation samples decided nothing; R² on them is {}.",
        settings.hidden,
        counted(network.training.samples, tr!("sample")),
        counted(network.epochs(), tr!("epoch")),
        stop_name(network.stop),
        if settings.starts > 1 {
            trf!(" It is the best of {} starts, by training error.", settings.starts)
        } else {
            String::new()
        },
        count(network.validation.samples),
        r_squared(network.validation.r2),
    )
}

fn performance(result: &GridResult) -> Figure {
    let lines = |trained: &Trained, suffix: &str, style| {
        let line = |label: &str, tone, mse: fn(&Epoch) -> f64| {
            Series::new(
                format!("{label}{suffix}"),
                tone,
                style,
                (0..).map(f64::from).zip(trained.history.iter().map(mse)),
            )
        };
        [
            line(tr!("Training"), Tone::Grey, |epoch| epoch.training_mse),
            line(tr!("Validation"), Tone::Purple, |epoch| epoch.validation_mse),
        ]
    };
    let mut series = Vec::from(lines(&result.network, "", Style::Line));
    series.extend(
        result.backpropagation.iter().flat_map(|plain| lines(plain, tr!(", backpropagation"), Style::Dashed)),
    );
    let (goal, epochs) =
        (result.settings.goal, series.iter().map(|line| line.points.len() - 1).max().unwrap_or(0));
    series
        .extend((goal > 0.0).then(|| {
            Series::new(tr!("Goal"), Tone::Ink, Style::Guide, [(0.0, goal), (epochs as f64, goal)])
        }));
    Figure::plot(
        tr!("Training the neural network"),
        Axis::whole(tr!("Epoch")),
        Axis::logarithmic(tr!("Mean squared error (pu²)")),
        series,
    )
}

fn statistics(result: &GridResult) -> Card {
    let labels = [
        tr!("Samples"),
        tr!("Epochs"),
        tr!("Stopped by"),
        tr!("Time (ms)"),
        "MSE (pu²)",
        "R²",
        "MAPE (%)",
        tr!("Signed MAPE (%)"),
        "Kruskal-Wallis p",
    ];
    let column = |title: String, trained: &Trained, score: Score| {
        let run = [
            count(score.samples),
            count(trained.epochs()),
            stop_name(trained.stop).into(),
            fixed(trained.milliseconds, 0),
        ];
        let fit = [
            scientific(score.mse),
            r_squared(score.r2),
            significant(score.mape),
            significant(score.signed_mape),
            fixed(score.kruskal_wallis_p, 4),
        ];
        (title, run.into_iter().chain(fit).collect())
    };
    let runs = [(&result.network, "")]
        .into_iter()
        .chain(result.backpropagation.iter().map(|plain| (plain, tr!(", backpropagation"))));
    let columns = runs.flat_map(|(trained, suffix)| {
        [
            column(trf!("Training{suffix}"), trained, trained.training),
            column(trf!("Validation{suffix}"), trained, trained.validation),
        ]
    });
    let note = tr!(
        "Only the validation figures are accuracy: the training ones are in sample. The signed MAPE is the paper’s equation 4, in which errors cancel. \
         A p-value above 0.05 says that solved and predicted losses are distributed alike, not that they agree sample by sample."
    );
    let stage = if result.backpropagation.is_some() { Stage::Backpropagate } else { Stage::Train };
    Card::table(stage, TextTable::of_columns(tr!("Training and validation"), tr!("Figure"), &labels, columns))
        .note(note)
        .in_paper(tr!("Table 1"))
        .wide()
}

/// One loss, solved and predicted, in per unit.
fn pairs(result: &GridResult, set: Subset, loss: usize) -> impl Iterator<Item = (f64, f64)> + Clone {
    let samples = result.samples().filter(move |(_, _, predicted)| set.holds(predicted.validation));
    samples.map(move |(system, sample, predicted)| {
        (
            (both_losses()[loss].solved)(sample) / system.case.base_mva,
            (both_losses()[loss].predicted)(predicted) / system.case.base_mva,
        )
    })
}

fn histogram(result: &GridResult) -> Figure {
    let errors = |set| {
        pairs(result, set, 0).chain(pairs(result, set, 1)).map(|(solved, predicted)| solved - predicted)
    };
    let (low, high) = extremes(errors(Subset::All));
    let width = ((high - low) / HISTOGRAM_BINS as f64).max(f64::MIN_POSITIVE);
    let series = [(Subset::Training, Tone::Grey), (Subset::Validation, Tone::Purple)].map(|(set, tone)| {
        let mut counts = [0.0; HISTOGRAM_BINS];
        errors(set)
            .for_each(|error| counts[(((error - low) / width) as usize).min(HISTOGRAM_BINS - 1)] += 1.0);
        Series::new(
            set.name(),
            tone,
            Style::Column,
            (0..).map(|bin| low + width * (f64::from(bin) + 0.5)).zip(counts),
        )
    });
    Figure::plot(
        tr!("Histogram of the errors"),
        Axis::linear(tr!("Solved less predicted loss (pu)")),
        Axis::whole(tr!("Losses")),
        series.into(),
    )
}

fn regression(result: &GridResult, set: Subset) -> Figure {
    let mut series: Vec<Series> = (0..2)
        .map(|loss| {
            Series::new(both_losses()[loss].name, Tone::nth(loss), Style::Dot, pairs(result, set, loss))
        })
        .collect();
    let r2 = mean((0..2).filter_map(|loss| Errors::of(pairs(result, set, loss)).r2));
    series.push(Series::diagonal(
        tr!("Predicted equals solved"),
        (0..2).flat_map(|loss| pairs(result, set, loss)).map(|pair| pair.0),
    ));
    Figure::plot(
        trf!("{} samples, R² {}", set.name(), r_squared(r2)),
        Axis::linear(tr!("Solved loss (pu)")),
        Axis::linear(tr!("Predicted loss (pu)")),
        series,
    )
}
