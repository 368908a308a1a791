//! Colours, as a terminal's escape codes.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use guti_core::Side;

pub const FAINT: Style = Style::new().dimmed();

pub fn side_style(side: Side) -> Style {
    [AnsiColor::Yellow, AnsiColor::Cyan][side.index()].on_default().bold()
}

pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}
