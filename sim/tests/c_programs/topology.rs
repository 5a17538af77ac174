//! What a communicator reports of the network.
