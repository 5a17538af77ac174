//! Endpoints, and the memory and channels on them.
