//! What communicating kernels are written with.
