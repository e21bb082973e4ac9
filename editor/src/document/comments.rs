//! Carries the comments of a typed registry into the text that the editor writes.

use fyrox::fxhash::FxHashMap;
use fyrox_impacts::{same_id, RegistryData};
use std::collections::BTreeMap;

/// One step of the way to a field or to an entry of a list.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Step {
    Field(String),
    Entry(usize),
}

type Address = Vec<Step>;

/// Each comment of a text, with the address of what it is about.
pub(super) struct Comments {
    typed: RegistryData,
    found: Vec<(Address, String)>,
    has_crlf: bool,
}

impl Comments {
    pub fn of(contents: &[u8], typed: &RegistryData) -> Self {
        let (text, ..) = encoding_rs::UTF_8.decode(contents);
        Self {
            typed: typed.clone(),
            found: Outline::of(&text).comments,
            has_crlf: text.contains("\r\n"),
        }
    }

    /// Puts each comment above the line of its field, or of the nearest thing around that.
    pub fn put_into(&self, text: &str, data: &RegistryData) -> String {
        let starts =
            if self.found.is_empty() { Default::default() } else { Outline::of(text).starts };
        let mut by_line: BTreeMap<usize, Vec<&str>> = BTreeMap::new();
        for (address, comment) in &self.found {
            let Some(address) = self.follow(address, data) else {
                continue;
            };
            let start = (0..=address.len()).rev().find_map(|steps| starts.get(&address[..steps]));
            let line = start.and_then(|&start| text[..start].rfind('\n')).map_or(0, |end| end + 1);
            by_line.entry(line).or_default().push(comment);
        }

        let (mut merged, mut copied) = (String::new(), 0);
        for (line, comments) in by_line {
            merged += &text[std::mem::replace(&mut copied, line)..line];
            let indent = text[line..].len() - text[line..].trim_start_matches(' ').len();
            for comment in comments {
                merged += &format!("{:indent$}{comment}\n", "");
            }
        }
        merged += &text[copied..];
        if self.has_crlf {
            merged = merged.replace('\n', "\r\n");
        }
        merged
    }

    /// Where the thing at a typed address is now. A deleted surface takes its comments with it.
    fn follow(&self, address: &[Step], data: &RegistryData) -> Option<Address> {
        let mut address = address.to_vec();
        let mut kept = address.len();
        match address.as_mut_slice() {
            [Step::Field(list), Step::Entry(index), inner @ ..] if list == "surfaces" => {
                let typed = self.typed.surfaces.get(*index)?;
                *index = data.surfaces.iter().position(|s| s.answers_to(&typed.id))?;
                if let [Step::Field(list), Step::Entry(row), ..] = inner {
                    if let Some(typed) = typed.overrides.get(*row).filter(|_| list == "overrides") {
                        let mut rows = data.surfaces.get(*index)?.overrides.iter();
                        match rows.position(|row| same_id(&row.class, &typed.class)) {
                            Some(place) => *row = place,
                            None => kept = 3,
                        }
                    }
                }
            }
            [Step::Field(list), Step::Entry(index), ..] if list == "cues" => {
                let typed = self.typed.cues.get(*index)?;
                match data.cues.iter().position(|cue| same_id(&cue.id, &typed.id)) {
                    Some(place) => *index = place,
                    None => kept = 1,
                }
            }
            _ => {}
        }
        address.truncate(kept);
        Some(address)
    }
}

/// The places in a text that is known to be valid RON.
#[derive(Default)]
struct Outline {
    starts: FxHashMap<Address, usize>,
    comments: Vec<(Address, String)>,
}

impl Outline {
    fn of(text: &str) -> Self {
        let mut outline = Self::default();
        // For each open bracket: its items so far, and the length of the address outside it.
        let mut open: Vec<(usize, usize)> = Vec::new();
        let mut address = Address::new();
        // The item that the line began with, which a comment at its end is about.
        let mut on_this_line: Option<Address> = None;
        let (mut waiting, mut expects_item) = (Vec::new(), false);
        let mut tokens = Tokens { text, at: 0 };
        while let Some((start, token)) = tokens.next() {
            match token {
                "\n" => on_this_line = None,
                "," => expects_item = true,
                ")" | "]" => {
                    address.truncate(open.pop().map_or(0, |(_, outside)| outside));
                    outline.comments.extend(waiting.drain(..).map(|c| (address.clone(), c)));
                    on_this_line.get_or_insert_with(|| address.clone());
                    expects_item = false;
                }
                _ if is_comment(token) => {
                    let comment = token.trim_end().replace("\r\n", "\n");
                    match &on_this_line {
                        Some(item) => outline.comments.push((item.clone(), comment)),
                        None if open.is_empty() => outline.comments.push((Address::new(), comment)),
                        None => waiting.push(comment),
                    }
                }
                _ => {
                    if let Some((items, outside)) = open.last_mut().filter(|_| expects_item) {
                        let mut ahead = tokens.clone().map(|(_, token)| token);
                        let next = ahead.find(|&token| token != "\n" && !is_comment(token));
                        address.truncate(*outside);
                        address.push(match next {
                            Some(":") => Step::Field(token.to_owned()),
                            _ => Step::Entry(*items),
                        });
                        *items += 1;
                        outline.starts.insert(address.clone(), start);
                        outline.comments.extend(waiting.drain(..).map(|c| (address.clone(), c)));
                        on_this_line.get_or_insert_with(|| address.clone());
                    }
                    expects_item = matches!(token, "(" | "[");
                    if expects_item {
                        open.push((0, address.len()));
                    }
                }
            }
        }
        outline
    }
}

fn is_comment(token: &str) -> bool {
    token.starts_with("//") || token.starts_with("/*")
}

/// Comments, strings, words, line ends and single marks, each with where it starts.
#[derive(Clone)]
struct Tokens<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = (usize, &'a str);

    fn next(&mut self) -> Option<Self::Item> {
        let rest =
            self.text[self.at..].trim_start_matches(|c: char| c.is_whitespace() && c != '\n');
        let is_word = |c: char| c.is_alphanumeric() || c == '_';
        let hashes =
            rest.strip_prefix('r').map(|raw| raw.len() - raw.trim_start_matches('#').len());
        let length = match rest.chars().next()? {
            '/' if rest.starts_with("//") => rest.find('\n'),
            '/' if rest.starts_with("/*") => block_comment_length(rest),
            '"' => string_length(rest),
            'r' if hashes.is_some_and(|hashes| rest[1 + hashes..].starts_with('"')) => {
                let end = format!("\"{}", "#".repeat(hashes?));
                rest[end.len() + 1..].find(&end).map(|body| body + 2 * end.len() + 1)
            }
            first if is_word(first) => rest.find(|c| !is_word(c)),
            mark => Some(mark.len_utf8()),
        };
        let (start, token) = (self.text.len() - rest.len(), &rest[..length.unwrap_or(rest.len())]);
        self.at = start + token.len();
        Some((start, token))
    }
}

fn string_length(text: &str) -> Option<usize> {
    let mut is_escaped = true;
    let end = text.bytes().position(|byte| {
        let ends = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    Some(end? + 1)
}

/// Block comments nest.
fn block_comment_length(text: &str) -> Option<usize> {
    let (mut depth, mut at) = (0, 0);
    loop {
        (depth, at) = match text.as_bytes().get(at..at + 2)? {
            b"/*" => (depth + 1, at + 2),
            b"*/" => (depth - 1, at + 2),
            _ => (depth, at + 1),
        };
        if depth == 0 {
            return Some(at);
        }
    }
}
