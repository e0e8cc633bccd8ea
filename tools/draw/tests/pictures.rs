//! Draws, encodes, decodes and compares.

use curveride_draw::palette::{BACKGROUND, CYAN, INK, ORANGE};
use curveride_draw::{Canvas, Color, Gif};

#[test]
fn a_decoded_gif_shows_every_frame() {
    let frames = [4.0, 4.0, 20.0].map(|x| {
        let mut canvas = Canvas::new(40, 30);
        canvas.rectangle((x, 10.0), (x + 8.0, 16.0), CYAN);
        canvas.text((x, 17.0), "hi", INK);
        canvas
    });
    let mut gif = Gif::new(Vec::new(), 40, 30, 25).unwrap();
    frames.iter().for_each(|frame| gif.push(frame).unwrap());
    let bytes = gif.finish().unwrap();

    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&bytes[..]).unwrap();
    let mut screen = [[None; 40]; 30];
    for (number, canvas) in frames.iter().enumerate() {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!(frame.delay, 4);
        assert_eq!(frame.width == 1, number == 1, "only the repeated frame is empty");
        for (&[r, g, b, alpha], i) in frame.buffer.as_chunks().0.iter().zip(0..) {
            let (x, y) = (frame.left + i % frame.width, frame.top + i / frame.width);
            if alpha != 0 {
                screen[usize::from(y)][usize::from(x)] = Some(Color::new(r, g, b));
            }
        }
        for (row, y) in screen.iter().zip(0..) {
            assert!(row.iter().zip(0..).all(|(&shown, x)| shown == canvas.pixel(x, y)));
        }
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
}

#[test]
fn a_frame_of_another_size_is_refused() {
    let mut gif = Gif::new(Vec::new(), 40, 30, 25).unwrap();
    let error = gif.push(&Canvas::new(30, 40)).unwrap_err();
    assert_eq!(error.to_string(), "a frame of size (30, 40) in a GIF of size (40, 30)");
}

#[test]
fn a_ship_points_along_its_heading() {
    let mut canvas = Canvas::new(60, 60);
    canvas.ship((30.0, 30.0), std::f32::consts::FRAC_PI_2, 20.0, ORANGE);
    assert_eq!(canvas.pixel(30, 44), Some(ORANGE));
    assert_eq!(canvas.pixel(30, 16), Some(BACKGROUND));
}

#[test]
fn fit_centres_a_box_a_line_and_a_point() {
    let mut canvas = Canvas::new(120, 100);
    canvas.fit((10.0, 10.0), (30.0, 20.0), 10.0);
    assert_eq!(canvas.to_pixels((10.0, 10.0)), (10.0, 25.0));
    canvas.fit((5.0, 0.0), (5.0, 8.0), 10.0);
    assert_eq!(canvas.to_pixels((5.0, 8.0)), (60.0, 90.0));
    canvas.fit((5.0, 5.0), (5.0, 5.0), 10.0);
    assert_eq!(canvas.to_pixels((5.0, 5.0)), (60.0, 50.0));
}

#[test]
fn what_is_not_finite_is_not_drawn() {
    let mut canvas = Canvas::new(20, 20);
    let blank = canvas.png().unwrap();
    assert!(blank.starts_with(b"\x89PNG"));
    for bad in [f32::NAN, f32::INFINITY] {
        canvas.polyline([(0.0, 0.0), (bad, 5.0)], 1.0, INK);
        canvas.dot((bad, 5.0), 3.0, INK);
        canvas.ship((5.0, 5.0), bad, 3.0, INK);
        canvas.text((bad, 5.0), "x", INK);
    }
    assert_eq!(canvas.png().unwrap(), blank);
}
