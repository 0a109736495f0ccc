//! Verbs such as generate, run and manage, whose effect only their surroundings tell.

use super::*;

impl<'v> Case<'_, 'v> {
    pub(super) fn settle_produce(&self, produce: Inference<'v>) -> Inference<'v> {
        if let Some(settled) = self.settle_two_way(&produce).filter(|_| self.said.harmless.is_none()) {
            return settled;
        }
        let kept_later = self.said.later.iter().find(|cue| cue.verb.act.writes()).map(|cue| cue.words.clone());
        let sentence = self.text.first_sentence();
        let stored = sentence
            .windows(2)
            .position(|pair| self.text.is_any(&pair[0], &["to", "into"]) && self.text.is(&pair[1], Role::Storage));
        let stored = stored.map(|at| self.text.quote(&sentence[at], &sentence[at + 1]));
        let lasting = [
            "image",
            "images",
            "video",
            "audio",
            "speech",
            "music",
            "key",
            "token",
            "model",
            "app",
            "project",
            "collection",
            "3d",
        ];
        let lasting = sentence
            .iter()
            .take(8)
            .find(|token| self.text.is_any(token, &lasting))
            .map(|token| self.text.quote(token, token));
        let makes = produce.verb.is_some_and(|verb| ["generate", "build", "make"].contains(&verb.lemma));
        let is_build = produce.verb.is_some_and(|verb| ["build", "compile"].contains(&verb.lemma));
        match (
            &self.said.harmless,
            self.parameters.destination.clone().or(kept_later).or(stored).or(lasting.filter(|_| makes)),
        ) {
            (Some(claim), _) => produce.turned(EffectKind::Read, claim),
            (None, Some(kept)) => self.check_write(produce.turned(EffectKind::Add, &kept)),
            (None, None) if is_build => Inference { kind: EffectKind::Add, confidence: Confidence::Medium, ..produce },
            (None, None) => {
                let returns_only = produce.verb.is_some_and(|verb| {
                    ["convert", "render", "format", "capture", "transform", "screenshot"].contains(&verb.lemma)
                });
                let returns_only = returns_only || !self.parameters.has_handle;
                let confidence = if returns_only { Confidence::Medium } else { Confidence::Low };
                Inference { kind: EffectKind::Read, confidence, ..produce }
            }
        }
    }

    /// One resolves a name or an incident, and pulls data or changes.
    fn settle_two_way(&self, produce: &Inference<'v>) -> Option<Inference<'v>> {
        let changing: &[&str] = match produce.verb?.lemma {
            "resolve" => &[
                "comment",
                "thread",
                "issue",
                "incident",
                "alert",
                "ticket",
                "conflict",
                "conflicts",
                "conversation",
                "alarm",
                "error",
            ],
            "pull" => &["changes", "image", "remote", "branch", "model", "git", "commits"],
            "report" => &["problem", "issue", "bug", "abuse", "spam", "feedback"],
            "load" => &["tools", "model", "plugin", "extension", "project", "scene", "into", "module", "program"],
            "select" => &["element", "option", "dropdown", "page", "tab"],
            "open" => &[
                "issue",
                "pull",
                "pr",
                "ticket",
                "account",
                "session",
                "position",
                "browser",
                "tab",
                "app",
                "application",
                "door",
                "connection",
                "new",
            ],
            "resize" => &["window", "viewport", "browser", "node", "volume", "instance", "disk", "page", "cluster"],
            _ => return None,
        };
        let mentions = |text: &Passage| text.first_sentence().iter().take(6).any(|token| text.is_any(token, changing));
        let kind =
            if mentions(&self.name_text) || mentions(&self.text) { EffectKind::Modify } else { EffectKind::Read };
        let is_guess = kind == EffectKind::Read && ["open", "select", "resize"].contains(&produce.verb?.lemma);
        Some(Inference {
            kind,
            confidence: if is_guess { Confidence::Low } else { Confidence::Medium },
            ..produce.clone()
        })
    }

    pub(super) fn settle_run(&self, run: Inference<'v>) -> Inference<'v> {
        if let Some(claim) = self.read_only_claim() {
            return run.turned(EffectKind::Read, &claim);
        }
        let sentence = self.text.first_sentence();
        let object = || {
            sentence
                .iter()
                .skip(1)
                .take(7)
                .take_while(|token| !self.text.is(token, Role::Subordinator) && self.text.word(token) != "and")
        };
        let program =
            object().find(|token| self.text.is(token, Role::Program)).map(|token| self.text.quote(token, token));
        let named_program = self.name_text.prose.tokens.iter().any(|token| self.name_text.is(token, Role::Program));
        let programs = [self.parameters.program.clone(), program, named_program.then(|| self.name_text.source.clone())];
        if let Some(program) = programs.iter().flatten().next() {
            let confidence = if programs.iter().flatten().count() > 1 { Confidence::High } else { Confidence::Medium };
            return Inference { confidence, ..run.turned(EffectKind::Arbitrary, program) };
        }
        // "Perform a web search" and "Run a health check" do what their object says.
        let is_inquiry = |token: &&crate::text::tokens::Token| {
            let inquiries = [
                "analysis",
                "diagnostics",
                "calculation",
                "calculations",
                "comparison",
                "validation",
                "inspection",
                "expression",
                "template",
                "templates",
            ];
            let reads = self
                .text
                .verb(token)
                .is_some_and(|verb| verb.act == Act::Read && !["return", "monitor", "access"].contains(&verb.lemma));
            reads || self.text.is_any(token, &inquiries)
        };
        let other_verb =
            self.name.candidates.iter().find(|cue| cue.verb.act != Act::Run && cue.verb.weight > Weight::Weak);
        match (other_verb.filter(|cue| kind_of(cue.verb.act) != EffectKind::Unknown), object().find(is_inquiry)) {
            (Some(cue), _) => Inference::from_cue(cue, Confidence::Medium),
            (None, Some(token)) => run.turned(EffectKind::Read, &self.text.quote(token, token)),
            (None, None)
                if run.verb.is_some_and(|verb| verb.lemma == "test")
                    && object()
                        .any(|token| self.text.is_any(token, &["connection", "connectivity", "if", "whether"])) =>
            {
                Inference { kind: EffectKind::Read, confidence: Confidence::Medium, ..run }
            }
            (None, None) => {
                self.check_write(Inference { kind: EffectKind::Modify, confidence: Confidence::Medium, ..run })
            }
        }
    }

    /// To manage is to modify, unless deleting is mentioned anywhere.
    pub(super) fn settle_manage(&self, manage: Inference<'v>) -> Inference<'v> {
        let tokens = &self.text.prose.tokens;
        let deletes = |at: &usize| {
            let verb =
                self.text.verb(&tokens[*at]).filter(|verb| verb.act == Act::Destroy && verb.weight == Weight::Sure);
            verb.is_some() && !self.text.is_negated(tokens, *at)
        };
        match (0..tokens.len().min(200)).find(deletes).filter(|_| self.parameters.actions.is_empty()) {
            Some(at) => manage.turned(EffectKind::Destroy, &self.text.quote(&tokens[at], &tokens[at])),
            None => self.check_write(Inference { kind: EffectKind::Modify, confidence: Confidence::Medium, ..manage }),
        }
    }
}
