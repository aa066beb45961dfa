pub mod grid;
pub mod numeric;
