//! A place or a direction in the space of bus angles, bus voltages and loading.

use super::network::{Control, Network};
use wide::f64x2;

#[derive(Clone, Debug)]
pub struct Point {
    pub lambda: f64,
    /// Each node's angle in radians and voltage in pu.
    pub buses: Vec<f64x2>,
}

/// One coordinate of a [`Point`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parameter {
    Loading,
    Angle(usize),
    Voltage(usize),
}

impl Point {
    /// The base case, with the voltages that its file holds.
    pub fn saved(network: &Network) -> Self {
        Self {
            lambda: 1.0,
            buses: network.nodes.iter().map(|node| [node.angle, node.voltage].into()).collect(),
        }
    }

    /// The base case, with the slack bus's angle everywhere and 1 pu at every load.
    pub fn flat(network: &Network) -> Self {
        let slack = network.nodes.iter().find(|node| node.control == Control::Slack);
        let slack_angle = slack.map_or(0.0, |node| node.angle);
        let buses = network.nodes.iter().map(|node| match node.control {
            Control::Slack => [node.angle, node.voltage],
            Control::Voltage => [slack_angle, node.voltage],
            _ => [slack_angle, 1.0],
        });
        Self { lambda: 1.0, buses: buses.map(f64x2::from_array).collect() }
    }

    #[inline]
    pub fn voltage(&self, node: usize) -> f64 {
        self.buses[node].to_array()[1]
    }

    pub fn set(&mut self, parameter: Parameter, value: f64) {
        match parameter {
            Parameter::Loading => self.lambda = value,
            Parameter::Angle(node) => self.buses[node] = [value, self.voltage(node)].into(),
            Parameter::Voltage(node) => self.buses[node] = [self.get(Parameter::Angle(node)), value].into(),
        }
    }

    pub fn get(&self, parameter: Parameter) -> f64 {
        match parameter {
            Parameter::Loading => self.lambda,
            Parameter::Angle(node) => self.buses[node].to_array()[0],
            Parameter::Voltage(node) => self.voltage(node),
        }
    }

    pub fn lowest_voltage(&self) -> f64 {
        self.buses.iter().fold(f64x2::INFINITY, |lowest, &bus| lowest.fast_min(bus)).to_array()[1]
    }

    /// The node with the lowest voltage. An unloaded spur ties with its parent: the lower number wins.
    pub fn weakest(&self, network: &Network) -> usize {
        let buses = (0..self.buses.len()).filter(|&node| !network.nodes[node].is_star);
        let highest_tie = buses.clone().map(|node| self.voltage(node)).fold(f64::INFINITY, f64::min) + 1e-9;
        let tied = buses.filter(|&node| self.voltage(node) <= highest_tie);
        tied.min_by_key(|&node| network.nodes[node].number).unwrap_or(0)
    }

    pub fn scale(&mut self, factor: f64) {
        self.lambda *= factor;
        self.buses.iter_mut().for_each(|bus| *bus *= f64x2::splat(factor));
    }

    pub fn advance(&mut self, direction: &Self, distance: f64) {
        self.lambda += direction.lambda * distance;
        self.buses.iter_mut().zip(&direction.buses).for_each(|(bus, &change)| *bus += change * distance);
    }

    pub fn moved(&self, direction: &Self, distance: f64) -> Self {
        let mut moved = self.clone();
        moved.advance(direction, distance);
        moved
    }

    /// The point `share` of the way from this one to `end`.
    pub fn towards(&self, end: &Self, share: f64) -> Self {
        self.moved(&end.moved(self, -1.0), share)
    }

    /// A direction's largest coordinate, and its size. Loading counts relative to `lambda`, so that
    /// a lightly loaded network takes no more steps than another.
    pub fn largest(&self, lambda: f64) -> (Parameter, f64) {
        let mut largest = (Parameter::Loading, self.lambda.abs() / lambda);
        for (node, bus) in self.buses.iter().enumerate() {
            let [angle, voltage] = bus.abs().to_array();
            if angle > largest.1 {
                largest = (Parameter::Angle(node), angle);
            }
            if voltage > largest.1 {
                largest = (Parameter::Voltage(node), voltage);
            }
        }
        largest
    }
}
