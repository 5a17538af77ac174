pub fn run() -> anyhow::Result<()> {
    crate::install::ensure(&[crate::install::COMPILER, crate::install::OPEN_MPI])
}
