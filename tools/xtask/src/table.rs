//! Tables of figures, printed as Markdown so that they can go into the docs as they are.

/// Prints `rows` under `header`: the first column flush left, the others flush right.
pub fn print<const N: usize>(header: [&str; N], rows: &[[String; N]]) {
    let header = header.map(String::from);
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().chain([&header]).map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let rule = std::array::from_fn(|column| {
        "-".repeat(widths[column] - 1) + if column == 0 { "-" } else { ":" }
    });
    for row in [&header, &rule].into_iter().chain(rows) {
        print!("| {:<1$} |", row[0], widths[0]);
        for (cell, width) in row.iter().zip(widths).skip(1) {
            print!(" {cell:>width$} |");
        }
        println!();
    }
}

/// A count with its thousands apart: 12,463.
pub fn count(value: u64) -> String {
    match value {
        0..1000 => value.to_string(),
        _ => format!("{},{:03}", count(value / 1000), value % 1000),
    }
}

/// A count, or an empty cell.
pub fn optional_count(value: Option<u64>) -> String {
    value.map(count).unwrap_or_default()
}
