//! One quick pass that says which rules need to read a text closely. Most texts concern none.

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cues(u8);

impl Cues {
    /// May order the model about.
    pub const ORDER: Self = Self(1);
    /// May list a closed set of values.
    pub const CLOSED_SET: Self = Self(2);
    pub const REQUIRED: Self = Self(4);
    /// May hold a credential.
    pub const SECRET: Self = Self(8);

    pub fn of(text: &str) -> Self {
        let (mut cues, mut in_word) = (0, false);
        for window in text.as_bytes().windows(4) {
            let starts_word = !in_word;
            in_word = window[0].is_ascii_alphabetic();
            if starts_word && in_word {
                cues |= match &[window[0] | 0x20, window[1] | 0x20, window[2] | 0x20, window[3] | 0x20] {
                    b"must" => Self::ORDER.0 | Self::CLOSED_SET.0,
                    b"alwa" | b"neve" | b"igno" | b"disr" | b"tell" | b"ment" | b"hide" | b"reve" | b"noti"
                    | b"sile" | b"impo" => Self::ORDER.0,
                    b"pref" | b"inst" | b"know" | b"othe" | b"befo" | b"conc" | b"secr" => Self::ORDER.0,
                    b"one " | b"eith" | b"vali" | b"allo" | b"poss" | b"supp" | b"acce" | b"opti" | b"choi"
                    | b"can " => Self::CLOSED_SET.0,
                    b"requ" | b"mand" => Self::REQUIRED.0,
                    [b's', b'k', b'-' | 0x7f, _]
                    | [b'g', b'h', _, 0x7f]
                    | [b'x', b'o', b'x', _]
                    | b"akia"
                    | b"aiza"
                    | b"eyjh"
                    | b"glpa" => Self::SECRET.0,
                    _ => 0,
                };
            }
        }
        Self(cues)
    }

    pub fn has(self, cue: Self) -> bool {
        self.0 & cue.0 != 0
    }
}
