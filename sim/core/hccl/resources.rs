//! A communicator's threads, channels, contexts and registered memory.
