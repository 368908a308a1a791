//! Games as learning programs see them: numbered actions, and observations as rows of numbers. It is for the
//! Python package alone, and changes whenever the engines do.
//!
//! An action is a move, except that a chain of hops is one action for each hop. The number of actions would
//! otherwise have no bound.

mod encoding;
mod hunt;
mod interface;
mod mask;
mod nodes;
mod observer;
mod slots;
mod sowing;
mod visits;
mod wide;

use std::sync::Arc;

use hunt::HuntEncoding;
use observer::Observer;
use sowing::SowingEncoding;
use wide::WideEncoding;

use crate::game::{AnyEngine, Game};

pub use interface::{Batch, Encoder, Feature, Finals, Node, Oracle, Rows, Settings, Stepped};

#[doc(hidden)]
impl Game {
    /// It is slow to make, so keep it.
    pub fn encoder(&self) -> Box<dyn Encoder> {
        match &self.engine {
            AnyEngine::Sowing(engine) => {
                Box::new(Arc::new(Observer::new(self, SowingEncoding::new(engine.clone()))))
            }
            AnyEngine::Wide(engine) => {
                Box::new(Arc::new(Observer::new(self, WideEncoding::new(engine.clone()))))
            }
            AnyEngine::Hunt(engine) => {
                Box::new(Arc::new(Observer::new(self, HuntEncoding::new(engine.clone()))))
            }
        }
    }
}
