//! How a communicator's ranks are connected.
