use serde::{Deserialize, Serialize};

use crate::json::Value;
use crate::prelude::*;
use crate::refusal::Refusal;
use crate::revision::Revision;
use crate::rules;
use crate::targets::TargetSet;
use crate::text::quote;

const VERSION: u32 = 1;

/// The settings of a check, which are also the contents of `toolvet.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
#[non_exhaustive]
pub struct Options {
    /// For editors. toolvet ignores it.
    #[serde(rename = "$schema", skip_serializing_if = "Option::is_none")]
    pub schema: Option<String>,
    /// The version of this format.
    pub version: u32,
    /// Target ids, `default` or `all`. Without it, the default set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub targets: Option<Vec<String>>,
    /// A protocol revision such as `2025-06-18`. Without it, the one that the paste shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub revision: Option<String>,
    /// The name under which users install the server. Hosts put it in front of each tool's name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub server_name: Option<String>,
    /// The ids of rules that are switched off.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub off: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dismiss: Vec<Dismissal>,
}

/// Sets one rule's findings on one tool aside.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Dismissal {
    pub rule: String,
    /// The tool's name. Leave it out for a finding about the whole list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tool: Option<String>,
    /// Narrows it to the finding with this pointer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pointer: Option<String>,
    /// Narrows it to the server with this name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub server: Option<String>,
    pub reason: String,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            schema: None,
            version: VERSION,
            targets: None,
            revision: None,
            server_name: None,
            off: Vec::new(),
            dismiss: Vec::new(),
        }
    }
}

impl Options {
    #[doc(hidden)]
    pub fn from_json(text: &str) -> Result<Self, Refusal> {
        let options: Self = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
            invalid(format!("The settings cannot be read: {}.", quote::clipped(&error.to_string(), 300)))
        })?;
        options.validate()?;
        Ok(options)
    }

    /// Reads back what was serialised from these very types. It spares the first load a second JSON parser.
    #[doc(hidden)]
    pub fn from_own_json(text: &str) -> Self {
        let Ok(json) = crate::read::value(text) else { return Self::default() };
        let text = |holder: &Value, key| holder.text(key).map(String::from);
        let list = |key| json.get(key).map(Value::items);
        let texts = |key| Some(list(key)?.iter().filter_map(Value::as_str).map(String::from).collect());
        let dismissal = |entry| Dismissal {
            rule: text(entry, "rule").unwrap_or_default(),
            tool: text(entry, "tool"),
            pointer: text(entry, "pointer"),
            server: text(entry, "server"),
            reason: text(entry, "reason").unwrap_or_default(),
        };
        Self {
            schema: text(&json, "$schema"),
            version: json.get("version").and_then(Value::as_f64).map_or(VERSION, |version| version as u32),
            targets: texts("targets"),
            revision: text(&json, "revision"),
            server_name: text(&json, "serverName"),
            off: texts("off").unwrap_or_default(),
            dismiss: list("dismiss").unwrap_or_default().iter().map(dismissal).collect(),
        }
    }

    #[doc(hidden)]
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// These settings, with findings for `ids` alone and none set aside.
    pub(crate) fn only_for(&self, id: &str) -> Self {
        Self { targets: Some(vec![id.into()]), off: Vec::new(), dismiss: Vec::new(), ..self.clone() }
    }

    #[doc(hidden)]
    pub fn chosen_targets(&self) -> Result<TargetSet, Refusal> {
        let Some(ids) = &self.targets else { return Ok(TargetSet::defaults()) };
        ids.iter().try_fold(TargetSet::default(), |chosen, id| {
            let unknown = || {
                let known = quote::series(TargetSet::all().iter().map(|target| target.id()), usize::MAX);
                invalid(format!("There is no target {}. Choose `default`, `all`, or any of {known}.", quote::code(id)))
            };
            Ok(chosen.with(TargetSet::named(id).ok_or_else(unknown)?))
        })
    }

    pub(crate) fn chosen_revision(&self) -> Result<Option<Revision>, Refusal> {
        let Some(date) = &self.revision else { return Ok(None) };
        let known = || quote::series(Revision::ALL.map(Revision::date), usize::MAX);
        let unknown =
            || invalid(format!("There is no revision {}. The known ones are {}.", quote::code(date), known()));
        Revision::from_date(date).map(Some).ok_or_else(unknown)
    }

    pub(crate) fn validate(&self) -> Result<(), Refusal> {
        if self.version != VERSION {
            let version = self.version;
            return Err(invalid(format!(
                "The settings have version {version}, and this toolvet reads version {VERSION}."
            )));
        }
        self.chosen_targets()?;
        self.chosen_revision()?;
        let mut named_rules = self.off.iter().chain(self.dismiss.iter().map(|dismissal| &dismissal.rule));
        match named_rules.find(|id| rules::find(id).is_none()) {
            Some(id) => Err(invalid(format!("There is no rule {}. `toolvet rules` lists them.", quote::code(id)))),
            None => Ok(()),
        }
    }
}

fn invalid(message: String) -> Refusal {
    Refusal::new("invalid-options", message)
}

#[test]
fn reads_back_its_own_json() {
    let some = |text: &str| Some(text.to_string());
    let dismissal =
        Dismissal { rule: "a".into(), tool: some("b"), pointer: some("/c"), server: some("d"), reason: "é\n".into() };
    let full = Options {
        schema: some("e"),
        version: 2,
        targets: Some(vec!["f".into()]),
        revision: some("g"),
        server_name: some("h"),
        off: vec!["i".into()],
        dismiss: vec![dismissal],
    };
    for options in [Options::default(), full] {
        assert_eq!(Options::from_own_json(&options.to_json()), options);
    }
}
