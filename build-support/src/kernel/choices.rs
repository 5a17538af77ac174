//! What a build chooses between.

/// The cores that a kernel runs on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Arch {
    /// One vector core a block.
    #[default]
    Vec,
    /// One cube core a block.
    Cube,
    /// One cube core and two vector cores a block.
    Mixed,
}

/// What the kernels are written with, which decides the flags, headers and libraries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Recipe {
    /// Plain Ascend C.
    #[default]
    AscendC,
    /// The PTO tile library. Its headers are taken from a directory given to
    /// [`Kernel::include`](crate::Kernel::include), else from `$PTO_LIB_PATH/include`, else from the toolkit.
    ///
    /// The simulator takes this recipe, but not PTO's own instructions.
    Pto,
    /// SHMEM's device interface, from the installation that [`Shmem::find`](crate::Shmem::find) gives.
    ///
    /// Its code is inlined into the kernels, so they launch only with that release of SHMEM.
    Shmem,
}

/// The compiler's language mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// `-xcce`, where a flag chooses the cores.
    Cce,
    /// `-xasc`, which has no flag for [`Arch::Vec`] or [`Arch::Cube`]. The compiler infers each kernel's cores,
    /// unless the build is [`Arch::Mixed`].
    Asc,
}
