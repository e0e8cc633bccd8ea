//! How the time and memory to read a file and bake all its paths grow with its segments.

use std::time::Duration;

use cpu_time::ProcessTime;
use curveride::I16F16;
use curveride_import::{Drawing, Options};
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const SEGMENTS_A_PATH: usize = 100;
const RUNS: usize = 5;

fn repeated(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

/// The points of one zigzag.
fn points(separator: &str, point: impl Fn(usize, usize) -> String) -> String {
    repeated(SEGMENTS_A_PATH + 1, separator, |index| point(20 * index, 30 * (index % 2)))
}

fn files(segments: usize) -> [(&'static str, String); 6] {
    let paths = segments / SEGMENTS_A_PATH;
    let wave = format!("M0 0{}", " c10 -20 30 20 40 0".repeat(SEGMENTS_A_PATH));
    let cubics = repeated(paths, "\n", |it| format!("<path id='p{it}' d='{wave}'/>"));
    let uses =
        repeated(segments, "\n", |it| format!("<use id='u{it}' href='#a' x='{}'/>", it % 100));
    let xml = points(" ", |x, y| format!("{x},{y}"));
    let xml = repeated(paths, "\n", |_| format!("<object><polyline points='{xml}'/></object>"));
    let json = points(",", |x, y| format!(r#"{{"x":{x},"y":{y}}}"#));
    let json = repeated(paths, ",\n", |_| format!(r#"{{"polyline":[{json}]}}"#));
    let knots = points(", ", |x, y| format!("-8, 0, 8, 0, {x}, {y}"));
    let data = format!(r#"_data = {{"points": PackedVector2Array({knots})}}"#);
    let curves =
        repeated(paths, "\n", |it| format!("[sub_resource type=\"Curve2D\" id={it}]\n{data}"));
    let nodes = repeated(paths, "\n", |it| {
        format!("[node name=\"N{it}\" parent=\".\"]\ncurve = SubResource({it})")
    });
    [
        ("path data, cubics", wave.repeat(paths)),
        ("SVG, cubics", format!("<svg>{cubics}</svg>")),
        (
            "SVG, a `use` for each line",
            format!("<svg><defs><path id='a' d='M0 0H9'/></defs>{uses}</svg>"),
        ),
        ("Tiled XML, lines", format!("<map><objectgroup>{xml}</objectgroup></map>")),
        ("Tiled JSON, lines", format!(r#"{{"layers":[{{"objects":[{json}]}}]}}"#)),
        ("Godot, cubics", format!("[gd_scene format=3]\n{curves}\n[node name=\"Root\"]\n{nodes}")),
    ]
}

/// The processor time to read and to bake, and the most heap in use.
fn measure(file: &str, segments: usize) -> (Duration, Duration, usize) {
    HEAP.reset_peak_usage();
    let (before, start) = (HEAP.current_usage(), ProcessTime::now());
    let drawing = Drawing::from_bytes(file.as_bytes(), &Options::new()).unwrap();
    let reading = start.elapsed();
    let mut pieces = Vec::new();
    let baked: usize = drawing
        .paths()
        .iter()
        .map(|it| it.bake::<I16F16>(&mut pieces).unwrap().piece_count())
        .sum();
    assert!(baked >= segments);
    (reading, start.elapsed() - reading, HEAP.peak_usage() - before)
}

fn main() {
    println!("| input | segments | read, ms | bake, ms | heap, MB |\n|---|---:|---:|---:|---:|");
    let sizes = [10_000, 100_000].map(|segments| (segments, files(segments)));
    for kind in 0..sizes[0].1.len() {
        for (segments, files) in &sizes {
            let (name, file) = &files[kind];
            let runs = (0..RUNS).map(|_| measure(file, *segments));
            let best = runs.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1), a.2.max(b.2)));
            let (reading, baking, heap) = best.unwrap();
            let [reading, baking] = [reading, baking].map(|it| it.as_secs_f64() * 1e3);
            println!(
                "| {name} | {segments} | {reading:.1} | {baking:.1} | {:.1} |",
                heap as f64 / 1e6
            );
        }
    }
}
