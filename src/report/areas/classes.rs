//! The cards of DBSCAN's two uses: cleaning and classes.

use super::rows_used;
use super::words::row_name;
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Datum, Figure, Key, Series, Style};
use crate::report::format::{ABSENT, count, counted, fixed, percent, significant};
use crate::report::summary::{Card, TextTable};
use crate::run::Stage;
use crate::study::areas::classify::{Scan, class_name};
use crate::study::areas::clean::Cleaning;
use crate::study::areas::cross_validate::LEAST_CLASS_AREAS;
use crate::study::areas::read::SAMPLE_ROWS;
use crate::study::areas::result::AreaResult;
use crate::study::areas::settings::Density;

pub fn cards(result: &AreaResult) -> Vec<Card> {
    let (classes, settings) = (&result.classes, &result.settings);
    let mut cards: Vec<Card> = result.cleaning.iter().map(|found| cleaning(result, found)).collect();
    cards.push(
        Card::table(Stage::Classify, centres(result))
            .note(use_of_classes(result))
            .in_paper(tr!("Table 1"))
            .wide(),
    );
    if !classes.scan.axes.is_empty() {
        let method = trf!(
            "DBSCAN ran on the top-ranked numeric features of {}.",
            scan_method(result, &classes.scan, settings.class_density)
        );
        cards.push(
            Card::figure(Stage::Classify, plot(result))
                .note(tr!("The two features that part the classes best. A click on a point opens its page."))
                .in_paper(tr!("Section 4.3")),
        );
        cards.push(
            Card::figure(
                Stage::Classify,
                k_distances(tr!("k-distance curve for the classes"), &classes.scan),
            )
            .note(method)
            .settings(&["class_radius", "class_min_points"]),
        );
    }

    cards
}

fn scan_method(result: &AreaResult, scan: &Scan, density: Density) -> String {
    trf!(
        "{}, with MinPts {} and a radius of {} standard deviations{}",
        rows_used(scan.rows, result.accuracy.rows > SAMPLE_ROWS),
        scan.min_points,
        fixed(scan.radius.into(), 2),
        if density.radius.is_none() { tr!(", from the knee of this curve") } else { "" },
    )
}

fn cleaning(result: &AreaResult, Cleaning { scan, noise }: &Cleaning) -> Card {
    let note = trf!(
        "DBSCAN ran on the z-scored features and target of {}. It calls {} noise ({}). Each fold cleans its own training rows in this way, \
         and a row that is left out is still scored.",
        scan_method(result, scan, result.settings.clean_density),
        counted(noise.len(), tr!("row")),
        percent(noise.len() as f64 / result.accuracy.rows as f64),
    );
    Card::figure(Stage::Clean, k_distances(tr!("k-distance curve for cleaning"), scan))
        .note(note)
        .in_paper(tr!("Section 4.1"))
        .wide()
        .settings(&["clean_radius", "clean_min_points"])
}

fn k_distances(title: &str, scan: &Scan) -> Figure {
    let step = 100.0 / (scan.k_distances.len().max(2) - 1) as f64;
    let curve = scan
        .k_distances
        .iter()
        .enumerate()
        .map(|(index, &distance)| (step * index as f64, f64::from(distance)));
    let series = vec![
        Series::new(trf!("Distance that takes in {} rows", scan.min_points), Tone::Blue, Style::Line, curve),
        Series::new(
            tr!("Radius"),
            Tone::Vermilion,
            Style::Dashed,
            [0.0, 100.0].map(|x| (x, f64::from(scan.radius))),
        ),
    ];
    Figure::plot(
        title,
        Axis::linear(tr!("Rows, from the densest (%)")),
        Axis::linear(tr!("Distance (standard deviations)")),
        series,
    )
}

fn plot(result: &AreaResult) -> Figure {
    let classes = &result.classes;
    let series = |class: Option<u8>| {
        let own = classes.plotted.iter().filter(|(row, _)| classes.of(*row as usize) == class);
        let points = own.map(|&(row, [x, y])| Datum {
            x: x.into(),
            y: y.into(),
            name: Some(row_name(result, row as usize)),
            row: Some(row as usize),
        });
        let (label, tone) = class.map_or((tr!("No class").into(), Tone::Grey), |class| {
            (trf!("Class {}", class_name(class)), Tone::nth(class.into()))
        });
        // There are five hues, so later classes differ by their shape too.
        let style =
            [Style::Dot, Style::Triangle, Style::Square][usize::from(class.unwrap_or(0)) / Tone::HUES % 3];
        Series { key: Key::new(label, tone, style), points: points.collect() }
    };
    let [x, y] = classes
        .plotted_axes
        .map(|axis| Axis::linear(classes.scan.axes.get(axis).unwrap_or(&result.target_name)));
    Figure::plot(
        tr!("The classes"),
        x,
        y,
        [None].into_iter().chain((0..classes.classes.len() as u8).map(Some)).map(series).collect(),
    )
}

fn centres(result: &AreaResult) -> TextTable {
    let classes = &result.classes;
    let header =
        [tr!("Class").into(), tr!("Rows").into()].into_iter().chain(classes.scan.axes.iter().cloned());
    let rows = classes.classes.iter().zip(0..).map(|(class, index)| {
        let values = class.centre.iter().chain([&class.median]).map(|&value| significant(value));
        [class_name(index).to_string(), count(class.size)].into_iter().chain(values).collect()
    });
    let unclassified = result.measured.len() - classes.members();
    let blanks = std::iter::repeat_n(ABSENT.to_owned(), classes.scan.axes.len() + 1);
    let last = [tr!("No\u{a0}class").into(), count(unclassified)].into_iter().chain(blanks).collect();
    TextTable::new(
        tr!("Classes and their centres"),
        header.chain([trf!("{}, median", result.target_name)]),
        rows.chain([last]),
    )
}

fn use_of_classes(result: &AreaResult) -> String {
    let found = match result.classes.classes.len() {
        _ if result.classes.scan.axes.is_empty() => {
            tr!("Classes need a numeric feature that most rows have, and this table has none.").into()
        }
        0 => tr!("No dense group of rows stands out.").into(),
        1 => tr!("The rows form one continuous group.").into(),
        number => trf!("The rows fall into {number} classes."),
    };
    if !result.settings.per_class {
        return trf!("{found} Classes describe the table; the model does not use them.");
    }
    trf!(
        "{found} Each fold finds its own, and fits a model to each that has at least {LEAST_CLASS_AREAS} areas. Those models predicted {}. \
         Noise and smaller classes got the model of all areas.",
        counted(result.accuracy.by_class, tr!("row"))
    )
}
