//! What the user is looking at: a system, a loading, some buses and an edit in the making.
//! Each edit draws the report anew, so this is kept outside it.

use super::editor::Editor;
use crate::grid::headroom::Element;
use crate::report::figure::palette::Tone;
use crate::report::grid::edit_form::{Form, Kind};
use crate::study::grid::trace::System;
use leptos::prelude::*;
use std::cell::RefCell;

/// A place on the curve, which is found again by its loading once the curve has changed.
#[derive(Clone, Copy, PartialEq)]
struct Place {
    state: usize,
    lambda: f64,
    is_lower: bool,
}

#[derive(Clone, PartialEq)]
pub struct Sight {
    system: usize,
    place: Place,
    /// Those whose P-V curves are drawn, by index.
    pub buses: Vec<usize>,
    /// The bus last picked.
    pub centre: usize,
    pub is_zoomed: bool,
    pub form: Form,
}

impl Sight {
    fn first(index: usize, system: &System) -> Self {
        let (case, curve) = (&system.case, &system.curve);
        let centre = case.bus_index(curve.weakest_bus).unwrap_or(0);
        // The lowest voltage is not always where the collapse is.
        let mut buses = vec![centre];
        buses.extend(system.falling_most().filter(|&bus| bus != centre));
        Self {
            system: index,
            place: Place { state: 0, lambda: 1.0, is_lower: false },
            buses,
            centre,
            is_zoomed: false,
            form: Form::at_bus(Kind::Capacitor, case, centre),
        }
    }
}

/// Each system's name and size.
type Subject = Vec<(String, usize)>;

thread_local! {
    static KEPT: RefCell<Option<(Subject, ArcRwSignal<Sight>)>> = const { RefCell::new(None) };
}

#[derive(Clone, Copy)]
pub struct Viewpoint {
    pub editor: Editor,
    pub sight: RwSignal<Sight>,
    /// Of the system shown.
    pub index: Memo<usize>,
    /// An index into the states of its curve.
    pub state: Memo<usize>,
}

impl Viewpoint {
    pub fn resume(editor: Editor) -> Self {
        let systems = untrack(|| editor.systems());
        let subject: Subject =
            systems.iter().map(|system| (system.name.clone(), system.case.buses.len())).collect();
        let sight: RwSignal<Sight> = KEPT.with_borrow_mut(|kept| {
            kept.take_if(|kept| kept.0 != subject);
            kept.get_or_insert_with(|| (subject, ArcRwSignal::new(Sight::first(0, &systems[0]))))
                .1
                .clone()
                .into()
        });
        let (index, place) =
            (Memo::new(move |_| sight.read().system), Memo::new(move |_| sight.read().place));
        let state = Memo::new(move |_| {
            let (curve, place) = (editor.systems().swap_remove(index.get()).curve, place.get());
            let gap = |state: &usize| {
                ((curve.states[*state].lambda - place.lambda).abs(), state.abs_diff(place.state))
            };
            let nearest = curve
                .branch(place.is_lower)
                .min_by(|a, b| gap(a).0.total_cmp(&gap(b).0).then(gap(a).1.cmp(&gap(b).1)));
            nearest.unwrap_or(0)
        });
        Self { editor, sight, index, state }
    }

    pub fn system(self) -> System {
        self.editor.systems().swap_remove(self.index.get())
    }

    pub fn is_lower(self) -> bool {
        self.sight.read().place.is_lower
    }

    pub fn show_system(self, index: usize) {
        self.sight.set(Sight::first(index, &untrack(|| self.editor.systems())[index]));
    }

    pub fn show_state(self, state: usize) {
        let lambda = untrack(|| self.system()).curve.states.get(state).map_or(1.0, |state| state.lambda);
        self.sight.update(|sight| sight.place = Place { state, lambda, ..sight.place });
    }

    pub fn show_branch(self, is_lower: bool) {
        self.sight.update(|sight| sight.place.is_lower = is_lower);
    }

    /// Puts `element` in the edit form, and a bus among the P-V curves too.
    pub fn pick(self, element: Element) {
        let case = untrack(|| self.system()).case;
        self.sight.update(|sight| {
            sight.form = sight.form.picking(&case, element);
            match element {
                Element::Bus(bus) | Element::Slack(bus) => {
                    sight.centre = bus;
                    if !sight.buses.contains(&bus) {
                        sight.buses.push(bus);
                    }
                    // There are only so many colours.
                    sight.buses.drain(..sight.buses.len().saturating_sub(Tone::HUES));
                }
                Element::Branch(branch) => sight.centre = case.branches[branch].from,
                Element::Generator(unit) => sight.centre = case.generators[unit].bus,
            }
        });
    }
}
