//! The three processes that can be watched a step at a time.

use super::figure::palette::Tone;
use super::figure::{Axis, Figure, Series, Style};
use super::format::{fixed, scientific, significant};
use super::grid::figures::loading_axis;
use super::grid::names::system_name;
use crate::study::job::StudyResult;

pub struct Film {
    pub name: &'static str,
    title: String,
    axes: fn() -> [Axis; 2],
    /// Each line's label and points. All have one for each step.
    lines: Vec<(&'static str, Vec<(f64, f64)>)>,
    captions: Vec<String>,
}

/// Boosting has one only where learning curves were drawn.
pub fn films(result: &StudyResult) -> Vec<Film> {
    let numbered = |first: u32, values: &mut dyn Iterator<Item = f64>| {
        (first..).map(f64::from).zip(values).collect::<Vec<_>>()
    };
    match result {
        StudyResult::Areas(result) => {
            Vec::from_iter(result.curves.first().filter(|curve| !curve.test.is_empty()).map(|curve| {
                Film {
                    name: tr!("Boosting"),
                    title: tr!("The error after each tree").into(),
                    axes: || [Axis::whole(tr!("Trees")), Axis::linear("MSE")],
                    lines: vec![
                        (tr!("Training rows"), numbered(1, &mut curve.training.iter().copied())),
                        (tr!("Unseen rows"), numbered(1, &mut curve.test.iter().copied())),
                    ],
                    captions: (1..)
                        .zip(curve.training.iter().zip(&curve.test))
                        .map(|(tree, (&seen, &unseen))| {
                            trf!(
                                "Tree {tree}: {} in sample, {} on unseen rows.",
                                significant(seen),
                                significant(unseen)
                            )
                        })
                        .collect(),
                }
            }))
        }
        StudyResult::Grid(result) => {
            let (system, history) = (&result.systems[0].solved, &result.network.history);
            let curve = &system.curve;
            let captions = curve.samples.iter().enumerate().map(|(index, sample)| {
                let place = [tr!("Upper branch"), tr!("The critical point"), tr!("Lower branch")]
                    [(index.cmp(&curve.critical) as i8 + 1) as usize];
                trf!(
                    "{place}: λ {}, {}\u{a0}pu, {}\u{a0}MW lost.",
                    fixed(sample.lambda, 4),
                    fixed(sample.voltage, 3),
                    significant(sample.totals.p_loss_mw)
                )
            });
            let continuation = Film {
                name: tr!("Continuation"),
                title: trf!("Tracing bus {} of {}", curve.weakest_bus, system_name(&system.name)),
                axes: || [loading_axis(), Axis::linear(tr!("Voltage (pu)"))],
                lines: vec![(
                    tr!("Solved so far"),
                    curve.samples.iter().map(|sample| (sample.lambda, sample.voltage)).collect(),
                )],
                captions: captions.collect(),
            };
            let training = Film {
                name: tr!("Training"),
                title: tr!("The error after each epoch").into(),
                axes: || [Axis::whole(tr!("Epoch")), Axis::logarithmic(tr!("Mean squared error (pu²)"))],
                lines: vec![
                    (tr!("Training"), numbered(0, &mut history.iter().map(|epoch| epoch.training_mse))),
                    (tr!("Validation"), numbered(0, &mut history.iter().map(|epoch| epoch.validation_mse))),
                ],
                captions: (0..)
                    .zip(history)
                    .map(|(number, epoch)| {
                        trf!(
                            "Epoch {number}: {} in training, {} in validation.",
                            scientific(epoch.training_mse),
                            scientific(epoch.validation_mse)
                        )
                    })
                    .collect(),
            };
            vec![continuation, training]
        }
    }
}

impl Film {
    pub fn last_step(&self) -> usize {
        self.captions.len() - 1
    }

    pub fn caption(&self, step: usize) -> &str {
        &self.captions[step.min(self.last_step())]
    }

    pub fn frame(&self, step: usize) -> Figure {
        let (step, lines) = (step.min(self.last_step()), self.lines.iter().enumerate());
        // The whole course, in the background's colour, holds the axes still.
        let unseen = lines
            .clone()
            .map(|(_, (_, points))| Series::new("", Tone::Paper, Style::Guide, points.iter().copied()));
        let so_far = lines.clone().map(|(index, (label, points))| {
            Series::new(*label, Tone::nth(index), Style::Line, points[..=step].iter().copied())
        });
        let now = lines
            .map(|(index, (_, points))| Series::new("", Tone::nth(index), Style::Diamond, [points[step]]));
        let [x, y] = (self.axes)();
        let mut figure = Figure::plot(self.title.clone(), x, y, unseen.chain(so_far).chain(now).collect());
        figure.legend.retain(|key| !key.label.is_empty());
        figure
    }
}
