//! A communicator's resources and the data plane.
