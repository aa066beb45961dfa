pub mod grid;
pub mod learn;
pub mod numeric;
pub mod run;
pub mod study;
pub mod table;
