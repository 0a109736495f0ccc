//! A string that a pattern matches, made from its syntax tree.

use regex_syntax::hir::{Class, Hir, HirKind};

const LONGEST: usize = 4096;

pub fn sample(pattern: &str, shortest: usize) -> Option<String> {
    let tree = regex_syntax::parse(&pattern.replace("\\/", "/")).ok()?;
    let with_repeats = |repeats| {
        let (mut out, mut steps) = (String::new(), 4 * LONGEST);
        write(&tree, repeats, &mut out, &mut steps);
        out
    };
    [1, shortest].into_iter().map(with_repeats).find(|text| text.chars().count() >= shortest)
}

fn write(tree: &Hir, repeats: usize, out: &mut String, steps: &mut usize) {
    *steps = steps.saturating_sub(1);
    match tree.kind() {
        _ if *steps == 0 || out.len() > LONGEST => {}
        HirKind::Literal(literal) => out.push_str(&String::from_utf8_lossy(&literal.0)),
        HirKind::Class(Class::Unicode(class)) => {
            let holds =
                |character: &char| class.ranges().iter().any(|range| (range.start()..=range.end()).contains(character));
            out.extend(['a', '1', 'A'].into_iter().find(holds).or(class.ranges().first().map(|range| range.start())));
        }
        HirKind::Repetition(repetition) => {
            let times = repeats.max(repetition.min as usize).min(repetition.max.map_or(LONGEST, |most| most as usize));
            (0..times.min(*steps)).for_each(|_| write(&repetition.sub, repeats, out, steps));
        }
        HirKind::Capture(capture) => write(&capture.sub, repeats, out, steps),
        HirKind::Concat(parts) => parts.iter().for_each(|part| write(part, repeats, out, steps)),
        HirKind::Alternation(choices) => choices
            .iter()
            .filter(|choice| choice.properties().maximum_len() != Some(0))
            .take(1)
            .for_each(|choice| write(choice, repeats, out, steps)),
        _ => {}
    }
}
