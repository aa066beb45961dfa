use futures::executor::block_on;
use losslab::numeric::random::generator;
use losslab::report::export::Export;
use losslab::run::{Serial, Task};
use losslab::study::address::Address;
use losslab::study::error::StudyError;
use losslab::study::input::{UserFiles, sort_out};
use losslab::study::job::{Job, StudyResult};
use proptest::test_runner::{Config, RngSeed};
use rand::RngExt;
use serde_json::Value;
use std::path::{Path, PathBuf};

pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A file of `../shared`. Says so where it is absent.
pub fn shared(path: &str) -> Option<Vec<u8>> {
    let bytes = std::fs::read(project_file("../shared").join(path)).ok();
    if bytes.is_none() {
        eprintln!("SKIPPED: a check needs ../shared/{path}");
    }
    bytes
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Runs what the page would for `address` and, if there is one, a dropped file.
pub fn study(address: &str, file: Option<&[u8]>) -> Result<StudyResult, StudyError> {
    block_on(job(address, &Vec::from_iter(file.map(|bytes| ("file.txt", bytes))))?.run(&Serial))
}

/// Each file is its name and its bytes.
pub fn job(address: &str, files: &[(&str, &[u8])]) -> Result<Job, StudyError> {
    let address = Address::parse(address)?;
    Ok(match files {
        [] => Job::new(&address, &UserFiles::default()).unwrap(),
        _ => Job::for_files(
            &address,
            sort_out(files.iter().map(|&(name, bytes)| (name.into(), bytes.into())).collect())?,
        ),
    })
}

pub fn export(result: &StudyResult, export: Export) -> String {
    String::from_utf8(export.run(result).unwrap().to_vec()).unwrap()
}

pub fn results_file(address: &str, file: Option<&[u8]>) -> Value {
    serde_json::from_str(&export(&study(address, file).unwrap(), Export::Json { total_ms: 0.0 })).unwrap()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// A simulated table's cells, header first. Its rate is a power law with 10 % noise.
pub fn simulated_rows(count: usize, seed: u64) -> Vec<Vec<String>> {
    let header = ["Area ID", "Line length (m)", "Load rate (%)", "Power supply (MWh)", "Line loss rate (%)"];
    let mut random = generator(seed);
    let rows = (1..=count).map(|id| {
        let (length, load) = (random.random_range(300..4000), random.random_range(15.0..70.0));
        let rate = 0.02 * f64::from(length).sqrt() * f64::sqrt(load) * random.random_range(0.9..1.1);
        let supply = random.random_range(50.0..2000.0);
        vec![
            format!("{id:05}"),
            length.to_string(),
            format!("{load:.1}"),
            format!("{supply:.2}"),
            format!("{rate:.2}"),
        ]
    });
    [header.map(String::from).into()].into_iter().chain(rows).collect()
}

pub fn joined(rows: &[Vec<String>], delimiter: &str) -> String {
    rows.iter().map(|row| row.join(delimiter) + "\n").collect()
}
