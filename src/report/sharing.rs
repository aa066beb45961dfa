//! What a link holds, and whether a study gave the numbers that were recorded.

use super::format::{count, counted};
use crate::run::Task;
use crate::study::record::{LONGEST_LINK, Record, SHORT_LINK};
use qrcodegen::{QrCode, QrCodeEcc};
use serde::{Deserialize, Serialize};

/// A longer link makes a code too fine to scan from a screen.
const LONGEST_CODED: usize = 900;
const QUIET_ZONE: i32 = 4;

pub fn contents(record: &Record) -> String {
    match (record.fingerprint, record.files.len()) {
        (None, _) => {
            tr!("It holds the settings. The data is built in, so it gives the same numbers on any machine.")
                .into()
        }
        (_, 0) => trf!(
            "It holds the headline, the key figures and the settings, with any column that those name, but no row, ID, bus name or edit. It opens a read-only summary, and dropping the same file on that restores the study{}.",
            if record.digest.is_none() { tr!(", without your edits") } else { "" }
        ),
        (_, files) => trf!(
            "It holds your {} in full, with every row and name, and the settings. Anyone who gets the link has your data, and so may the program that you send it by.",
            counted(files, tr!("file"))
        ),
    }
}

/// `None` for a link that is too long to make.
pub fn length(characters: Option<usize>) -> String {
    match characters {
        None => trf!(
            "It would be over {} characters long, which is more than browsers take. Save the study, and send that file.",
            count(LONGEST_LINK)
        ),
        Some(long) if long >= SHORT_LINK => trf!(
            "It is {} characters long. Mail, chat and office programs may cut a link of over {}, and Safari one of over about 80,000. A saved study is safer.",
            count(long),
            count(SHORT_LINK)
        ),
        Some(short) => trf!("It is {} characters long.", count(short)),
    }
}

/// Gives the side of a link's QR code, and an SVG path of its dark modules.
#[derive(Serialize, Deserialize)]
pub struct DrawCode;

impl Task for DrawCode {
    const NAME: &'static str = "draw code";
    type Input = String;
    type Output = Option<(i32, String)>;

    fn run(self, link: &String) -> Self::Output {
        let code =
            (link.len() <= LONGEST_CODED).then(|| QrCode::encode_text(link, QrCodeEcc::Low).ok())??;
        let dark = (0..code.size())
            .flat_map(|y| (0..code.size()).map(move |x| (x, y)))
            .filter(|&(x, y)| code.get_module(x, y));
        Some((
            code.size() + 2 * QUIET_ZONE,
            dark.map(|(x, y)| format!("M{},{}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE)).collect(),
        ))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Same,
    OtherFiles,
    OtherNumbers,
    WithoutEdits,
}

impl Comparison {
    pub fn of(record: &Record, fingerprint: Option<u32>, digest: u32) -> Self {
        match record.digest {
            Some(recorded) if recorded == digest => Self::Same,
            _ if record.fingerprint != fingerprint => Self::OtherFiles,
            None => Self::WithoutEdits,
            Some(_) => Self::OtherNumbers,
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::Same => tr!("These are the same numbers as were recorded."),
            Self::OtherFiles => {
                tr!(
                    "This is not the file that the link was made from, so the numbers differ from those that it recorded."
                )
            }
            Self::OtherNumbers => {
                tr!(
                    "This release of LossLab computes other numbers than were recorded. The page shows today’s."
                )
            }
            Self::WithoutEdits => {
                tr!(
                    "The link does not hold the edits that its summary was of, so this is the network without them."
                )
            }
        }
    }
}
