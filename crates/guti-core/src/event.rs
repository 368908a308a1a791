//! What a move did, step by step, for animation.

/// One step of a move. Holes and points are named as in notation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A lap begins: the hole is emptied into the mover's hand.
    #[non_exhaustive]
    Lift {
        /// The hole.
        hole: String,
        /// How many counters it held.
        counters: u32,
    },
    /// One counter falls in a hole.
    #[non_exhaustive]
    Drop {
        /// The hole.
        hole: String,
    },
    /// One counter falls in the mover's store.
    Store,
    /// The hand passes over a hole.
    #[non_exhaustive]
    Skip {
        /// The hole.
        hole: String,
    },
    /// The mover captures all that some holes hold.
    #[non_exhaustive]
    Capture {
        /// The holes.
        holes: Vec<String>,
        /// How many counters they held.
        counters: u32,
    },
    /// A piece enters from the hand.
    #[non_exhaustive]
    Place {
        /// Where it is put.
        point: String,
    },
    /// A piece moves to a neighbouring point.
    #[non_exhaustive]
    Step {
        /// Where it stood.
        from: String,
        /// Where it ends.
        to: String,
    },
    /// A hunter hops over one of the prey, and captures it.
    #[non_exhaustive]
    Hop {
        /// Where it stood.
        from: String,
        /// Where the prey stood.
        over: String,
        /// Where it lands.
        to: String,
    },
}
