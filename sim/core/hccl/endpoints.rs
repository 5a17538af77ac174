//! Endpoints, and the memory and channels on them, which need no communicator.
