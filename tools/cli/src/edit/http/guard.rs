//! Keeps out other users of this computer, and other sites in the browser.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderName, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

/// The most that a request's body may hold. The largest level that can be edited takes half of it.
pub const MAX_BODY_BYTES: usize = 128 << 20;

/// The page runs only its own scripts, talks only to this server, and never leaks its address.
const REPLY_HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Guard {
    host: String,
    pub origin: String,
    /// `/token/`. In the path, the token goes with every relative address on the page.
    pub root: String,
}

impl Guard {
    pub fn new(address: SocketAddr) -> io::Result<Self> {
        let mut token = [0; 16];
        getrandom::fill(&mut token).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self {
            host: address.to_string(),
            origin: format!("http://{address}"),
            root: format!("/{:032x}/", u128::from_le_bytes(token)),
        })
    }

    fn admits(&self, request: &Request) -> bool {
        let headers = request.headers();
        // A site can point its own name at 127.0.0.1, but then sends that name as the host.
        headers.get_all(header::HOST).iter().eq([&self.host])
            && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == self.origin)
            && self.has_token(request.uri().path())
    }

    /// Compares every byte, so that the time taken does not tell how much of a guess was right.
    fn has_token(&self, path: &str) -> bool {
        let differences = path.bytes().zip(self.root.bytes()).fold(0, |all, (a, b)| all | (a ^ b));
        path.len() >= self.root.len() && differences == 0
    }
}

pub async fn check(State(guard): State<Arc<Guard>>, request: Request, next: Next) -> Response {
    let stated_length = request.headers().get(header::CONTENT_LENGTH);
    let stated_length = stated_length.and_then(|it| it.to_str().ok()?.parse::<u64>().ok());
    let response = if !guard.admits(&request) {
        (StatusCode::FORBIDDEN, "Open the whole address that `curveride edit` printed.")
            .into_response()
    } else if stated_length.is_some_and(|length| length > MAX_BODY_BYTES as u64) {
        let cause = format!("a request may hold at most {} MB", MAX_BODY_BYTES >> 20);
        (StatusCode::PAYLOAD_TOO_LARGE, cause).into_response()
    } else {
        next.run(request).await
    };
    (REPLY_HEADERS, response).into_response()
}
