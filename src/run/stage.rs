//! The steps that a study shows its progress by.

/// What the progress display calls a batch of tasks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Read,
    Clean,
    Rank,
    Select,
    Classify,
    CrossValidate,
    Compare,
    Judge,
    Picture,
    Curves,
    Search,
    Trace,
    Outages,
    Train,
    Backpropagate,
    Check,
    /// Work on a finished result, such as an export. It shows no progress.
    Aside,
}
