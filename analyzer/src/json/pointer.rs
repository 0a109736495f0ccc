//! JSON Pointer, RFC 6901.

use super::{Data, Value};
use crate::prelude::*;

pub fn push(pointer: &mut String, step: &str) {
    pointer.push('/');
    if step.contains(['~', '/']) {
        pointer.push_str(&step.replace('~', "~0").replace('/', "~1"));
    } else {
        pointer.push_str(step);
    }
}

pub fn join(pointer: &str, step: &str) -> String {
    let mut joined = String::with_capacity(pointer.len() + step.len() + 1);
    joined.push_str(pointer);
    push(&mut joined, step);
    joined
}

pub fn steps(pointer: &str) -> impl DoubleEndedIterator<Item = Cow<'_, str>> {
    let unescape = |step| match str::contains(step, '~') {
        true => step.replace("~1", "/").replace("~0", "~").into(),
        false => Cow::Borrowed(step),
    };
    pointer.strip_prefix('/').into_iter().flat_map(|rest| rest.split('/')).map(unescape)
}

pub fn index(step: &str) -> Option<usize> {
    let canonical = step == "0" || !step.starts_with(['0', '+']);
    canonical.then(|| step.parse().ok()).flatten()
}

pub fn find<'v, 'a>(root: &'v Value<'a>, pointer: &str) -> Option<&'v Value<'a>> {
    steps(pointer).try_fold(root, |value, step| match &value.data {
        Data::Array(items) => items.get(index(&step)?),
        _ => value.get(&step),
    })
}
