//! `curveride ground`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use clap::Args;
use curveride_import::ground::{PALETTE, Picture, Terrain};

use crate::input::{Input, choose_ground};
use crate::output;

/// A tile tool takes a palette of this size as one of the console's.
const COLOURS: usize = 16;

#[derive(Args)]
pub struct Ground {
    /// The .png file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The pixels to draw [default: from 0,0 to past the ground, in whole tiles]
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = area, allow_hyphen_values = true)]
    area: Option<[i32; 4]>,
    #[command(flatten)]
    input: Input,
}

impl Ground {
    pub fn run(&self, out: &mut impl Write) -> Result<()> {
        let name = self.output.display();
        let is_png = self.output.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
        ensure!(is_png, "{name}: the output's name must end in .png");
        let drawing = self.input.read()?;
        let is_input = drawing.files().iter().any(|it| output::is_same_file(it, &self.output));
        ensure!(!is_input, "{name}: this is the input, which the picture would replace");

        let paths = match &self.input.path {
            Some(choice) => choose_ground(&drawing, choice)?,
            None => drawing.paths().iter().collect(),
        };
        ensure!(!paths.is_empty(), "there are no paths to make ground of");
        let terrain = Terrain::new(&paths)?;
        let picture = terrain.picture(self.area).map_err(|cause| anyhow!(cause))?;
        output::replace(&self.output, &png(&picture)?)
            .with_context(|| format!("cannot write {name}"))?;

        let (Picture { left, top, width, height, .. }, bytes) = (picture, terrain.bytes());
        writeln!(
            out,
            "{name}: {width}x{height} from ({left}, {top}). The ground takes {bytes} bytes of ROM."
        )?;
        Ok(())
    }
}

fn png(picture: &Picture) -> Result<Vec<u8>> {
    let mut palette = [[0; 3]; COLOURS];
    palette[..PALETTE.len()].copy_from_slice(&PALETTE);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.as_flattened());
    // The air, which is colour 0, is transparent.
    encoder.set_trns(&[0][..]);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&picture.pixels)?;
    writer.finish()?;
    Ok(file)
}

/// From a corner and a size to two corners.
fn area(text: &str) -> Result<[i32; 4], &'static str> {
    let numbers: Result<Vec<i32>, _> = text.split(',').map(|it| it.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[x, y, width, height]) => Ok([x, y, x.saturating_add(width), y.saturating_add(height)]),
        _ => Err("expected four whole numbers, such as 0,0,512,256"),
    }
}
