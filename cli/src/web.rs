use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use ureq::Agent;
use ureq::http::Uri;

/// The scheme, host and port of an address: the part that is safe to print.
pub fn origin(url: &str) -> Result<String> {
    let uri = url.parse::<Uri>().ok().filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
    let origin =
        uri.and_then(|uri| Some(format!("{}://{}", uri.scheme_str()?, uri.authority()?.as_str().rsplit('@').next()?)));
    origin.context("the address must start with http:// or https://")
}

/// It follows no redirect, so that credentials go only where the user said, and uses no proxy for this machine.
pub fn agent(url: &str, timeout: Duration) -> Result<Agent> {
    let uri: Uri = origin(url)?.parse()?;
    let host = uri.host().unwrap_or("").trim_matches(['[', ']']);
    let is_local = host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
    let config = Agent::config_builder().timeout_global(Some(timeout)).max_redirects(0).http_status_as_error(false);
    let config = config.user_agent(concat!("toolvet/", env!("CARGO_PKG_VERSION")));
    Ok(if is_local { config.proxy(None) } else { config }.build().into())
}
