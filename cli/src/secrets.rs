//! Keeps credentials out of error messages, which often quote a server's own words.

use toolvet_analyzer::text::identifier;

/// Hiding anything shorter would garble the message.
const SHORTEST: usize = 5;
const SECRET_WORDS: [&str; 8] = ["key", "apikey", "token", "secret", "password", "pat", "auth", "credentials"];

#[derive(Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    /// The variables that a child inherits and that are named like credentials.
    pub fn in_environment() -> Self {
        let variables =
            std::env::vars_os().filter(|(name, _)| identifier::has_word(&name.to_string_lossy(), &SECRET_WORDS));
        Self(variables.filter_map(|(_, value)| value.into_string().ok()).collect())
    }

    /// Each value whole and word by word, so that `Bearer abc` also hides `abc`.
    pub fn with_values(mut self, pairs: &[(String, String)]) -> Self {
        self.0.extend(pairs.iter().flat_map(|(_, value)| value.split(' ').chain([value.as_str()])).map(String::from));
        pairs.iter().fold(self, |secrets, (_, value)| secrets.with_url(value))
    }

    pub fn with_arguments(mut self, words: &[String]) -> Self {
        let mut follows_secret_flag = false;
        for word in words {
            let (name, value) =
                word.split_once(['=', ':']).map_or((word.as_str(), None), |(name, value)| (name, Some(value.trim())));
            let is_secret_name =
                identifier::has_word(name, &SECRET_WORDS) || name.eq_ignore_ascii_case("authorization");
            self.0.extend(
                value
                    .filter(|_| is_secret_name)
                    .into_iter()
                    .flat_map(|value| value.split(' '))
                    .chain(follows_secret_flag.then_some(word.as_str()))
                    .map(String::from),
            );
            follows_secret_flag = is_secret_name && value.is_none() && word.starts_with('-');
            self = self.with_url(word);
        }
        self
    }

    /// A URL may carry a credential before its host, in its query, or as a long part of its path.
    pub fn with_url(mut self, url: &str) -> Self {
        let Some((_, rest)) = url.split_once("://") else { return self };
        let (address, query) = rest.split_once('?').unwrap_or((rest, ""));
        let credentials =
            address.rsplit_once('@').into_iter().flat_map(|(credentials, _)| credentials.rsplit(':').next());
        let long_segments = address.split('/').skip(1).filter(|segment| segment.len() >= 16);
        self.0.extend(
            credentials
                .chain(long_segments)
                .chain(query.split('&').filter_map(|pair| pair.rsplit('=').next()))
                .map(String::from),
        );
        self
    }

    pub fn hide(&self, message: &str) -> String {
        let mut secrets: Vec<_> = self.0.iter().filter(|secret| secret.len() >= SHORTEST).collect();
        secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
        secrets.into_iter().fold(message.into(), |message: String, secret| message.replace(secret, "[hidden]"))
    }
}
