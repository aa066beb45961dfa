//! Follows the power flow's solution as λ grows: up to the critical point, then down the lower branch.

use super::error::GridError;
use super::limits::{self, QLimits, Switch, VOLTAGE_FLOOR};
use super::network::{Control, Network, Node};
use super::newton::Solver;
use super::point::{Parameter, Point};
use super::step::{Landing, Origin, Step, Watched};
use super::totals::Totals;
use num_complex::Complex64;
use serde::{Deserialize, Serialize};

const FIRST_STEP: f64 = 0.1;
const LONGEST_STEP: f64 = 0.25;
const SHORTEST_STEP: f64 = 1e-9;
/// The step length aims for a correction of this share of the step.
const TARGET_BEND: f64 = 0.12;
/// Steps allowed, besides [`STEPS_PER_GENERATOR`] for each generator bus.
const STEP_BUDGET: usize = 500;
const STEPS_PER_GENERATOR: usize = 6;
/// Where a trace starts when the base load does not solve directly.
const LIGHTER_LOADS: [f64; 3] = [0.9, 0.7, 0.4];
/// A change in λ that is more than rounding.
const LAMBDA_RESOLUTION: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Collapse {
    Nose,
    /// A generator reached a limit, and no higher loading is possible from there.
    Limit,
}

/// Why the lower branch stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CurveEnd {
    BaseLoad,
    /// λ starts to rise again.
    TurnsBack,
    VoltageFloor,
    /// No step, however short, has a solution.
    Stalled,
}

enum Summit {
    Collapse(Collapse),
    BaseLoad,
}

/// A solved point of the trace.
pub struct Knot {
    pub point: Point,
    /// The coordinate that changes steadily on the way here from the knot before.
    pub held: Parameter,
    /// The switch made on arriving.
    pub switch: Option<Switch>,
}

pub struct Trace {
    /// With no reactive limit enforced.
    pub base: Totals,
    /// The controls at the first knot, where the limits are enforced.
    pub first_controls: Vec<Control>,
    pub knots: Vec<Knot>,
    /// The index of the critical knot.
    pub critical: usize,
    pub collapse: Collapse,
}

pub struct Continuation<'a> {
    pub solver: Solver<'a>,
    pub trace: Trace,
    limits: QLimits,
    direction: Point,
    rising: bool,
    length: f64,
    steps_left: usize,
}

impl<'a> Continuation<'a> {
    /// Solves the base case and traces up to the first maximum of λ.
    pub fn to_critical_point(network: &'a Network, limits: QLimits) -> Result<Self, GridError> {
        let grows = |node: &Node| node.control != Control::Slack && node.growth() != Complex64::ZERO;
        if !network.nodes.iter().any(grows) {
            return Err(GridError::NoLoad);
        }
        let mut solver = Solver::new(network);
        let unlimited = limits::solve_unlimited(&mut solver, 1.0)
            .or_else(|| Self::approach_base_load(&mut solver, QLimits::Off))
            .ok_or(GridError::NoSolution)?;
        let base = Totals::of(&solver, 1.0);
        let point = limits::enforce(limits, &mut solver, unlimited)
            .or_else(|| Self::approach_base_load(&mut solver, limits))
            .ok_or(GridError::NoSolutionWithinLimits)?;
        let mut this = Self::start(solver, point, limits, base).ok_or(GridError::NoSolution)?;
        match this.climb() {
            Some(Summit::Collapse(collapse)) if this.last().lambda > 1.0 + LAMBDA_RESOLUTION => {
                (this.trace.critical, this.trace.collapse) = (this.trace.knots.len() - 1, collapse);
                Ok(this)
            }
            _ => Err(GridError::NoCriticalPoint { lambda: this.last().lambda }),
        }
    }

    /// Traces up to the first maximum of λ, or from a lighter load to the base load. `None` if it stalls.
    fn climb(&mut self) -> Option<Summit> {
        loop {
            let (before, falling) = (self.last().lambda, !self.rising);
            match self.advance()? {
                // Generators that switch at one point can flip the direction and flip it back, so a
                // limit is the collapse only once λ has really fallen.
                landing if falling && (landing == Landing::BaseLoad || self.fell_from(before)) => {
                    self.undo_last_step();
                    return Some(Summit::Collapse(Collapse::Limit));
                }
                Landing::Turn if !falling => return Some(Summit::Collapse(Collapse::Nose)),
                Landing::BaseLoad => return Some(Summit::BaseLoad),
                _ => {}
            }
        }
    }

    /// Newton's method can miss a base case that is near its collapse, or whose generators switch to
    /// and fro. Tracing up from a lighter load settles whether there is one, and leaves `solver` at it.
    fn approach_base_load(solver: &mut Solver<'a>, limits: QLimits) -> Option<Point> {
        let mut this = LIGHTER_LOADS.into_iter().find_map(|lambda| {
            let mut solver = Solver::new(solver.network);
            let unlimited = limits::solve_unlimited(&mut solver, lambda)?;
            let (totals, point) =
                (Totals::of(&solver, lambda), limits::enforce(limits, &mut solver, unlimited)?);
            Self::start(solver, point, limits, totals)
        })?;
        let Summit::BaseLoad = this.climb()? else { return None };
        *solver = this.solver;
        this.trace.knots.pop().map(|knot| knot.point)
    }

    /// Goes on from the critical point, towards λ = 1.
    pub fn down_lower_branch(&mut self) -> CurveEnd {
        loop {
            let (before, rising) = (self.last().lambda, self.rising);
            match self.advance() {
                None => return CurveEnd::Stalled,
                Some(_) if rising && self.last().lambda > before + LAMBDA_RESOLUTION => {
                    self.undo_last_step();
                    return CurveEnd::TurnsBack;
                }
                Some(Landing::BaseLoad) => return CurveEnd::BaseLoad,
                Some(Landing::Turn) => return CurveEnd::TurnsBack,
                Some(_) if self.last().lowest_voltage() < VOLTAGE_FLOOR => {
                    return CurveEnd::VoltageFloor;
                }
                Some(_) => {}
            }
        }
    }

    fn start(mut solver: Solver<'a>, point: Point, limits: QLimits, base: Totals) -> Option<Self> {
        let direction = solver.tangent(&point, Parameter::Loading)?;
        let generators = solver.network.nodes.iter().filter(|node| node.control == Control::Voltage).count();
        let trace = Trace {
            base,
            first_controls: solver.controls.clone(),
            knots: vec![Knot { point, held: Parameter::Loading, switch: None }],
            critical: 0,
            collapse: Collapse::Nose,
        };
        let steps_left = STEP_BUDGET + STEPS_PER_GENERATOR * generators;
        Some(Self { solver, trace, limits, direction, rising: true, length: FIRST_STEP, steps_left })
    }

    fn last_knot(&self) -> &Knot {
        &self.trace.knots[self.trace.knots.len() - 1]
    }

    fn last(&self) -> &Point {
        &self.last_knot().point
    }

    fn fell_from(&self, lambda: f64) -> bool {
        self.last().lambda < lambda - LAMBDA_RESOLUTION
    }

    /// Adds a knot. `solver` is at the last knot before and after.
    fn advance(&mut self) -> Option<Landing> {
        self.steps_left = self.steps_left.checked_sub(1)?;
        let Step { end, direction, held, landing, bend } = self.longest_possible_step()?;
        let factor = bend.map_or(1.0, |bend| (TARGET_BEND / bend).clamp(0.5, 2.0));
        self.length = (self.length * factor).min(LONGEST_STEP);
        self.direction = direction;
        let switch = if let Landing::Switch(switch) = landing { Some(switch) } else { None };
        self.trace.knots.push(Knot { point: end, held, switch });
        match landing {
            Landing::Switch(switch) => self.make(switch)?,
            Landing::Turn => self.rising = !self.rising,
            Landing::Plain | Landing::BaseLoad => {}
        }
        Some(landing)
    }

    fn longest_possible_step(&mut self) -> Option<Step> {
        let point = &self.trace.knots[self.trace.knots.len() - 1].point;
        self.direction.scale(1.0 / self.direction.largest(point.lambda).1);
        let switches = self.limits.possible_switches(&self.solver).into_iter();
        let watch = |switch: Switch| Watched {
            switch,
            excess: switch.excess(&self.solver, point),
            slope: switch.excess_slope(&self.solver, point, &self.direction),
        };
        let watched: Vec<_> = switches.map(watch).collect();
        let orientation = self.solver.orientation(&self.direction);
        let origin =
            Origin { orientation, point, direction: &self.direction, watched: &watched, rising: self.rising };
        if let Some(step) = origin.switch_in_place() {
            return Some(step);
        }
        if let Some(step) = origin.step_to_next_switch(&mut self.solver, self.length) {
            return Some(step);
        }
        while self.length >= SHORTEST_STEP {
            if let Some(step) = origin.step(&mut self.solver, self.length) {
                return Some(step);
            }
            self.length /= 2.0;
        }
        None
    }

    /// Switches a bus, and turns onto the new curve in the direction that does not undo the switch.
    fn make(&mut self, switch: Switch) -> Option<()> {
        let point = &self.trace.knots[self.trace.knots.len() - 1].point;
        self.solver.controls[switch.node] = switch.to;
        self.direction.set(Parameter::Voltage(switch.node), 0.0);
        let mut direction = self.solver.tangent(point, self.direction.largest(point.lambda).0)?;
        if switch.reversed().excess_slope(&self.solver, point, &direction) > 0.0 {
            direction.scale(-1.0);
        }
        self.rising = direction.lambda > 0.0;
        self.direction = direction;
        Some(())
    }

    /// Returns to the knot before, which is always one with a switch.
    fn undo_last_step(&mut self) {
        if let Some(Knot { switch: Some(switch), .. }) = self.trace.knots.pop() {
            self.solver.controls[switch.node] = switch.from;
        }
        if let Some(switch) = self.last_knot().switch {
            // This succeeded at the same point before.
            let _ = self.make(switch);
        }
    }
}
