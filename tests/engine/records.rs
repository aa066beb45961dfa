//! Links and saved studies.

use crate::support::{job, joined, project_file, simulated_rows};
use futures::executor::block_on;
use losslab::run::{Serial, Task};
use losslab::study::envelope::Unopened;
use losslab::study::error::StudyError;
use losslab::study::input::StoredFile;
use losslab::study::record::{MakeLink, Record, Sealed, Summary, Unseal, digest, fingerprint};

fn record_of(address: &str, files: &[(&str, &[u8])], with_data: bool) -> Record {
    let job = job(address, files).unwrap();
    let summary = Summary { headline: "A headline".into(), figures: vec![("1".into(), "figure".into())] };
    let fingerprint = block_on(fingerprint(&job.stored_files().unwrap(), async || ()));
    Record::new(&job, fingerprint, &block_on(job.run(&Serial)).unwrap(), summary, with_data).unwrap()
}

fn link(record: &Record) -> String {
    MakeLink.run(record).unwrap().unwrap()
}

fn reproduces(record: &Record) -> bool {
    Some(digest(&block_on(record.job().unwrap().unwrap().run(&Serial)).unwrap())) == record.digest
}

#[test]
fn a_link_with_data_and_a_saved_study_give_the_same_numbers() {
    let record = record_of(
        "#/areas?seed=4&ignore=Load+rate+(%25)",
        &[("t.csv", joined(&simulated_rows(60, 1), ",").as_bytes())],
        true,
    );
    for sealed in [Sealed::Link(link(&record)), Sealed::File(record.to_file().unwrap().into())] {
        assert_eq!(Unseal.run(&sealed).as_ref(), Ok(&record));
    }
    assert!(reproduces(&record) && !reproduces(&Record { address: "#/areas?seed=5".into(), ..record }));
}

#[test]
fn the_default_link_is_short_and_holds_no_data_or_edit() {
    let case = std::fs::read(project_file("assets/cases/ieee14.m")).unwrap();
    let edited = record_of("#/grid?edits=trip:1-5&epochs=2", &[("mine.m", &case)], false);
    assert_eq!((&edited.address[..], edited.files.len(), edited.digest), ("#/grid?epochs=2", 0, None));
    assert!(link(&edited).len() < 200 && edited.job().unwrap().is_none());
    assert!(
        record_of("#/grid?case=ieee14&edits=trip:1-5&epochs=2", &[], false)
            .address
            .contains("edits=trip:1-5")
    );
}

#[test]
fn a_link_that_is_cut_or_altered_anywhere_is_refused() {
    let link = link(&record_of("#/grid?case=ieee14&epochs=25", &[], false));
    let (token, settings) = (link.find('=').unwrap() + 1, link.find('&').unwrap());
    let open = |text: String| Unseal.run(&Sealed::Link(text)).err();
    for at in (token..link.len()).filter(|at| !(settings..=settings + 1).contains(at)) {
        let other = if &link[at..=at] == "1" { "2" } else { "1" };
        let damaged = [link[..at].into(), [&link[..at], other, &link[at + 1..]].concat()].map(open);
        assert_eq!(damaged, [const { Some(StudyError::Link(Unopened::Damaged)) }; 2], "{at}");
    }
    assert_eq!(open(link[..settings].into()), None);
}

#[test]
fn a_link_s_size_is_capped_both_ways() {
    let with = |bytes: Vec<u8>| Record {
        address: "#/areas".into(),
        files: vec![StoredFile { name: "t".into(), bytes: Some(bytes.into()) }],
        ..Record::default()
    };
    assert_eq!(MakeLink.run(&with(joined(&simulated_rows(90_000, 1), ",").into())), Ok(None));
    let bomb = Record { results: Some(vec![0; 60_000_000].into()), ..with(Vec::new()) };
    assert_eq!(Unseal.run(&Sealed::Link(link(&bomb))), Err(StudyError::Link(Unopened::TooLarge)));
}

/// Made by the first release that had them, from `assets/template.csv` and IEEE 14. They must always open.
#[test]
fn links_and_a_study_of_the_first_format_still_open() {
    let links = include_str!("../fixtures/version-1.links").lines().map(|link| Sealed::Link(link.into()));
    let records: Vec<Record> = links
        .chain([Sealed::File(include_bytes!("../fixtures/version-1.losslab").to_vec().into())])
        .map(|sealed| Unseal.run(&sealed).unwrap())
        .collect();
    let [builtin, summary, with_data, saved] = &records[..] else { panic!("{} records", records.len()) };
    assert_eq!(builtin.job().unwrap().unwrap().address().to_string(), "#/grid?case=ieee14&q_limits=off");
    assert!(
        summary.job().unwrap().is_none()
            && summary.summary.headline.contains("of 40 areas")
            && summary.fingerprint == saved.fingerprint
    );
    for record in [with_data, saved] {
        assert!(
            record.address == "#/areas?seed=3"
                && record.files[0].bytes.as_ref().unwrap().starts_with(b"Area ID,Unit,Month")
        );
        assert!(block_on(record.job().unwrap().unwrap().run(&Serial)).is_ok());
    }
    assert!(saved.results.as_ref().unwrap().starts_with(br#"{"study":"areas""#));
}
