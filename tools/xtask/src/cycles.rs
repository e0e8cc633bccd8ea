//! `cargo xtask cycles`: runs `tests/firmware/cycles` and `tests/c/cycles` in emulators, and holds
//! each row to its budget.

use crate::c;
use crate::firmware::{Firmware, GBA};
use crate::mgba::Mgba;
use crate::oracle::true_point;
use crate::table::{self, count, optional_count};
use anyhow::{Context, Result, bail, ensure};
use kurbo::{CubicBez, Point};

/// How the names of the rows that need the `peers` feature begin.
const PEERS: [&str; 5] = ["ready-table-", "by-hand-", "lyon-", "animato-", "kurbo-"];
/// How the names of the rows in C begin.
const C_ROWS: &str = "c-";
/// Rows that are `step` again in another profile: their name, and the profile.
const STEP_VARIANTS: [(&str, &str); 2] = [("step-opt-s", "small"), ("step-debug", "dev")];
/// A row that has a budget must also be right: the bake's default tolerance, in pixels.
const MAX_ERROR: f64 = 0.125;

#[derive(Default)]
struct Row {
    name: String,
    cycles: u64,
    budget: Option<u64>,
    /// The farthest that a sprite was from its true place, in pixels.
    error: Option<f64>,
    route_bytes: Option<u64>,
    sprite_bytes: Option<u64>,
}

/// Measures the rows that match `patterns`, or all of them if there are none. With `budgeted`, it
/// builds no ROM for rows that are there only to compare with.
pub fn run(tsv: bool, budgeted: bool, patterns: &[String]) -> Result<()> {
    let rows = measure(budgeted, patterns)?;
    if tsv {
        rows.iter().for_each(|row| println!("{}\t{}", row.name, row.cycles));
    } else {
        let header = ["row", "cycles", "at most", "error, px", "route bytes", "sprite bytes"];
        table::print(header, &rows.iter().map(Row::cells).collect::<Vec<_>>());
    }
    let faults: Vec<String> = rows.iter().filter_map(Row::fault).collect();
    ensure!(faults.is_empty(), faults.join("; "));
    Ok(())
}

fn measure(budgeted: bool, patterns: &[String]) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    if patterns.is_empty() || patterns.iter().any(|it| !it.starts_with(C_ROWS)) {
        rows = measure_rust(budgeted, patterns)?;
    }
    if patterns.is_empty() || patterns.iter().any(|it| may_begin_with(it, C_ROWS)) {
        for log in c::cycle_logs()? {
            rows.extend(parse(&log)?);
        }
    }
    if let Some(unknown) = patterns.iter().find(|it| !rows.iter().any(|row| matches(it, &row.name)))
    {
        let names: Vec<&str> = rows.iter().map(|row| row.name.as_str()).collect();
        bail!("there is no row `{unknown}`. The ROMs that were run have: {}", names.join(", "));
    }
    rows.retain(|row| is_wanted(patterns, &row.name));
    Ok(rows)
}

fn measure_rust(budgeted: bool, patterns: &[String]) -> Result<Vec<Row>> {
    let mgba = Mgba::new()?;
    let rows_of = |profile, features| {
        let rom = Firmware { package: "cycles", program: "cycles", target: GBA, profile };
        let rom = rom.build_with(|cargo| cargo.args(["--features", features]))?;
        parse(&mgba.run(&rom)?)
    };
    let wanted = |name: &str| is_wanted(patterns, name);
    let names_a_peer = |pattern: &String| PEERS.iter().any(|peer| may_begin_with(pattern, peer));

    let with_peers = !budgeted && (patterns.is_empty() || patterns.iter().any(names_a_peer));
    let mut rows = rows_of("release", "")?;
    if with_peers {
        rows.extend(rows_of("release", "peers")?);
    }
    if let Some(step) = rows.iter().position(|row| row.name == "step").filter(|_| !budgeted) {
        for (name, profile) in STEP_VARIANTS.into_iter().rev().filter(|(name, _)| wanted(name)) {
            let row = rows_of(profile, "")?.swap_remove(step);
            rows.insert(step + 1, Row { name: name.into(), budget: None, ..row });
        }
    }
    // A linker script moves the bake for a whole program, so this row has a ROM of its own.
    if wanted("bake-random-iwram") {
        let rom = Firmware {
            package: "cycles",
            program: "bake-in-iwram",
            target: GBA,
            profile: "release",
        };
        rows.extend(parse(&mgba.run(&rom.build()?)?)?);
    }
    Ok(rows)
}

fn is_wanted(patterns: &[String], name: &str) -> bool {
    patterns.is_empty() || patterns.iter().any(|pattern| matches(pattern, name))
}

fn matches(pattern: &str, name: &str) -> bool {
    pattern.strip_suffix('*').map_or(pattern == name, |start| name.starts_with(start))
}

/// Whether `pattern` can match a name that begins with `start`.
fn may_begin_with(pattern: &str, start: &str) -> bool {
    pattern.starts_with(start) || matches(pattern, start)
}

/// Reads the lines that the firmware's `report` module writes.
fn parse(log: &str) -> Result<Vec<Row>> {
    let mut route = Vec::new();
    let mut rows: Vec<Row> = Vec::new();
    for line in log.lines() {
        let unreadable = || format!("cannot read the ROM's line `{line}`");
        let (word, rest) = line.split_once(' ').with_context(unreadable)?;
        if word == "row" {
            rows.push(Row { name: rest.into(), ..Row::default() });
            continue;
        }
        let values: Vec<f64> =
            rest.split(' ').map(str::parse).collect::<Result<_, _>>().with_context(unreadable)?;
        match (word, values.as_slice(), rows.last_mut()) {
            ("cubic", &[x0, y0, x1, y1, x2, y2, x3, y3], _) => {
                route.push(CubicBez::new((x0, y0), (x1, y1), (x2, y2), (x3, y3)));
            }
            ("cycles", &[cycles], Some(row)) => row.cycles = cycles as u64,
            ("budget", &[budget], Some(row)) => row.budget = Some(budget as u64),
            ("bytes", &[route, sprite], Some(row)) => {
                (row.route_bytes, row.sprite_bytes) = (Some(route as u64), Some(sprite as u64));
            }
            ("sample", &[distance, x, y], Some(row)) => {
                let [distance, x, y] = [distance, x, y].map(|bits| bits / 65536.0);
                let error = true_point(&route, distance).distance(Point::new(x, y));
                row.error = Some(row.error.unwrap_or(0.0).max(error));
            }
            _ => bail!(unreadable()),
        }
    }
    Ok(rows)
}

impl Row {
    fn cells(&self) -> [String; 6] {
        [
            self.name.clone(),
            count(self.cycles),
            optional_count(self.budget),
            self.error.map(|error| format!("{error:.3}")).unwrap_or_default(),
            optional_count(self.route_bytes),
            optional_count(self.sprite_bytes),
        ]
    }

    fn fault(&self) -> Option<String> {
        let Self { name, cycles, .. } = self;
        let budget = self.budget?;
        if let Some(error) = self.error.filter(|&error| error > MAX_ERROR) {
            return Some(format!("`{name}` puts a sprite {error:.3} px from its place"));
        }
        (*cycles > budget).then(|| format!("`{name}` takes {cycles} cycles, over its {budget}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINE: &str = "cubic 0 0 10 0 20 0 30 0\n";

    #[test]
    fn a_row_fails_only_over_its_budget() {
        let log =
            "row a\ncycles 280\nbudget 280\nrow b\ncycles 281\nbudget 280\nrow c\ncycles 9999";
        let failed: Vec<bool> =
            parse(log).unwrap().iter().map(|row| row.fault().is_some()).collect();
        assert_eq!(failed, [false, true, false]);
    }

    #[test]
    fn a_fast_row_fails_if_its_sprite_is_misplaced() {
        // At distance 4 the sprite is at (4, 0.5).
        let log = format!("{LINE}row a\nsample 262144 262144 32768\ncycles 1\nbudget 280");
        let rows = parse(&log).unwrap();
        assert_eq!(rows[0].fault().unwrap(), "`a` puts a sprite 0.500 px from its place");
    }
}
