//! Making and destroying HCCL's communicators.
