//! The topology queries.
