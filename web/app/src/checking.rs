//! Keeps the report in step with the text, by asking the worker.

use std::sync::Arc;
use std::time::Duration;

use leptos::prelude::*;
use leptos::task::spawn_local;
use toolvet_analyzer::report::Severity;
use toolvet_protocol::Checked;

use crate::asking::opened;
use crate::state::{App, Outcome, Status, to_js};

/// The pause in typing after which a check starts. A paste or a file does not wait.
const PAUSE: Duration = Duration::from_millis(150);
const LONGEST_KEYSTROKE: usize = 8;
const TOPIC: &str = "check";

impl App {
    pub fn keep_checking(self) {
        let latest = StoredValue::new(0_u32);
        Effect::new(move |previous_size: Option<usize>| {
            self.edits.track();
            let is_kept = self.host().remember(
                &to_js(&self.lists.get()),
                &to_js(&self.options.get()),
                self.keep_draft.get(),
                previous_size.is_some(),
            );
            self.is_draft_saved.set(is_kept);
            latest.update_value(|turn| *turn += 1);
            self.host().cancel(TOPIC);
            let (turn, documents) = (latest.get_value(), self.documents(false));
            let size: usize = documents.iter().map(|&document| self.editor().size(document as usize)).sum();
            if documents.is_empty() {
                self.conclude(Status::Empty, None);
                return size;
            }
            self.status.set(Status::Checking);
            let start = move || spawn_local(self.check(documents, move || latest.get_value() == turn));
            match previous_size.map(|previous| previous.abs_diff(size)) {
                Some(1..=LONGEST_KEYSTROKE) => set_timeout(start, PAUSE),
                _ => start(),
            }
            size
        });
        Effect::new(move || self.underline());
    }

    /// The editor's documents that hold text: the earlier release, or all the others.
    pub fn documents(self, earlier: bool) -> Vec<u32> {
        let wanted = |index: &usize| {
            self.lists.with_untracked(|lists| lists[*index].earlier == earlier) && self.editor().size(*index) > 0
        };
        (0..self.lists.with_untracked(Vec::len)).filter(wanted).map(|index| index as u32).collect()
    }

    async fn check(self, documents: Vec<u32>, is_current: impl Fn() -> bool) {
        if !is_current() {
            return;
        }
        match self.ask(TOPIC, (), &documents).await.map(|reply| opened::<Checked>(&reply?)).filter(|_| is_current()) {
            Some(Ok(checked)) => self.conclude(Status::Ready, Some(Arc::new(Outcome { checked, documents }))),
            Some(Err(refusal)) => self.conclude(Status::Refused(refusal), None),
            None => {}
        }
    }

    fn conclude(self, status: Status, outcome: Option<Arc<Outcome>>) {
        if let Some(summary) = outcome.as_ref().map(|outcome| &outcome.checked.report.summary) {
            self.host().report_counts(summary.errors, summary.warnings, summary.notes);
        }
        self.outcome.set(outcome);
        self.status.set(status);
    }

    fn underline(self) {
        let shown = self.shown.get();
        let mark = |span: toolvet_analyzer::report::Span, is_error: bool, index: usize| {
            [span.line, span.column, span.end_line, span.end_column, is_error.into(), index as u32]
        };
        let marks: Vec<_> = match (self.status.get(), self.outcome.get()) {
            // The old marks move along with the edit until new ones arrive.
            (Status::Checking, _) => return,
            (Status::Refused(refusal), _) if self.documents(false) == [shown as u32] => {
                refusal.span.map(|span| mark(span, true, 0)).into_iter().collect()
            }
            (_, Some(outcome)) => {
                let findings = outcome.checked.briefs.iter().enumerate();
                let here = findings.filter(|(_, found)| {
                    found.severity > Severity::Note && outcome.document(found.server) == Some(shown)
                });
                here.map(|(index, found)| mark(found.span, found.severity == Severity::Error, index)).collect()
            }
            _ => Vec::new(),
        };
        self.editor().mark(marks.concat().into());
    }

    /// The tooltip of an underline.
    pub fn explain(self, finding: usize) -> String {
        match (self.status.get_untracked(), self.outcome.get_untracked()) {
            (Status::Refused(refusal), _) => refusal.message,
            (Status::Ready, Some(outcome)) => {
                outcome.checked.finding(finding).map(|found| found.message.replace('`', "")).unwrap_or_default()
            }
            _ => String::new(),
        }
    }
}
