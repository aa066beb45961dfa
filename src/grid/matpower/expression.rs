//! The arithmetic that case files use to convert their units.

use std::collections::BTreeMap;

/// Deeper nesting is refused before it can overflow the stack.
const MAX_DEPTH: usize = 40;

/// A scalar is a matrix of one row and one column.
#[derive(Clone, Debug, Default)]
pub struct Matrix {
    pub columns: usize,
    /// Row by row.
    pub values: Vec<f64>,
    /// The line of each row, where the matrix was written out.
    pub lines: Vec<usize>,
}

impl Matrix {
    pub fn scalar(value: f64) -> Self {
        Self { columns: 1, values: vec![value], lines: Vec::new() }
    }

    pub fn as_scalar(&self) -> Option<f64> {
        if let [value] = self.values[..] { Some(value) } else { None }
    }

    fn map(mut self, function: impl Fn(f64) -> f64) -> Self {
        self.values.iter_mut().for_each(|value| *value = function(*value));
        self
    }

    /// Element by element, with a scalar on either side standing for every element.
    fn combine(mut self, right: Self, operation: fn(f64, f64) -> f64) -> Option<Self> {
        match (self.as_scalar(), right.as_scalar()) {
            (_, Some(right)) => Some(self.map(|left| operation(left, right))),
            (Some(left), _) => Some(right.map(|right| operation(left, right))),
            _ if (self.columns, self.values.len()) == (right.columns, right.values.len()) => {
                self.values
                    .iter_mut()
                    .zip(right.values)
                    .for_each(|(left, right)| *left = operation(*left, right));
                Some(self)
            }
            _ => None,
        }
    }
}

pub type Variables = BTreeMap<String, Matrix>;

/// Some of a matrix's elements.
pub struct Selection {
    pub columns: usize,
    /// Indices into [`Matrix::values`].
    pub elements: Vec<usize>,
}

/// `None` for anything outside the supported subset.
pub fn evaluate(text: &str, variables: &Variables) -> Option<Matrix> {
    let mut parser = Parser { rest: text, variables, depth: 0 };
    parser.sum().filter(|_| parser.rest.trim().is_empty())
}

/// Reads `name(rows, columns)`, the left side of an assignment.
pub fn select<'a>(text: &'a str, variables: &'a Variables) -> Option<(&'a str, Selection)> {
    let mut parser = Parser { rest: text, variables, depth: 0 };
    let name = parser.name();
    let selection = parser.selection(variables.get(name)?)?;
    parser.rest.trim().is_empty().then_some((name, selection))
}

struct Parser<'a> {
    rest: &'a str,
    variables: &'a Variables,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, token: &str) -> Option<()> {
        self.eat(token).then_some(())
    }

    /// A name or a number. A dot before an operator belongs to the operator.
    fn name(&mut self) -> &'a str {
        let text = self.rest.trim_start();
        let is_number = text.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let continues = |(at, character): &(usize, char)| match character {
            '.' => !text[at + 1..].starts_with(['*', '/', '^']),
            '+' | '-' => is_number && text[..*at].ends_with(['e', 'E']),
            _ => character.is_ascii_alphanumeric() || *character == '_',
        };
        let (name, rest) = text.split_at(text.char_indices().take_while(continues).count());
        self.rest = rest;
        name
    }

    fn sum(&mut self) -> Option<Matrix> {
        let mut value = self.product()?;
        loop {
            value = match () {
                () if self.eat("+") => value.combine(self.product()?, |a, b| a + b)?,
                () if self.eat("-") => value.combine(self.product()?, |a, b| a - b)?,
                () => return Some(value),
            };
        }
    }

    fn product(&mut self) -> Option<Matrix> {
        let mut value = self.signed(Self::power)?;
        while let Some(operator) = [".*", "./", "*", "/"].into_iter().find(|operator| self.eat(operator)) {
            let right = self.signed(Self::power)?;
            // Between two matrices, `*` and `/` are not element by element.
            let scalar = right.as_scalar().is_some() || (operator == "*" && value.as_scalar().is_some());
            (scalar || operator.starts_with('.')).then_some(())?;
            value =
                value.combine(right, if operator.ends_with('*') { |a, b| a * b } else { |a, b| a / b })?;
        }
        Some(value)
    }

    fn signed(&mut self, operand: fn(&mut Self) -> Option<Matrix>) -> Option<Matrix> {
        let sign = if !self.eat("+") && self.eat("-") { -1.0 } else { 1.0 };
        Some(operand(self)?.map(|value| sign * value))
    }

    fn power(&mut self) -> Option<Matrix> {
        let mut value = self.atom()?;
        while self.eat(".^") || (value.as_scalar().is_some() && self.eat("^")) {
            let exponent = self.signed(Self::atom)?.as_scalar()?;
            value = value.map(|base| base.powf(exponent));
        }
        Some(value)
    }

    fn atom(&mut self) -> Option<Matrix> {
        self.depth += 1;
        let value = if self.depth > MAX_DEPTH { None } else { self.unguarded_atom() };
        self.depth -= 1;
        value
    }

    fn unguarded_atom(&mut self) -> Option<Matrix> {
        if self.rest.trim_start().starts_with('(') {
            return self.parenthesised();
        }
        if self.eat("[") {
            let mut values = Vec::new();
            while !self.eat("]") {
                values.push(self.atom()?.as_scalar()?);
                self.eat(",");
            }
            return Some(Matrix { columns: values.len(), values, lines: Vec::new() });
        }
        let name = self.name();
        if let Some(matrix) = self.variables.get(name) {
            if !self.rest.trim_start().starts_with('(') {
                return Some(matrix.clone());
            }
            let Selection { columns, elements } = self.selection(matrix)?;
            let values = elements.into_iter().map(|element| matrix.values[element]).collect();
            return Some(Matrix { columns, values, lines: Vec::new() });
        }
        let function = match name {
            "pi" => return Some(Matrix::scalar(std::f64::consts::PI)),
            "sqrt" => f64::sqrt,
            "sin" => f64::sin,
            "cos" => f64::cos,
            "tan" => f64::tan,
            "acos" => f64::acos,
            "atan" => f64::atan,
            "abs" => f64::abs,
            _ => return name.parse().ok().map(Matrix::scalar),
        };
        Some(self.parenthesised()?.map(function))
    }

    fn parenthesised(&mut self) -> Option<Matrix> {
        self.expect("(")?;
        self.sum().filter(|_| self.eat(")"))
    }

    fn selection(&mut self, matrix: &Matrix) -> Option<Selection> {
        self.expect("(")?;
        let rows = self.indices(matrix.values.len().checked_div(matrix.columns)?)?;
        self.expect(",")?;
        let columns = self.indices(matrix.columns)?;
        self.expect(")")?;
        let elements =
            rows.iter().flat_map(|row| columns.iter().map(move |column| row * matrix.columns + column));
        Some(Selection { columns: columns.len(), elements: elements.collect() })
    }

    fn bound(&mut self, size: usize) -> Option<Matrix> {
        if self.eat("end") { Some(Matrix::scalar(size as f64)) } else { self.sum() }
    }

    /// From MATLAB's one-based indices below `size` to zero-based ones.
    fn indices(&mut self, size: usize) -> Option<Vec<usize>> {
        if self.eat(":") {
            return Some((0..size).collect());
        }
        let valid = |index: &f64| index.fract() == 0.0 && (1.0..=size as f64).contains(index);
        let mut indices = self.bound(size).filter(|indices| indices.values.len() <= size)?.values;
        if self.eat(":") {
            let ([first], last) = (<[f64; 1]>::try_from(indices).ok()?, self.bound(size)?.as_scalar()?);
            (valid(&first) && valid(&last)).then_some(())?;
            indices = (first as u32..=last as u32).map(f64::from).collect();
        }
        indices.iter().map(|index| valid(index).then(|| *index as usize - 1)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> Option<Vec<f64>> {
        let matrix = Matrix { columns: 2, values: vec![1.0, 2.0, 3.0, 4.0], lines: Vec::new() };
        evaluate(text, &Variables::from([("mpc.m".into(), matrix)])).map(|matrix| matrix.values)
    }

    #[test]
    fn follows_matlab_precedence() {
        for (text, expected) in
            [("-2^2", -4.0), ("2^-1 + 1e-1*10", 1.5), ("2^3^2", 64.0), ("8/2/2 - 1 - 1", 0.0)]
        {
            assert_eq!(values(text), Some(vec![expected]), "{text}");
        }
    }

    #[test]
    fn selects_and_scales() {
        assert_eq!(values("mpc.m(:, [2, 1]) / (mpc.m(1, 2)^2 / sqrt(4))"), Some(vec![1.0, 0.5, 2.0, 1.5]));
        assert_eq!(values("mpc.m(:, 1).*mpc.m(:, 2)"), Some(vec![2.0, 12.0]));
        assert_eq!(values("mpc.m(2:end, 1:2)"), Some(vec![3.0, 4.0]));
    }

    #[test]
    fn refuses_what_it_cannot_do_exactly() {
        let deep = format!("{}1{}", "(".repeat(5000), ")".repeat(5000));
        for text in
            ["mpc.m * mpc.m", "mpc.m^2", "mpc.m'", "mpc.m(3, 1)", "mpc.m(1:3, 1)", "other", "1 2", &deep]
        {
            assert_eq!(values(text), None, "{text}");
        }
    }
}
