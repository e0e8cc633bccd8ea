//! `curveride edit`: a page in the browser, and the server behind it.
//!
//! The page holds the [`level::Level`] that is being edited, as changes to the
//! [`snapshot::Snapshot`] of the file that it opened. The server writes those into the file's text
//! ([`svg`]) and imports the result ([`reading`]). That is then either played ([`watch`]) or saved.

mod check;
mod file;
mod http;
mod level;
mod links;
mod paste;
mod reading;
mod reshape;
mod shape;
mod snapshot;
mod svg;
mod watch;

use std::io::Write;

use anyhow::{Context, Result};
use clap::Args;

use self::file::LevelFile;
use self::http::Server;
use crate::input::Input;
use crate::terminal::tell;

#[derive(Args)]
#[command(mut_arg("data", |data| data.hide(true)))]
#[command(override_usage = "curveride edit [OPTIONS] <FILE>")]
pub struct Edit {
    /// Only print the page's address; do not open a browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    input: Input,
}

impl Edit {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let file = LevelFile::new(self.input)?;
        let server = Server::bind().context("cannot listen on 127.0.0.1")?;
        let address = server.address();
        writeln!(out, "{address}")?;
        out.flush()?;
        tell("note", "the editor is at that address until you press Ctrl+C here");
        if !self.no_open
            && let Err(error) = open::that_detached(&address)
        {
            tell(
                "warning",
                format_args!("cannot start a browser ({error}); open the address in one"),
            );
        }
        Ok(server.run(file)?)
    }
}
