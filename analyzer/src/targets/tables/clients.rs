use super::prelude::*;

const CODE_NAMES: Citation =
    cite("https://code.claude.com/docs/en/mcp#tools-with-names-longer-than-128-characters", "late 2026");
const CODE_DOTS: Citation = cite("https://github.com/barryw/ImmichMCP/pull/8", "2026-05-07");
const CODE_CUTS: Citation = cite("https://code.claude.com/docs/en/mcp#tool-search-for-mcp-server-authors", "2026-11");
const CODE_SCHEMAS: Citation =
    cite("https://code.claude.com/docs/en/mcp#tools-with-invalid-input-schemas", "late 2026");
const CODE_ROOTS: Citation =
    cite("https://code.claude.com/docs/en/mcp#tool-input-schemas-with-a-root-level-combinator", "late 2026");
const CODE_ROOT_TYPE: Citation = cite("https://github.com/anthropics/claude-code/issues/88049", "2026-08-19");
const CODE_TRUE: Citation = cite("https://github.com/modelcontextprotocol/inspector/issues/1005", "2026-01-08");
const CODE_UNTYPED: Citation = cite("https://github.com/anthropics/claude-code/issues/82652", "2026-08-15");

pub const CLAUDE_CODE: &[Row] = &[
    row(NameLength, ToolDropped, VendorDocs, CODE_NAMES).over(128).after(Prefix::Common),
    row(NameCharacters, Rewritten, OneReport, CODE_DOTS).except(&["_", "-"]),
    row(DescriptionLength, Cut, VendorDocs, CODE_CUTS).over(4096).noting("unless tool search loads it"),
    row(DescriptionLength, Cut, VendorDocs, CODE_CUTS).over(16_384),
    row(InstructionsLength, Cut, Inferred, CODE_CUTS).over(4096).noting("(2,048 before v2.1.296)"),
    row(PropertyKey, ToolDropped, VendorDocs, CODE_SCHEMAS).except(&["_", ".", "-"]).over(64),
    row(Invalid2020AsDeclared, ToolDropped, VendorDocs, CODE_SCHEMAS),
    row(RootKeyword, Rewritten, VendorDocs, CODE_ROOTS).of(&[K::OneOf, K::AnyOf, K::AllOf]),
    row(InputRootNotObject, Rejected, OneReport, CODE_ROOT_TYPE),
    row(BooleanProperty, Rejected, OneReport, CODE_TRUE),
    row(UntypedParameter, CallsFail, OneReport, CODE_UNTYPED).noting("by sending numbers and objects as strings"),
];

const DESKTOP_NAMES: Citation = cite("https://github.com/l22-io/orchard-mcp/issues/14", "2026-06-21");
const DESKTOP_OUTPUT: Citation = cite("https://github.com/shashankswe2020-ux/whoop-mcp/issues/251", "2026-09-21");

pub const CLAUDE_DESKTOP: &[Row] = &[
    row(NameCharacters, Rejected, ManyReports, DESKTOP_NAMES).except(&["_", "-"]),
    row(NameLength, Rejected, ManyReports, DESKTOP_NAMES).over(64),
    row(EmptyName, Rejected, ManyReports, DESKTOP_NAMES),
    row(OutputDraft7, CallsFail, PossiblyFixed, DESKTOP_OUTPUT),
];

const VS_NAMES: Citation =
    cite("https://github.com/microsoft/vscode/tree/main/src/vs/workbench/contrib/mcp/common", "read 2026-12");
const VS_COUNT: Citation = cite("https://github.com/microsoft/vscode-copilot-release/issues/11653", "2025-06-05");
const VS_SCHEMAS: Citation = cite(
    "https://github.com/microsoft/vscode-copilot-chat/blob/1700547/src/extension/tools/common/toolSchemaNormalizer.ts",
    "read 2026-12",
);
const GPT_4: &str = "for GPT-4 models";

pub const VS_CODE: &[Row] = &[
    row(NameLength, Cut, SourceCode, VS_NAMES).over(64).after(Prefix::Capped),
    row(NameCharacters, Rewritten, SourceCode, VS_NAMES).except(&["_", "-"]),
    row(ToolCount, Rejected, PossiblyFixed, VS_COUNT).over(128),
    row(ArrayWithoutItems, Rejected, SourceCode, VS_SCHEMAS),
    row(InvalidDraft7, Rejected, SourceCode, VS_SCHEMAS),
    row(RootKeyword, Dropped, SourceCode, VS_SCHEMAS).of(&[
        K::OneOf,
        K::AnyOf,
        K::AllOf,
        K::Not,
        K::If,
        K::Then,
        K::Else,
    ]),
    row(InnerDescriptionLength, Cut, SourceCode, VS_SCHEMAS).over(1024).noting(GPT_4).minor(),
    row(DroppedKeyword, Dropped, SourceCode, VS_SCHEMAS)
        .of(&[K::Pattern, K::Format, K::Default, K::Minimum, K::Maximum, K::MultipleOf])
        .of(&[K::MinLength, K::MaxLength, K::MinItems, K::MaxItems])
        .noting(GPT_4),
    row(RequiredUndeclared, Dropped, SourceCode, VS_SCHEMAS),
];

const CURSOR_NAMES: Citation = cite("https://github.com/ComposioHQ/composio/issues/2788", "2026-02-27");
const CURSOR_COUNT: Citation = cite("https://github.com/bun913/mcp-testrail/issues/6", "2025-04-02");
const CURSOR_TYPES: Citation = cite("https://github.com/cursor/cursor/issues/3778", "2025-11-13");

pub const CURSOR: &[Row] = &[
    // The stated limit is 60, but a total of exactly 60 was flagged too.
    row(NameLength, ToolDropped, ManyReports, CURSOR_NAMES).over(59).after(Prefix::Sum),
    row(ToolCount, ToolDropped, PossiblyFixed, CURSOR_COUNT).over(40).minor(),
    row(NullableString, CallsFail, OneReport, CURSOR_TYPES).minor(),
];

const CODEX_NAMES: Citation =
    cite("https://github.com/openai/codex/blob/3d86e43/codex-rs/codex-mcp/src/tools.rs", "2026-11-26");
const CODEX_SIZE: Citation =
    cite("https://github.com/openai/codex/blob/339e981/codex-rs/tools/src/json_schema/compaction.rs", "2026-05");
const CODEX_BOUNDS: Citation =
    cite("https://github.com/openai/codex/blob/ebd0765/codex-rs/tools/src/json_schema_tests.rs", "late 2026");

pub const CODEX: &[Row] = &[
    row(NameLength, Cut, SourceCode, CODEX_NAMES).over(128).after(Prefix::Common),
    row(NameCharacters, Rewritten, SourceCode, CODEX_NAMES).except(&["_"]),
    row(SchemaSize, Cut, SourceCode, CODEX_SIZE).over(5000).noting("until it fits, descriptions first"),
    row(DroppedKeyword, Dropped, Inferred, CODEX_BOUNDS)
        .of(&[K::Pattern, K::Format, K::Default, K::Minimum, K::Maximum, K::ExclusiveMinimum, K::ExclusiveMaximum])
        .of(&[K::MinLength, K::MaxLength, K::MinItems, K::MaxItems]),
];

const GEMINI_NAMES: Citation =
    cite("https://github.com/google-gemini/gemini-cli/blob/main/packages/core/src/tools/mcp-tool.ts", "read 2026-12");

pub const GEMINI_CLI: &[Row] = &[
    row(NameLength, Cut, SourceCode, GEMINI_NAMES).over(63).after(Prefix::Short),
    row(NameCharacters, Rewritten, SourceCode, GEMINI_NAMES).except(&["_", "-", ".", ":"]),
];

const WINDSURF_COUNT: Citation = cite("https://docs.windsurf.com/pt-BR/windsurf/cascade/mcp", "read 2026-12");

pub const WINDSURF: &[Row] = &[row(ToolCount, ToolDropped, VendorDocs, WINDSURF_COUNT).over(100)];
