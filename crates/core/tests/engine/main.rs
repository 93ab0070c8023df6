//! The engine through its public interface, with the real store and parser and a map in place of the disk.
#![allow(clippy::unwrap_used)]

mod changes;
mod desk;
mod formats;
mod identity;
mod operations;
mod storage;
mod wording;

use proptest::test_runner::{Config, RngSeed};

/// The same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask for others.
fn seeded() -> Config {
    let config = Config::default();
    let rng_seed = if config.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { config.rng_seed };
    Config { rng_seed, failure_persistence: None, ..config }
}
