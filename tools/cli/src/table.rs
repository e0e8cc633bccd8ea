//! A table in a terminal.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

/// One long name does not widen every row.
const MAX_PADDING: usize = 40;

/// The second column is a name and the last is notes, which stand at the left. The others stand at the right.
pub fn write<const N: usize>(
    out: &mut impl Write,
    heading: [&str; N],
    rows: impl Iterator<Item = [String; N]>,
) -> io::Result<()> {
    let table: Vec<_> = std::iter::once(heading.map(str::to_owned)).chain(rows).collect();
    let widths: [_; N] = std::array::from_fn(|column| {
        table.iter().map(|cells| cells[column].width()).max().unwrap_or(0).min(MAX_PADDING)
    });
    for cells in &table {
        let padded = cells.iter().enumerate().map(|(column, cell)| {
            let padding = " ".repeat(widths[column].saturating_sub(cell.width()));
            if column == 1 || column == N - 1 { format!("{cell}{padding}") } else { padding + cell }
        });
        writeln!(out, "{}", padded.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
