//! HCCL's operators.
