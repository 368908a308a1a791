//! The link by which another device reaches a game, and its QR code.

use std::net::{IpAddr, SocketAddr};

use axum::http::uri::Authority;
use axum::http::{HeaderMap, header};
use qrcode::{Color, QrCode};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{Options, Problem};

#[derive(Serialize, ToSchema)]
pub struct Invitation {
    link: String,
    /// Whether other devices can reach the server at all.
    reachable: bool,
    /// The link's QR code, row by row, with `1` for a dark square. It needs a light margin of four squares.
    code: Vec<String>,
}

fn is_this_machine(host: &str) -> bool {
    let name = host
        .parse::<Authority>()
        .map(|host| host.host().trim_matches(['[', ']']).to_owned())
        .unwrap_or_default();
    name.parse::<IpAddr>().map_or(name.eq_ignore_ascii_case("localhost"), |address| address.is_loopback())
}

/// A classroom's network is the likeliest to have a private address, and of those one that begins with 192.
fn likeliest(addresses: impl Iterator<Item = IpAddr>) -> Option<IpAddr> {
    let usable =
        addresses.filter_map(|address| if let IpAddr::V4(address) = address { Some(address) } else { None });
    let usable = usable.filter(|address| !address.is_loopback() && !address.is_link_local());
    usable
        .min_by_key(|address| (!address.is_private(), [192, 10].map(|first| address.octets()[0] != first)))
        .map(IpAddr::V4)
}

/// What other devices call the server, as far as it can tell.
fn outside_host(Options { address, names, .. }: &Options) -> Option<String> {
    if address.ip().is_loopback() {
        return None;
    }
    let own = || likeliest(if_addrs::get_if_addrs().ok()?.iter().map(|interface| interface.ip()));
    let by_number = || {
        Some(SocketAddr::new(
            Some(address.ip()).filter(|ip| !ip.is_unspecified()).or_else(own)?,
            address.port(),
        ))
    };
    names.first().map(|name| format!("{name}:{}", address.port())).or_else(|| Some(by_number()?.to_string()))
}

impl Invitation {
    /// The guard has checked the headers.
    pub fn new(options: &Options, headers: &HeaderMap, id: &str) -> Result<Invitation, Problem> {
        let [host, origin] = [header::HOST, header::ORIGIN]
            .map(|name| headers.get(name).and_then(|value| value.to_str().ok()));
        let host = host.unwrap_or_default();
        let outside = is_this_machine(host).then(|| outside_host(options)).flatten();
        let reachable = outside.is_some() || !is_this_machine(host);
        let origin = outside
            .map(|host| format!("http://{host}"))
            .or(origin.map(str::to_owned))
            .unwrap_or(format!("http://{host}"));
        let link = format!("{origin}/friend/{id}");
        let code = QrCode::new(&link).map_err(Problem::failure)?;
        let row = |row: &[Color]| row.iter().map(|square| square.select('1', '0')).collect();
        Ok(Invitation { link, reachable, code: code.to_colors().chunks(code.width()).map(row).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_link_is_one_that_another_device_can_use() {
        let link = |address: &str, names: &[&str], host: &str| {
            let mut options = Options::new("unused".into());
            (options.address, options.names) =
                (address.parse().unwrap(), names.iter().map(|&name| name.to_owned()).collect());
            let headers = HeaderMap::from_iter([(header::HOST, host.parse().unwrap())]);
            let Invitation { link, reachable, .. } = Invitation::new(&options, &headers, "ab").unwrap();
            format!("{link} {reachable}")
        };
        assert_eq!(link("127.0.0.1:80", &[], "localhost:80"), "http://localhost:80/friend/ab false");
        assert_eq!(link("0.0.0.0:80", &["room.test"], "[::1]:80"), "http://room.test:80/friend/ab true");
        assert_eq!(link("0.0.0.0:80", &["room.test"], "192.0.2.7:80"), "http://192.0.2.7:80/friend/ab true");
        let addresses = ["127.0.0.1", "172.17.0.1", "169.254.0.9", "192.168.1.5", "10.8.0.2"];
        assert_eq!(
            likeliest(addresses.iter().map(|address| address.parse().unwrap())),
            addresses[3].parse().ok()
        );
    }
}
