//! Generates seeded data of any size. Word frequencies follow Zipf's law, as in real text.

use std::fmt::Write;

use fastrand::Rng;

const VOCABULARY: f64 = 60_000.0;

/// The size of a lexical sample.
#[derive(Clone, Copy)]
pub struct Shape {
    pub words: usize,
    /// Training instances of each word. There are half as many test instances.
    pub instances: usize,
    pub tokens: usize,
    pub senses: usize,
}

/// About the size of SENSEVAL-2 English.
pub const USUAL: Shape = Shape { words: 73, instances: 118, tokens: 125, senses: 10 };

fn zipf(random: &mut Rng, size: f64) -> usize {
    (size + 1.0).powf(random.f64()) as usize - 1
}

fn push_word(text: &mut String, mut number: usize) {
    loop {
        text.extend([b"bdfgklmnprstvz"[number % 14], b"aeiou"[number / 14 % 5]].map(char::from));
        number /= 70;
        if number == 0 {
            return text.push(' ');
        }
    }
}

/// A table with `instances` rows for each word. A tenth of the context hints at the sense.
pub fn table(shape: Shape, instances: usize, seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let mut text = String::from("word,sense,text\n");
    for word in 0..shape.words {
        for _ in 0..instances {
            let sense = zipf(&mut random, shape.senses as f64);
            let _ = write!(text, "w{word},s{sense},");
            let target = random.usize(..shape.tokens);
            for position in 0..shape.tokens {
                let hints = random.f32() < if position.abs_diff(target) < 3 { 0.4 } else { 0.1 };
                let number = match hints {
                    true => {
                        (word * 7919 + sense * 613 + zipf(&mut random, 2000.0))
                            % VOCABULARY as usize
                    }
                    false => zipf(&mut random, VOCABULARY),
                };
                match position == target {
                    true => text += &format!("[[w{word}]] "),
                    false => push_word(&mut text, number),
                }
            }
            text.push('\n');
        }
    }
    text
}

/// Lines of 20 tokens, in which a word's class depends on that of the word before it.
pub fn corpus(tokens: usize) -> String {
    const CLASSES: usize = 200;
    let mut random = Rng::with_seed(0);
    let (mut text, mut class) = (String::new(), 0);
    for position in 1..=tokens {
        class = (class * 31 + zipf(&mut random, CLASSES as f64)) % CLASSES;
        push_word(&mut text, zipf(&mut random, VOCABULARY / CLASSES as f64) * CLASSES + class);
        if position % 20 == 0 {
            text.push('\n');
        }
    }
    text
}
