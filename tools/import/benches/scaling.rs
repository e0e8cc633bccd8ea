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
/// The scene that is instanced.
const LINE: &str = r#"[gd_scene format=3]
[sub_resource type="Curve2D" id=1]
_data = {"points": PackedVector2Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 9, 0)}
[node name="Line" type="Path2D"]
curve = SubResource(1)"#;

fn repeated(count: usize, separator: &str, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(separator)
}

/// The points of one zigzag.
fn points(separator: &str, point: impl Fn(usize, usize) -> String) -> String {
    repeated(SEGMENTS_A_PATH + 1, separator, |index| point(20 * index, 30 * (index % 2)))
}

/// Random waves of two cubics that all share a GBA's screen, each with a marker where they meet.
/// `wave` lays out one, given its number, its path and its circle's attributes.
fn one_screen(count: usize, wave: impl Fn(usize, String, String) -> String) -> String {
    let waves = repeated(count, "\n", |number| {
        let mut dice = fastrand::Rng::with_seed(number as u64);
        let points: [_; 7] = std::array::from_fn(|_| (dice.u8(..240), dice.u8(..160)));
        let [start, rest @ ..] = points.map(|(x, y)| format!("{x} {y}"));
        let path = format!("<path id='w{number}' d='M{start}C{}'/>", rest.join(" "));
        let (x, y) = points[3];
        wave(number, path, format!("data-name='fire' cx='{x}' cy='{y}' r='2'"))
    });
    format!("<svg>{waves}</svg>")
}

fn files(segments: usize) -> [(&'static str, String); 12] {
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
    let rules = repeated(segments, "\n", |it| {
        format!("g > .c{it} {{ transform: translate({}px) }}", it % 100)
    });
    let styled =
        repeated(segments, "\n", |it| format!("<path class='c{it}' d='M0 0H9' data-speed='2'/>"));
    let marked = repeated(paths, "\n", |row| {
        let point =
            |x, y| format!("<object name='fire' x='{x}' y='{}'><point/></object>", y + 30 * row);
        let line = points(" ", |x, y| format!("{x},{y}"));
        format!(
            "<object y='{}'><polyline points='{line}'/></object>{}",
            30 * row,
            points("", point)
        )
    });
    let cells =
        repeated(SEGMENTS_A_PATH, ",", |it| format!(r#"{{"cx":{},"cy":{}}}"#, it + 1, it % 2));
    let field =
        format!(r#"{{"__identifier":"p","__type":"Array<Point>","defUid":2,"__value":[{cells}]}}"#);
    let entity = format!(
        r#"{{"__identifier":"E","__grid":[0,0],"px":[0,0],"defUid":1,"fieldInstances":[{field}]}}"#
    );
    let layer = format!(r#"{{"__identifier":"L","__gridSize":16,"entityInstances":[{entity}]}}"#);
    let levels = repeated(paths, ",\n", |it| {
        format!(r#"{{"identifier":"L{it}","layerInstances":[{layer}]}}"#)
    });
    let defs =
        r#"{"entities":[{"uid":1,"fieldDefs":[{"uid":2,"editorDisplayMode":"PointPath"}]}]}"#;
    let instances = repeated(segments, "\n", |it| {
        format!("[node name=\"N{it}\" parent=\".\" instance=ExtResource(1)]")
    });
    let link = r#"[ext_resource type="PackedScene" path="line.tscn" id=1]"#;
    [
        ("path data, cubics", wave.repeat(paths)),
        ("SVG, cubics", format!("<svg>{cubics}</svg>")),
        (
            "SVG, a `use` for each line",
            format!("<svg><defs><path id='a' d='M0 0H9'/></defs>{uses}</svg>"),
        ),
        (
            "SVG, a CSS rule for each line",
            format!("<svg><style>{rules}</style><g>{styled}</g></svg>"),
        ),
        (
            "SVG, waves on one screen, markers by `path`",
            one_screen(segments / 2, |number, path, circle| {
                format!("{path}<circle {circle} data-path='w{number}'/>")
            }),
        ),
        (
            "SVG, waves on one screen, markers by group",
            one_screen(segments / 2, |_, path, circle| format!("<g>{path}<circle {circle}/></g>")),
        ),
        ("Tiled XML, lines", format!("<map><objectgroup>{xml}</objectgroup></map>")),
        (
            "Tiled XML, a marker for each line",
            format!("<map><objectgroup>{marked}</objectgroup></map>"),
        ),
        ("Tiled JSON, lines", format!(r#"{{"layers":[{{"objects":[{json}]}}]}}"#)),
        ("LDtk, lines", format!(r#"{{"defs":{defs},"levels":[{levels}]}}"#)),
        (
            "Godot, an instance for each line",
            format!("[gd_scene format=3]\n{link}\n[node name=\"Root\"]\n{instances}"),
        ),
        ("Godot, cubics", format!("[gd_scene format=3]\n{curves}\n[node name=\"Root\"]\n{nodes}")),
    ]
}

/// The processor time to read, and to bake and find markers, and the most heap in use.
fn measure(file: &str, segments: usize) -> (Duration, Duration, usize) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("line.tscn"), LINE).unwrap();
    std::fs::write(folder.path().join("level"), file).unwrap();
    HEAP.reset_peak_usage();
    let (before, start) = (HEAP.current_usage(), ProcessTime::now());
    let drawing = Drawing::open(folder.path().join("level"), &Options::new()).unwrap();
    let reading = start.elapsed();
    let mut pieces = Vec::new();
    let baked: usize = drawing
        .paths()
        .iter()
        .map(|it| it.bake::<I16F16>(&mut pieces).unwrap().piece_count())
        .sum();
    for path in drawing.paths() {
        std::hint::black_box(path.markers().unwrap());
    }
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
    let tiles = format!(
        "<map><layer><data>\n{}</data></layer></map>",
        "<tile gid=\"1\"/>\n".repeat(2_000_000)
    );
    let times_the_file = measure(&tiles, 0).2 as f64 / tiles.len() as f64;
    println!(
        "\nA Tiled map of {} MB of tiles takes {times_the_file:.1} times its size.",
        tiles.len() / 1_000_000
    );
    for waves in [400, 4000] {
        let file = one_screen(waves, |_, path, circle| format!("{path}<circle {circle}/>"));
        let (reading, baking, heap) = measure(&file, 0);
        let drawing = Drawing::from_bytes(file.as_bytes(), &Options::new()).unwrap();
        let markers: usize = drawing.points().iter().map(|it| drawing.owners(it).count()).sum();
        println!(
            "{waves} waves share {markers} markers in {:.2?} and {} MB.",
            reading + baking,
            heap / 1_000_000
        );
    }
    let (file, start) =
        (format!("<svg>{}</svg>", "<path d='M0 0H9'/>\n".repeat(990_000)), ProcessTime::now());
    let refusal = Drawing::from_bytes(file.as_bytes(), &Options::new()).unwrap_err();
    println!("990,000 paths take {:.2?} to refuse: {refusal}", start.elapsed());
}
