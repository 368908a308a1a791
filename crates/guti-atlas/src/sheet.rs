//! Rows as CSV.

/// An apostrophe keeps a spreadsheet from taking a user's text for a formula.
pub fn csv(headings: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let as_text = |cell: String| {
        let cell = cell.replace(char::is_control, " ");
        let is_safe = !cell.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
            || cell.parse::<f64>().is_ok_and(f64::is_finite);
        if is_safe { cell } else { format!("'{cell}") }
    };
    let mut writer = csv::Writer::from_writer(Vec::new());
    let headings = headings.iter().map(|&heading| heading.to_owned()).collect();
    for row in [headings].into_iter().chain(rows) {
        writer.write_record(row.into_iter().map(as_text)).expect("the rows are of one length");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

/// A user's text, fit to stand in an SVG file.
pub fn in_svg(text: &str) -> String {
    html_escape::encode_text(&text.replace(char::is_control, " ")).into_owned()
}
