//! PSS/E RAW files, written here in each revision's layout.

use super::parse;
use losslab::grid::error::{Equipment, GridError, LineFault};
use losslab::grid::formats::{Format, is_network, read};
use losslab::grid::import::steps::StepKind;

/// A file of that revision with these sections, each by a name of its own, and the others empty.
pub fn raw(revision: u32, sections: &[(&str, &str)]) -> String {
    let order = match revision {
        30 => "bus load gen line transformer area dc vsc switched table multi - - - - facts",
        31 => "bus load fixed gen line transformer area dc vsc table multi - - - - facts switched",
        32 => "bus load fixed gen line transformer area dc vsc table multi - - - - facts switched gne",
        33 => "bus load fixed gen line transformer area dc vsc table multi - - - - facts switched gne motor",
        _ => {
            "system bus load fixed gen line switch transformer area dc vsc table multi - - - - facts switched gne motor -"
        }
    };
    let section = |name: &str| {
        let records: String = sections
            .iter()
            .filter(|section| section.0 == name)
            .map(|section| format!("{}\n", section.1))
            .collect();
        format!("{records}0 / END OF {name}\n")
    };
    format!(
        "0, 100.0, {revision} / made up\nA title, 'with' / anything\n\n{}Q\n",
        order.split(' ').map(section).collect::<String>()
    )
}

/// One made-up network.
pub fn sample(revision: u32) -> String {
    let by = |old: &'static str, new: &'static str, since: u32| if revision >= since { new } else { old };
    let (ratings, node) = (by("250,0,0", "250,0,0,0,0,0,0,0,0,0,0,0", 34), by("", "0,", 35));
    let buses = [
        ("1,'North, 1/2',230,3", "0,0", "1.02,0"),
        ("20,'South',230,2", "0,0", "1.01,-2"),
        ("300,'Town',115,1", "2,5", "0.5,-6"),
    ];
    let buses = buses.map(|(start, shunt, voltage)| match revision {
        30 => format!("{start},{shunt},1,1,{voltage},1"),
        _ => format!("{start},1,1,1,{voltage}"),
    });
    let generator = |start: &str, status: u8| format!("{start},{node}100,0,1,0,0,1,{status},100,80,0");
    let generators = [
        generator("1,'1',0,0,99,-99,1.02,0", 1),
        generator("20,'A',30,0,40,-20,1.05,300", 1),
        generator("20,'B',9,0,5,-5,1.05,20", 0),
    ];
    let name = by("", "'a name',", 34);
    let lines = format!(
        "1,-20,'1',0.01,0.1,0.02,{name}{ratings},0,0,0,0,1\n1,20,'BC',0.02,0.2,0,{name}{ratings},0,0,0,0,0"
    );
    let transformer = format!(
        "20,300,0,'1',1,1,1,0,0,2,'T',1\n0,0.08,100\n0.975,0,0,{ratings},1,300,{node}1.1,0.9,1.1,0.9,33,1\n1,0"
    );
    let switched = match revision {
        ..=31 => "300,1,1.1,0.9,0,100,'',15,2,15",
        32..=34 => "300,1,0,1,1.1,0.9,0,100,'',15,2,15\n20,1,0,0,1.1,0.9,0,100,'',70,1,70",
        _ => "300,'1',1,0,1,1.1,0.9,0,0,100,'',15,1,2,15\n20,'1',1,0,0,1.1,0.9,0,0,100,'',70,1,1,70",
    };
    let table = by("1,0.95,1,1.0,2", "1,0.5,1,0,0.6,1,0,0.7,1,0,0.8,1,0,0.9,1,0,0.95,1,0\n1.0,2,0,0,0,0", 34);
    raw(
        revision,
        &[
            ("system", "GENERAL, THRSHZ=0.0001\n@! I,'NAME'"),
            ("bus", &buses.join("\n")),
            ("load", "300,'1',1,1,1,50,10,20,8,40,-16\n300,'2',0,1,1,7,7\n20,'1',,,,2.5E1"),
            ("fixed", "300,'1',1,2,5\n20,'1',0,0,99"),
            ("gen", &generators.join("\n")),
            ("line", &lines),
            ("transformer", &transformer),
            ("switched", switched),
            ("table", table),
        ],
    )
}

#[test]
fn every_revision_gives_the_same_network_as_its_matpower_twin() {
    let mut expected = parse(
        "mpc.baseMVA = 100;
        mpc.bus = [1 3 0 0 0 0 1 1.02 0 230; 20 2 25 0 0 0 1 1.01 -2 230; 300 1 70 18 2 20 1 .5 -6 115];
        mpc.bus_name = {'North, 1/2'; 'South'; 'Town'};
        mpc.gen = [1 0 0 99 -99 1.02 0 1 80; 20 30 0 40 -20 1.01 0 1 80; 20 9 0 5 -5 1.05 0 0 80];
        mpc.branch = [1 20 .01 .1 .02 250 0 0 0 0 1; 1 20 .02 .2 0 250 0 0 0 0 0; 20 300 0 .08*1.5 0 250 0 0 .975 0 1];",
    )
    .unwrap();
    (expected.generators[1].id, expected.generators[2].id, expected.branches[1].circuit) =
        ("A".into(), "B".into(), "BC".into());
    for revision in 30..=35 {
        let imported = read("", &sample(revision)).unwrap();
        assert_eq!((&imported.case, imported.format), (&expected, Format::Raw { revision }));
        let step = |kind| imported.steps.find(kind).map(|step| (step.count, step.total_mw, step.total_mvar));
        assert_eq!(step(StepKind::VoltageDependentLoad), Some((1, 20.0, 8.0)));
        assert_eq!(step(StepKind::FrozenShunt), Some((1, 0.0, 15.0)));
        assert_eq!([StepKind::FrozenTap, StepKind::RemoteControl].map(step), [Some((1, 0.0, 0.0)); 2]);
    }
}

#[test]
fn the_way_a_file_is_saved_does_not_matter() {
    let plain = sample(30);
    let styles = [
        plain.replace('\n', "\r\n"),
        plain.replace(", 30 / made up", " / PSS/E-30.0"),
        plain.replace(", 30 / made up", ""),
        plain.replace("\nQ\n", ""),
        plain.replace("0 / END OF bus", "\n 0\n"),
        plain.replace("20,'South',230,2,", "20 \"South\"\t230 2 "),
        plain[..plain.find("0 / END OF table").unwrap()].to_owned() + "Q",
    ];
    for text in styles {
        assert!(is_network("case.txt", &text));
        assert_eq!(read("", &text).unwrap().case, read("", &plain).unwrap().case, "{text}");
    }
    assert!(!is_network("areas.csv", "1,4.5,3\n2,5.5,3\n3,6.5,3\n4,7.5,3\n5,8.5,3\n"));
}

#[test]
fn a_fault_or_a_device_with_no_model_is_named_with_its_line() {
    let plain = sample(33);
    let line_of = |text: &str, part: &str| text.lines().position(|line| line.contains(part)).unwrap() + 1;
    let with = |section: &str, record: &str| {
        plain.replace(&format!("0 / END OF {section}"), &format!("{record}\n0"))
    };
    let cases = [
        (plain.replace("0.02,0.2,", "0.02,O.2,"), "O.2", LineFault::BadValue("O.2".into())),
        (plain.replace("1,20,'BC'", "1,21,'BC'"), "BC", LineFault::UnknownBus(21)),
        (plain.replace(", 33 /", ", 29 /"), "29", LineFault::Revision(29)),
        (plain.replace("33,1\n", "33,7\n"), "33,7", LineFault::UnknownTable(7)),
        (plain[..plain.find("0.975").unwrap()].into(), "0,0.08", LineFault::CutShort),
        (
            plain[..plain.find("0 / END OF facts").unwrap()].to_owned() + "0 / last",
            "last",
            LineFault::CutShort,
        ),
        (plain.replacen('0', "1", 1), "made up", LineFault::Equipment(Equipment::ChangeCase)),
        (with("motor", "300,'M',1"), "'M'", LineFault::Equipment(Equipment::InductionMachine)),
        (with("gne", "'G','model',1,300"), "'G'", LineFault::Equipment(Equipment::UserModel)),
        (with("facts", "'F',1,20,4"), "'F'", LineFault::Equipment(Equipment::SeriesVoltageSource)),
    ];
    for (text, part, fault) in cases {
        assert_eq!(read("case.raw", &text), Err(fault.at(line_of(&text, part))));
    }
    assert!(read("", &with("motor", "300,'M',0")).is_ok());
    assert!(is_network("case.sav", "") && read("case.sav", "FuP_pHyS") == Err(GridError::UnknownFormat));
}
