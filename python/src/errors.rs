//! Guti's errors as Python's own exceptions, with the command line's messages and Python's own advice.

use std::fmt::Display;

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError};
use pyo3::{PyErr, PyResult};

/// What the command line advises, and the same in Python.
const ADVICE: [(&str, &str); 6] = [
    ("--max-pieces ", "max_pieces="),
    ("`guti solve`", "`guti.solve`"),
    ("`guti analyse`", "`guti.analyse`"),
    ("`guti prove`", "`guti.prove`"),
    ("`guti list`", "`guti.games()`"),
    ("`guti evidence import`", "`guti.evidence.import_files`"),
];

fn in_python(error: impl Display) -> String {
    ADVICE.iter().fold(error.to_string(), |text, (command, python)| text.replace(command, python))
}

pub fn wrong<E: Display>(error: E) -> PyErr {
    PyValueError::new_err(in_python(error))
}

pub fn of_disk(error: impl Display) -> PyErr {
    PyOSError::new_err(in_python(error))
}

pub fn of_solving(error: guti_solve::Error) -> PyErr {
    match error.kind() {
        guti_solve::ErrorKind::Options => wrong(error),
        guti_solve::ErrorKind::TooLarge => PyMemoryError::new_err(in_python(error)),
        _ => of_disk(error),
    }
}

pub fn of_studying(error: guti_study::Error) -> PyErr {
    match error.kind() {
        guti_study::ErrorKind::Design => wrong(error),
        _ => PyRuntimeError::new_err(in_python(error)),
    }
}

pub fn home() -> PyResult<guti_library::Home> {
    guti_library::Home::find().map_err(of_disk)
}
