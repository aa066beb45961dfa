//! The language that `tr!` and `trf!` speak. Workers never set it, so their files are in English.

use std::cell::Cell;

thread_local! {
    static IS_CHINESE: Cell<bool> = const { Cell::new(false) };
}

pub fn is_chinese() -> bool {
    IS_CHINESE.get()
}

pub fn set_chinese(is_chinese: bool) {
    IS_CHINESE.set(is_chinese);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::report::format::{counted, list};

    #[test]
    fn counts_and_lists_follow_the_language() {
        let sentence =
            || list([counted(1, tr!("bus")), counted(2, tr!("bus")), counted(3, tr!("branch"))], tr!("and"));
        assert_eq!(sentence(), "1 bus, 2 buses and 3 branches");
        set_chinese(true);
        assert_eq!(sentence(), "1 条母线、2 条母线和3 条支路");
    }
}
