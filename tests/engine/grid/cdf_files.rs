use super::parse;
use losslab::grid::error::LineFault;
use losslab::grid::formats::{Format, is_network, read};
use losslab::grid::import::steps::StepKind;

/// A made-up network, in which some fields fill their columns.
pub const CDF: &str = " 01/01/27 LOSSLAB              200.0  2027 W Made up
BUS DATA FOLLOWS                             4 ITEMS
   1 North  1 2    1  1  3 1.020    0.0      0.0      0.0      0.0     0.0   230.0  1.020     0.0     0.0   0.0    0.0        0
  20 South         1  1  2 1.010  -2.00     20.0      5.0     50.0    10.0   230.0  1.050    60.0   -30.0   0.0    0.0      300
 300 Town          1  1  0 0.9900-10.125120.00000-30.000000    10.0     4.0   115.0  0.0       0.0     0.0   0.01   0.1        0
9999 Mill          1  1  1 0.980  -6.00     15.0                                             1.08    0.92
-999
BRANCH DATA FOLLOWS                          4 ITEMS
   1   20  1  1 1 0  0.01      0.1         0.02     250     0     0    0 0  0.0       0.0
   1   20  1  1 1 0  0.02      0.2         0.0        0     0     0    0 0  0.0       0.0
  20  300  1  1 1 2  0.0       0.08        0.0        0     0     0  300 0  0.975     0.0
 300 9999  1  1 3 4  0.0       0.05        0.0        0     0     0    0 0  0.0      -3.0
-999
END OF DATA
";

#[test]
fn every_column_is_read_as_its_matpower_twin_has_it() {
    let mut expected = parse(
        "mpc.baseMVA = 200;
        mpc.bus = [1 3 0 0 0 0 1 1.02 0 230 1 1.1 .9; 20 2 20 5 0 0 1 1.01 -2 230 1 1.1 .9;
            300 1 120 -30 2 20 1 .99 -10.125 115 1 1.1 .9; 9999 1 15 0 0 0 1 .98 -6 0 1 1.08 .92];
        mpc.bus_name = {'North  1 2'; 'South'; 'Town'; 'Mill'};
        mpc.gen = [1 0 0 Inf -Inf 1.02 0 1; 20 50 10 60 -30 1.01 0 1; 300 10 4 4 4 .99 0 1];
        mpc.branch = [1 20 .01 .1 .02 250 0 0 0 0 1; 1 20 .02 .2 0 0 0 0 0 0 1;
            20 300 0 .08 0 0 0 0 .975 0 1; 300 9999 0 .05 0 0 0 0 1 -3 1];",
    )
    .unwrap();
    expected.branches[3].circuit = "3".into();
    for text in [
        CDF.into(),
        CDF.replace('\n', "\r\n"),
        CDF.replace('\n', "  \r"),
        format!("\n{}", CDF.replace("-999", "\n-999")),
    ] {
        let imported = read("network.txt", &text).unwrap();
        assert!(is_network("network.txt", &text));
        assert_eq!((&imported.case, imported.format), (&expected, Format::Cdf));
        let steps: Vec<StepKind> = imported.steps.0.iter().map(|step| step.kind).collect();
        assert_eq!(steps, [StepKind::RemoteControl, StepKind::FrozenTap, StepKind::FrozenPhaseShifter]);
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        (CDF.replace("0.08", "O.08"), LineFault::BadValue("O.08".into()).at(11)),
        (CDF.replace("LOSSLAB", "LOSSLAB   "), LineFault::OutOfColumns.at(1)),
        (
            CDF.replace("       200.0  2027 W Made up", "200.0  2027"),
            LineFault::BadValue("2027".into()).at(1),
        ),
        (CDF.replace("  20 South", " 20 South"), LineFault::OutOfColumns.at(4)),
        (CDF.replace("  20  300  1  1 1 2  ", "20 300 1 1 1 2 "), LineFault::OutOfColumns.at(11)),
        (CDF.replace(" 300 9999", " 300 9998"), LineFault::UnknownBus(9998).at(12)),
        (CDF.lines().take(10).collect::<Vec<_>>().join("\n"), LineFault::CutShort.at(10)),
        (CDF.lines().take(7).collect::<Vec<_>>().join("\n"), LineFault::CutShort.at(7)),
    ];
    for (text, expected) in cases {
        assert_eq!(read("", &text), Err(expected));
    }
}
