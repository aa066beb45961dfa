//! Six lessons. Each runs a study, asks for a prediction, changes one thing and runs it again.
//! The seed picks the numbers, and the right answer is worked out from the two results.

use super::format::{count, counted, fixed, significant};
use crate::numeric::random::derive;
use crate::study::address::{Address, LESSON_KEY};
use crate::study::areas::result::AreaResult;
use crate::study::job::StudyResult;

const PLANTED_THEFTS: &str = include_str!("../../assets/simulated-city.thefts.txt");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lesson {
    Nose,
    Limits,
    Outage,
    Overfitting,
    Radius,
    Theft,
}

/// A lesson, for one seed.
pub struct Exercise {
    pub setting: String,
    pub question: String,
    pub options: [&'static str; 3],
    pub change: String,
    /// The study's address before the change and after it.
    pub addresses: [String; 2],
    pub moral: &'static str,
}

/// Which option came true, and the numbers that show it.
pub type Revealed = (usize, String);

impl Lesson {
    pub fn in_address(fragment: &str) -> Option<Self> {
        let word = Address::value_in(fragment, LESSON_KEY)?;
        Self::ALL.into_iter().find(|lesson| lesson.names().0.eq_ignore_ascii_case(&word))
    }

    pub const ALL: [Self; 6] =
        [Self::Nose, Self::Limits, Self::Outage, Self::Overfitting, Self::Radius, Self::Theft];

    /// Its word in the address, and its title.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Nose => ("nose", tr!("The nose of a two-bus system")),
            Self::Limits => ("limits", tr!("Reactive limits")),
            Self::Outage => ("outage", tr!("An outage and a capacitor")),
            Self::Overfitting => ("overfitting", tr!("Overfitting and cross-validation")),
            Self::Radius => ("radius", tr!("DBSCAN’s radius")),
            Self::Theft => ("theft", tr!("Finding theft")),
        }
    }

    pub fn exercise(self, seed: u32) -> Exercise {
        let pick = |draw: usize, options: &[&'static str]| {
            options[(derive(seed.into(), self.names().0, draw) % options.len() as u64) as usize]
        };
        let addresses = |study: &str, settings: [String; 2]| {
            settings.map(|own| format!("#/{study}&{own}&seed={seed}").replace("&&", "&"))
        };
        match self {
            Self::Nose => {
                let q = pick(0, &["35", "45", "60", "75", "90", "110"]);
                Exercise {
                    setting: tr!("One line feeds one load of 100\u{a0}MW and 25\u{a0}Mvar. As the load grows its voltage falls, up to the nose of the curve below. Past that there is no solution.").into(),
                    question: trf!("Let the load draw {q}\u{a0}Mvar, at the same real power. How much of the margin to collapse is left?"),
                    options: [tr!("Over three quarters"), tr!("From half to three quarters"), tr!("Under half")],
                    change: trf!("Draw {q}\u{a0}Mvar"),
                    addresses: addresses("grid?case=two_bus", [String::new(), format!("edits=load:2:100:{q}")]),
                    moral: tr!("Reactive current through the line’s reactance lowers the voltage directly, so a poor power factor brings the nose in."),
                }
            }
            Self::Limits => Exercise {
                setting: tr!("Here the generators hold their voltages whatever reactive power that takes. Real ones have a limit.").into(),
                question: tr!("With those limits, how much of the margin to collapse is left?").into(),
                options: [tr!("Over three quarters"), tr!("From half to three quarters"), tr!("Under half")],
                change: tr!("Turn the limits on").into(),
                addresses: addresses(&format!("grid?case={}", pick(0, &["ieee14", "ieee30", "ieee57", "ieee118"])), ["q_limits=off".into(), String::new()]),
                moral: tr!("A generator at its limit no longer holds its voltage. Each marked event bends the curve down, so a study without limits promises a margin that is not there."),
            },
            Self::Outage => {
                let (line, size) = (pick(0, &["1-5", "2-3", "2-4", "4-5", "6-13", "9-14"]), pick(1, &["10", "20", "35", "50"]));
                Exercise {
                    setting: trf!("IEEE\u{a0}14 has lost its line {line}. Its curve lies over the one that it had before."),
                    question: trf!("How much of the lost margin does a capacitor of {size}\u{a0}Mvar at bus\u{a0}14 win back?"),
                    options: [tr!("Under half"), tr!("Half or more, but not all"), tr!("All of it")],
                    change: tr!("Add the capacitor").into(),
                    addresses: addresses("grid?case=ieee14", [format!("edits=trip:{line}"), format!("edits=trip:{line},cap:14:{size}")]),
                    moral: tr!("Reactive power does not travel well, so a capacitor helps most beside the trouble. Its output also falls with the square of the voltage, just when it is needed."),
                }
            }
            Self::Overfitting => {
                let (depth, plain) = (pick(0, &["8", "10", "12", "16"]), "areas?sample=city&curves=on&trees=150&curve_trees=150&derived=off&trend=off&huber=off&early_stop=off&penalty=0&min_leaf=1&leaves=256");
                Exercise {
                    setting: tr!("Plain boosted trees of depth 3 predict the loss rates of a simulated city. The learning curves below show their error on the rows that they train on, and on others.").into(),
                    question: trf!("Trees of depth {depth} fit the training rows far better. What happens to the error on areas that they never saw?"),
                    options: [tr!("It falls by over 3\u{a0}%"), tr!("It stays within 3\u{a0}%"), tr!("It rises by over 3\u{a0}%")],
                    change: trf!("Grow trees of depth {depth}"),
                    addresses: addresses(plain, ["depth=3".into(), format!("depth={depth}")]),
                    moral: tr!("Deep trees memorise the noise, and here the thefts too. Only rows that a model never saw can tell its accuracy."),
                }
            }
            Self::Radius => {
                let radius = pick(0, &["0.1", "0.2", "0.3", "0.7", "1", "1.5"]);
                Exercise {
                    setting: tr!("DBSCAN joins areas that have enough neighbours within a radius, now 0.45 standard deviations. Its classes are further down the page.").into(),
                    question: trf!("With a radius of {radius}, how many classes are there?"),
                    options: [tr!("Fewer"), tr!("As many"), tr!("More")],
                    change: trf!("Use a radius of {radius}"),
                    addresses: addresses("areas?sample=city", ["class_radius=0.45".into(), format!("class_radius={radius}")]),
                    moral: tr!("A wide radius merges classes, and a narrow one breaks them up until all is noise. The knee of the k-distance curve lies between the two."),
                }
            }
            Self::Theft => {
                let width = pick(0, &["1.5", "1.8", "2.1", "3.5", "4.2"]);
                Exercise {
                    setting: trf!("Thefts are planted in {} of this simulated city. An area is flagged if it is over 2.7 standard deviations above what it should lose.", counted(PLANTED_THEFTS.lines().count(), tr!("area"))),
                    question: trf!("If areas are flagged at {width} standard deviations, what share of the visits finds a theft?"),
                    options: [tr!("Under half"), tr!("From half to three quarters"), tr!("Over three quarters")],
                    change: trf!("Flag at {width}"),
                    addresses: addresses("areas?sample=city", [String::new(), format!("width={width}")]),
                    moral: tr!("Honest areas are so many that a small share of them can outnumber the thieves. No threshold finds every theft and wastes no visit."),
                }
            }
        }
    }

    /// `None` where the results are not this lesson's.
    pub fn reveal(self, before: &StudyResult, after: &StudyResult) -> Option<Revealed> {
        let band = |value: f64, [first, second]: [f64; 2]| {
            usize::from(value >= first) + usize::from(value >= second)
        };
        let (before, after) = match (before, after) {
            (StudyResult::Areas(before), StudyResult::Areas(after)) => (before, after),
            (StudyResult::Grid(before), StudyResult::Grid(after)) => {
                let [was, is] =
                    [before, after].map(|result| result.systems[0].solved.curve.critical_sample().lambda);
                let moves = trf!("The critical λ goes from {} to {}", fixed(was, 3), fixed(is, 3));
                if self != Self::Outage {
                    return Some((
                        2 - band((is - 1.0) / (was - 1.0), [0.5, 0.75]),
                        trf!(
                            "{moves}: {}\u{a0}% of the margin is left.",
                            fixed(100.0 * (is - 1.0) / (was - 1.0), 0)
                        ),
                    ));
                }
                let whole = before.systems[0].solved.unedited.as_ref()?.critical_sample().lambda;
                return Some((
                    band((is - was) / (whole - was), [0.5, 1.0]),
                    trf!("{moves}. With every line in service it was {}.", fixed(whole, 3)),
                ));
            }
            _ => return None,
        };
        let both = |describe: &dyn Fn(&AreaResult) -> Option<String>| {
            Some(trf!("Before: {}. After: {}.", describe(before)?, describe(after)?))
        };
        Some(match self {
            Self::Overfitting => {
                let describe = |result: &AreaResult| {
                    Some(trf!(
                        "an MSE of {} in sample, and {} out of fold",
                        significant(*result.curves.first()?.training.last()?),
                        significant(result.errors().mse)
                    ))
                };
                (band(after.errors().mse / before.errors().mse, [0.97, 1.03]), both(&describe)?)
            }
            Self::Radius => {
                let classes = |result: &AreaResult| result.classes.classes.len();
                let describe = |result: &AreaResult| {
                    Some(trf!(
                        "{} in classes, of which there are {}",
                        counted(result.classes.members(), tr!("area")),
                        classes(result)
                    ))
                };
                (band(classes(after) as f64 - classes(before) as f64, [0.0, 1.0]), both(&describe)?)
            }
            _ => {
                let (found, visits) = thefts_found(after)?;
                let describe = |result: &AreaResult| {
                    thefts_found(result).map(|(found, visits)| {
                        trf!("{} find {} of the thefts", counted(visits, tr!("visit")), count(found))
                    })
                };
                (band(found as f64 / visits as f64, [0.5, 0.75]), both(&describe)?)
            }
        })
    }
}

/// And the number of visits.
fn thefts_found(result: &AreaResult) -> Option<(usize, usize)> {
    let visits = &result.assessment.as_ref()?.lists.visit;
    Some((
        visits
            .iter()
            .filter(|entry| PLANTED_THEFTS.lines().any(|id| id == result.rows.ids.get(entry.last)))
            .count(),
        visits.len(),
    ))
}
