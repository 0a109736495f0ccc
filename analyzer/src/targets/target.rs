use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Protocol,
    Sdk,
    Client,
    Provider,
    Converter,
    Directory,
}

impl Kind {
    pub const ALL: [Self; 6] =
        [Self::Client, Self::Provider, Self::Sdk, Self::Protocol, Self::Converter, Self::Directory];

    pub fn heading(self) -> &'static str {
        ["Protocol", "Client SDKs", "Clients", "Provider APIs", "SDK converters", "Directories"][self as usize]
    }
}

macro_rules! targets {
    ($($variant:ident $id:literal $name:literal $kind:ident $default:literal;)*) => {
        /// Something that receives a list of tools: the protocol, an SDK, a client, an API or a directory.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub enum Target { $(#[serde(rename = $id)] $variant,)* }

        const TARGETS: &[(Target, &str, &str, Kind, bool)] = &[$((Target::$variant, $id, $name, Kind::$kind, $default),)*];
    };
}

targets! {
    Mcp "mcp" "MCP" Protocol true;
    SdkTs1 "sdk-ts-1" "TypeScript SDK 1" Sdk true;
    SdkTs2 "sdk-ts-2" "TypeScript SDK 2" Sdk true;
    SdkPy1 "sdk-py-1" "Python SDK 1" Sdk true;
    SdkPy2 "sdk-py-2" "Python SDK 2" Sdk true;
    ClaudeCode "claude-code" "Claude Code" Client true;
    ClaudeDesktop "claude-desktop" "Claude Desktop" Client true;
    VsCode "vscode" "VS Code" Client true;
    Cursor "cursor" "Cursor" Client true;
    Codex "codex" "Codex" Client true;
    GeminiCli "gemini-cli" "Gemini CLI" Client true;
    Windsurf "windsurf" "Windsurf" Client false;
    OpenAi "openai" "OpenAI" Provider true;
    Anthropic "anthropic" "Anthropic" Provider true;
    Gemini "gemini" "Gemini" Provider true;
    OpenAiStrict "openai-strict" "OpenAI strict" Provider false;
    AzureOpenAiStrict "azure-openai-strict" "Azure OpenAI strict" Provider false;
    AnthropicStrict "anthropic-strict" "Anthropic strict" Provider false;
    GeminiOpenApi "gemini-openapi" "Gemini OpenAPI" Provider false;
    Bedrock "bedrock" "Bedrock" Provider false;
    BedrockStrict "bedrock-strict" "Bedrock strict" Provider false;
    AnthropicTransform "anthropic-transform" "Anthropic SDK transform" Converter false;
    OpenAiAgentsStrict "openai-agents-strict" "OpenAI Agents strict" Converter false;
    AnthropicDirectory "anthropic-directory" "Anthropic's directory" Directory false;
    OpenAiDirectory "openai-directory" "OpenAI's directory" Directory false;
}

impl Target {
    pub(crate) const COUNT: usize = TARGETS.len();

    pub fn id(self) -> &'static str {
        TARGETS[self as usize].1
    }

    pub fn name(self) -> &'static str {
        TARGETS[self as usize].2
    }

    #[doc(hidden)]
    pub fn kind(self) -> Kind {
        TARGETS[self as usize].3
    }

    #[doc(hidden)]
    pub fn from_id(id: &str) -> Option<Self> {
        TargetSet::all().iter().find(|target| target.id() == id)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TargetSet(u32);

impl TargetSet {
    pub fn all() -> Self {
        Self((1 << TARGETS.len()) - 1)
    }

    pub fn defaults() -> Self {
        TARGETS.iter().filter(|entry| entry.4).map(|entry| entry.0).collect()
    }

    /// A target's id, `default` or `all`.
    pub fn named(id: &str) -> Option<Self> {
        match id {
            "default" => Some(Self::defaults()),
            "all" => Some(Self::all()),
            _ => Target::from_id(id).map(|target| [target].into_iter().collect()),
        }
    }

    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, target: Target) -> bool {
        self.0 >> target as u32 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Target> {
        TARGETS.iter().map(|entry| entry.0).filter(move |target| self.has(*target))
    }
}

impl FromIterator<Target> for TargetSet {
    fn from_iter<I: IntoIterator<Item = Target>>(targets: I) -> Self {
        Self(targets.into_iter().fold(0, |set, target| set | 1 << target as u32))
    }
}
