//! Kernels on the AI CPU.
