//! `curveride edit`.

#[derive(clap::Args)]
pub struct Edit {}

impl Edit {
    pub fn run(self, _: &mut impl std::io::Write) -> anyhow::Result<()> {
        anyhow::bail!("`edit` is not built yet")
    }
}
