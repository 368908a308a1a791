//! The native part of Guti's Python package. The package's own modules wrap all of it, and
//! `guti/_native.pyi` gives its types. Records cross as JSON text, in the shapes that the command line prints.

mod arrays;
mod atlas;
mod batch;
mod errors;
mod evidence;
mod game;
mod players;
mod proving;
mod records;
mod state;
mod study;
mod table;
mod waiting;

// Python aligns its objects less strictly than the engines' vectors need, so a class boxes any that it holds.
const _: () = assert!(
    align_of::<(
        batch::Batch,
        game::Game,
        players::Agent,
        proving::ProofWorker,
        proving::Prover,
        state::State,
        study::ShardCollector,
        study::Study,
        table::Table
    )>() <= 8
);

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::atlas::{advice, advice_score, compare_games, links, relatives, tree};
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::evidence::{EvidenceQuery, import_evidence};
    #[pymodule_export]
    use crate::game::{Game, list_games};
    #[pymodule_export]
    use crate::players::{Agent, analyse};
    #[pymodule_export]
    use crate::proving::{ProofWorker, Prover};
    #[pymodule_export]
    use crate::records::{read_records, write_record};
    #[pymodule_export]
    use crate::state::{State, encode};
    #[pymodule_export]
    use crate::study::{ShardCollector, Study, rank_by_wear, share_interval};
    #[pymodule_export]
    use crate::table::Table;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
