//! Guti's JSON API for the static site, which has no server to ask.
//!
//! There are two modules, since a player should not wait for SQLite. Each answers the server's own routes, one for
//! every call of its `main`. This library is what they share, and `web/site/module.js` is the other side.

#![allow(unsafe_code)]

#[link(wasm_import_module = "guti")]
unsafe extern "C" {
    safe fn request_length() -> usize;
    /// Writes `request_length()` bytes.
    fn read_request(into: *mut u8);
    fn write_answer(status: u32, from: *const u8, length: usize);
    safe fn is_out_of_time() -> bool;
}

/// What a server would have sent.
pub struct Answer {
    /// As in HTTP.
    pub status: u16,
    /// JSON, or a file to download.
    pub body: Vec<u8>,
}

impl Answer {
    /// A success.
    pub fn json(value: &impl serde::Serialize) -> Answer {
        Answer { status: 200, body: serde_json::to_vec(value).expect("every map has strings for keys") }
    }

    /// A failure, with its cause and fix.
    pub fn refusal(status: u16, error: impl ToString) -> Answer {
        Answer { status, ..Answer::json(&serde_json::json!({ "error": error.to_string() })) }
    }
}

/// Answers the waiting request, which is a route, a line feed and a body.
pub fn serve(answer: impl FnOnce(&str, &[u8], &dyn Fn() -> bool) -> Answer) {
    let mut request = vec![0; request_length()];
    // SAFETY: the buffer has the length that the host has just given.
    unsafe { read_request(request.as_mut_ptr()) };
    let mut parts = request.splitn(2, |&byte| byte == b'\n');
    let route = String::from_utf8_lossy(parts.next().unwrap_or_default());
    let Answer { status, body } = answer(&route, parts.next().unwrap_or_default(), &|| is_out_of_time());
    // SAFETY: the host only copies these bytes, and does so before it returns.
    unsafe { write_answer(status.into(), body.as_ptr(), body.len()) };
}
