//! Colours for light and dark pages. The hues are Okabe and Ito's, which colour-blind readers can tell apart.

use plotters::style::RGBColor;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    Blue,
    Vermilion,
    Green,
    Amber,
    Purple,
    Grey,
    Ink,
    Muted,
    Grid,
    Paper,
}

impl Tone {
    pub const HUES: usize = 5;

    /// For the `index`th of several things alike.
    pub fn nth(index: usize) -> Self {
        [Self::Blue, Self::Vermilion, Self::Green, Self::Amber, Self::Purple][index % Self::HUES]
    }

    fn light_and_dark(self) -> [u32; 2] {
        match self {
            Self::Blue => [0x0072b2, 0x56b4e9],
            Self::Vermilion => [0xd55e00, 0xf5823a],
            Self::Green => [0x009e73, 0x35c79c],
            Self::Amber => [0xe69f00, 0xf0d442],
            Self::Purple => [0xcc79a7, 0xdd94bd],
            Self::Grey => [0x8b95a1, 0x7d8896],
            Self::Ink => [0x16202b, 0xe8edf2],
            Self::Muted => [0x55616e, 0xa3afbc],
            Self::Grid => [0xe6eaee, 0x2a3441],
            Self::Paper => [0xffffff, 0x18202a],
        }
    }

    pub fn rgb(self, dark: bool) -> RGBColor {
        let [_, red, green, blue] = self.light_and_dark()[usize::from(dark)].to_be_bytes();
        RGBColor(red, green, blue)
    }

    pub fn css(self) -> String {
        let [light, dark] = self.light_and_dark();
        format!("light-dark(#{light:06x}, #{dark:06x})")
    }
}
