//! NumPy's arrays as slices. Python makes them, so that running out of memory is its `MemoryError`.

use guti_core::batch::Rows;
use numpy::{Element, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::errors::wrong;

/// Observations, masks and the sides to move, each flattened.
pub type Sight<'py> = (PyReadwriteArray1<'py, f32>, PyReadwriteArray1<'py, bool>, PyReadwriteArray1<'py, i8>);

/// The width of an observation and of a mask.
#[derive(Clone, Copy)]
pub struct Shape {
    pub features: usize,
    pub actions: usize,
}

impl Shape {
    pub fn row<'a>(self, rows: &'a mut Rows<'_>, index: usize) -> Rows<'a> {
        Rows {
            observations: &mut rows.observations[index * self.features..][..self.features],
            masks: &mut rows.masks[index * self.actions..][..self.actions],
            to_move: &mut rows.to_move[index..=index],
        }
    }
}

pub fn slice<'a, T: Element>(
    array: &'a mut PyReadwriteArray1<'_, T>,
    length: usize,
) -> PyResult<&'a mut [T]> {
    Some(array.as_slice_mut()?)
        .filter(|slice| slice.len() == length)
        .ok_or_else(|| wrong("an array is of the wrong size."))
}

pub fn rows<'a>(
    (observations, masks, to_move): &'a mut Sight<'_>,
    games: usize,
    shape: Shape,
) -> PyResult<Rows<'a>> {
    Ok(Rows {
        observations: slice(observations, games * shape.features)?,
        masks: slice(masks, games * shape.actions)?,
        to_move: slice(to_move, games)?,
    })
}
