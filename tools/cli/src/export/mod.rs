//! `curveride export`.

#[derive(clap::Args)]
pub struct Export {}

impl Export {
    pub fn run(self, _: &mut impl std::io::Write) -> anyhow::Result<()> {
        anyhow::bail!("`export` is not built yet")
    }
}
