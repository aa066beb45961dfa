//! The cards that look inside the models: one tree, learning curves and grid search.

use super::models::model_name;
use crate::report::controls::label;
use crate::report::figure::diagram::{Diagram, Link, LinkKind, Node, Shape};
use crate::report::figure::palette::Tone;
use crate::report::figure::{Axis, Body, Figure, HeatMap, Key, Series, Style};
use crate::report::format::{capitalised, count, counted, list, quoted, significant};
use crate::report::summary::{Card, Content, TextTable};
use crate::run::Stage;
use crate::study::areas::explain::{LearningCurve, PictureNode};
use crate::study::areas::result::AreaResult;
use crate::study::areas::search::{SEARCH_FOLDS, Search, cell_settings, dimensions};

const LEVEL_HEIGHT: f64 = 118.0;
const LEAF_WIDTH: f64 = 130.0;

pub fn cards(result: &AreaResult) -> Vec<Card> {
    let mut cards: Vec<Card> = result.tree.iter().map(|nodes| picture(result, nodes)).collect();
    if !result.curves.is_empty() {
        cards.push(learning_curves(&result.curves));
    }
    cards.extend(result.searches.iter().map(heat_map));
    if !result.searches.is_empty() {
        cards.push(winners(&result.searches));
    }
    cards
}

fn picture(result: &AreaResult, tree: &[PictureNode]) -> Card {
    let Some(root) = tree.first() else {
        return Card::new(
            Stage::Picture,
            Content::Text(tr!("One regression tree"), vec![tr!("A picture needs a numeric feature.").into()]),
        );
    };
    let depth = result.settings.tree_depth as f64;
    // Each node's centre and its share of the width. Children come after their parent.
    let (mut places, mut links) = (vec![(0.5f64, 1.0f64); tree.len()], Vec::new());
    for (index, split) in
        tree.iter().enumerate().filter_map(|(index, node)| Some((index, node.split.as_ref()?)))
    {
        let (x, share) = places[index];
        for (child, side, answer) in [(split.left, -1.0, tr!("yes")), (split.left + 1, 1.0, tr!("no"))] {
            places[child] = (x + side * share / 4.0, share / 2.0);
            links.push(Link {
                ends: [index, child],
                tone: Tone::Grey,
                width: 1.2,
                kind: LinkKind::Labelled(answer.into()),
            });
        }
    }
    let nodes = tree.iter().zip(places).map(|(node, (x, share))| {
        let rule = node
            .split
            .as_ref()
            .map(|split| [split.feature.clone(), format!("≤ {} ?", significant(split.threshold))]);
        let figures = [
            trf!("mean {}", significant(node.mean)),
            trf!("{}, MSE {}", counted(node.rows, tr!("row")), significant(node.mse)),
        ];
        let label: Vec<String> = rule.into_iter().flatten().chain(figures).collect();
        let tone = if node.split.is_some() { Tone::Blue } else { Tone::Green };
        Node {
            voltage: None,
            at: [x, -share.log2() / depth],
            shape: Shape::Box((0.94 * share).min(0.36)),
            tone,
            details: label.clone(),
            label,
        }
    });
    let diagram = Diagram {
        nodes: nodes.collect(),
        links,
        least_width: (LEAF_WIDTH * depth.exp2()).max(520.0),
        height: LEVEL_HEIGHT * depth + 80.0,
        margins: [0.0, 40.0],
    };
    let figure =
        Figure { title: tr!("One regression tree").into(), legend: Vec::new(), body: Body::Diagram(diagram) };
    let note = trf!(
        "Fitted to {} on {}, to show how a tree splits. Its errors are in sample, and are not the model’s accuracy.",
        quoted(&result.target_name),
        counted(root.rows, tr!("row"))
    );
    Card::figure(Stage::Picture, figure).note(note).in_paper(tr!("Figure 6")).wide()
}

fn learning_curves(curves: &[LearningCurve]) -> Card {
    let mut series = Vec::new();
    for (index, curve) in curves.iter().enumerate() {
        let line = |set: &str, style, errors: &[f64]| {
            Series::new(
                trf!("{set}, subsample {}", curve.subsample),
                Tone::nth(index),
                style,
                (1..).map(f64::from).zip(errors.iter().copied()),
            )
        };
        let best = curve.best_trees.checked_sub(1).map(|at| (curve.best_trees as f64, curve.test[at]));
        let mark = trf!("Least test error, at {}", counted(curve.best_trees, tr!("tree")));
        series.extend([
            line(tr!("Test"), Style::Line, &curve.test),
            line(tr!("Training"), Style::Dashed, &curve.training),
            Series::new(mark, Tone::nth(index), Style::Diamond, best),
        ]);
    }
    let onsets = curves.iter().map(|curve| match curve.best_trees {
        trees if trees == curve.test.len() => {
            trf!("has not begun by {} with subsample {}", counted(trees, tr!("tree")), curve.subsample)
        }
        trees => trf!("starts after {} with subsample {}", counted(trees, tr!("tree")), curve.subsample),
    });
    let note = trf!(
        "On the first fold’s split: {} to train and {} to test. Overfitting {}. The training error is in sample, and is not the model’s accuracy.",
        counted(curves[0].training_rows, tr!("row")),
        count(curves[0].test_rows),
        list(onsets, tr!("and")),
    );
    Card::figure(
        Stage::Curves,
        Figure::plot(tr!("Learning curves"), Axis::whole(tr!("Trees")), Axis::linear("MSE"), series),
    )
    .note(note)
    .in_paper(tr!("Figure 7"))
    .wide()
}

/// Without the model's name that some labels start with.
fn setting_name(key: &str) -> String {
    label(key).and_then(|label| label.rsplit(": ").next()).unwrap_or(key).into()
}

fn heat_map(search: &Search) -> Card {
    let [(x, columns), (y, rows)] = dimensions(search.model).map(|(key, values)| {
        (capitalised(&setting_name(key)), values.iter().map(|&value| value.into()).collect())
    });
    let map = HeatMap {
        x,
        y,
        quantity: tr!("Cross-validated MSE").into(),
        columns,
        rows,
        cells: search.cells.clone(),
        best: search.winner,
    };
    let legend = vec![Key::new(
        tr!("Cross-validated MSE: a stronger colour is lower, and the winner is outlined"),
        Tone::Blue,
        Style::Square,
    )];
    Card::figure(
        Stage::Search,
        Figure { title: trf!("Grid search: {}", model_name(search.model)), legend, body: Body::HeatMap(map) },
    )
}

fn winners(searches: &[Search]) -> Card {
    let rows = searches.iter().map(|search| {
        let settings = cell_settings(search.model, search.winner)
            .map(|(key, value)| format!("{} {value}", setting_name(key)));
        let scores = [search.winner_unseen_mse, search.current_unseen_mse].map(significant);
        [trf!("{}: {}", model_name(search.model), settings.join(", "))].into_iter().chain(scores).collect()
    });
    let note = trf!(
        "Each cell is cross-validated in {SEARCH_FOLDS} folds on {} of the first fold’s training rows. These scores are on that fold’s own {}, \
         which the search never saw. Compare them with each other, not with the cells.",
        count(searches[0].searched_rows),
        counted(searches[0].unseen_rows, tr!("row")),
    );
    let table = TextTable::new(
        tr!("The winners, on unseen rows"),
        [tr!("Winner"), tr!("Its MSE"), tr!("MSE of the current settings")],
        rows,
    );
    Card::table(Stage::Search, table).note(note).in_paper(tr!("Table 2"))
}
