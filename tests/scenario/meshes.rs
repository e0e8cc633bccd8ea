//! Meshes of ground and of routes.

use super::probe::{Number, Probe, record};
use super::{routes, stock, terrain};
use core::hint::black_box;
use curveride::terrain::{MeshError, Vertex};
use curveride::{Route, Vec2};

record! {
    [S: Number] Vertex<S>: |it| [it.position, it.uv];
    [] MeshError: |it| match *it {
        MeshError::Full { vertices, indices } => Some([vertices, indices]),
        _ => None,
    };
}

pub fn round<S: Number>(p: &mut Probe) {
    let mut buffer = terrain::Buffer::<S>::new();
    let ground = terrain::hills(p, &mut buffer);
    let mut mesh =
        if p.flag() { ground.fill(p.scalar(100, 200)) } else { ground.strip(p.scalar(0, 12)) };
    for _ in 0..2 {
        mesh = match p.below(4) {
            0 => mesh.tolerance(p.scalar(0, 4)),
            1 => mesh.divisions(p.below(12)),
            2 => mesh.between(p.scalar(-30, 80), p.scalar(60, 200)),
            _ => mesh.texture_length(p.scalar(0, 64)),
        };
    }
    let mesh = black_box(mesh);
    p.keep_all(mesh.triangles());
    let mut vertices = [Vertex { position: Vec2::ZERO, uv: Vec2::ZERO }; 48];
    p.keep(&mesh.write(black_box(&mut vertices), black_box(&mut [0; 138])));
}

pub fn route_round<S: Number>(p: &mut Probe) {
    let track = stock::track::<S>(p);
    let view = routes::view(p, track);
    let mesh =
        view.strip(p.scalar(-20, 0), p.scalar(0, 20)).between(p.scalar(-10, 50), p.scalar(0, 400));
    let mesh = if p.flag() { mesh.tolerance(p.scalar(0, 4)) } else { mesh.divisions(p.below(5)) };
    p.keep_all(black_box(mesh).triangles());
}
