//! HCCL's rank tables.
