//! The server: the page's own files and its calls, behind a guard.

mod api;
mod assets;
mod guard;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn_with_state;
use axum::serve::ListenerExt;

use self::guard::{Guard, MAX_BODY_BYTES};
use super::file::LevelFile;

pub struct Server {
    listener: TcpListener,
    guard: Guard,
}

impl Server {
    /// Takes a free port that only this computer can reach.
    pub fn bind() -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        Ok(Self { guard: Guard::new(listener.local_addr()?)?, listener })
    }

    pub fn address(&self) -> String {
        format!("{}{}", self.guard.origin, self.guard.root)
    }

    /// Serves until the program is stopped.
    pub fn run(self, file: LevelFile) -> io::Result<()> {
        let routes = api::routes(Arc::new(file)).merge(assets::routes());
        let app = axum::Router::new()
            .nest(&self.guard.root, routes)
            .layer(DefaultBodyLimit::max(MAX_BODY_BYTES))
            .layer(from_fn_with_state(Arc::new(self.guard), guard::check));
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            // Nagle's algorithm could hold the end of a reply back for 40 ms of a drag.
            let listener = tokio::net::TcpListener::from_std(self.listener)?.tap_io(|stream| {
                let _ = stream.set_nodelay(true);
            });
            axum::serve(listener, app).await
        })
    }
}
