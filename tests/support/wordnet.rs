//! A tiny dictionary in WordNet's layout, and a corpus that is tagged with it. Both are model-written.

use std::collections::BTreeMap;

use super::Project;

/// Each line is a synset: its part of speech, lexicographer file and words, its hypernym or `-`,
/// and its gloss. A word's commonest sense comes first.
const SYNSETS: &str = r#"
n 14 institution | - | an organisation that is founded for a purpose
n 14 bank lender | institution | an institution that keeps money and makes loans; "the bank raised its interest rate"
n 17 land ground | - | the solid part of the earth
n 17 bank | land | sloping land beside a river or lake; "they sat on the bank of the stream"
n 06 bank | - | a row of similar switches or screens; "a bank of screens glowed"
n 05 fish | - | an animal that swims in water
n 05 trout | fish | a spotted fish of cold rivers
n 07 bass | - | the lowest part in music, sung or played on a guitar; "he plays bass in a band"
n 05 bass | fish | a fish of lakes that anglers catch; "a bass took the bait"
n 05 goose | - | a large bird that lives by water
n 21 money | - | coins and notes that pay for things
n 21 loan | money | money that is lent
n 21 interest_rate | - | the share of a loan that is paid for its use
n 09 interest | - | a wish to know more
n 28 rate | - | how often something happens
n 17 river | - | a large stream of water
n 06 boat | - | a small vessel for travel on water
n 10 music | - | sounds that are made to please
n 06 guitar | - | an instrument with strings
n 18 angler | - | a person who catches fish
n 18 manager | - | a person who runs a business
n 14 firm business | institution | a company that trades
n 23 inch in | - | a small unit of length
v 42 be | - | have a quality or a place
v 38 run | - | move fast on foot; "the children ran home"
v 41 run manage | - | be in charge of a business; "she runs a firm"
v 40 keep | - | hold for later use
v 40 bank | keep | put money in an account; "he banked the cheque"
v 39 see | - | notice with the eyes
v 35 catch | - | take hold of an animal that moves
v 36 play | - | make music on an instrument
v 38 take_off | - | leave the ground and fly
a 00 wide | - | large from side to side
a 00 muddy | - | covered in wet earth
r 02 quickly fast | - | with speed
"#;

const IRREGULAR: [(&str, &str); 2] = [
    ("noun", "geese goose\n"),
    ("verb", "caught catch\nis be\nkept keep\nran run\nrunning run\nsaw see\ntook take\nwas be\n"),
];

/// A token is `word/TAG`, or `word/lemma.p.file` for a target. `bass` and the last `bank` never occur.
pub const TRAINING: [&str; 10] = [
    "The/DET bank/bank.n.14 keeps/keep.v.40 our/PRON money/money.n.21 ./.",
    "A/DET loan/loan.n.21 from/ADP the/DET bank/bank.n.14 has/VERB an/DET interest_rate/interest_rate.n.21 ./.",
    "The/DET manager/manager.n.18 runs/run.v.41 the/DET bank/bank.n.14 ./.",
    "Geese/goose.n.05 ran/run.v.38 quickly/quickly.r.02 along/ADP the/DET muddy/muddy.a.00 bank/bank.n.17 ./.",
    "We/PRON saw/see.v.39 a/DET boat/boat.n.06 by/ADP the/DET bank/bank.n.17 of/ADP the/DET river/river.n.17 ./.",
    "An/DET angler/angler.n.18 caught/catch.v.35 a/DET trout/trout.n.05 in/ADP the/DET wide/wide.a.00 river/river.n.17 ./.",
    "She/PRON runs/run.v.41 a/DET firm/firm.n.14 and/CONJ banks/bank.v.40 the/DET money/money.n.21 ./.",
    "They/PRON play/play.v.36 music/music.n.10 on/ADP a/DET guitar/guitar.n.06 ./.",
    "The/DET goose/goose.n.05 was/VERB running/run.v.38 ,/. and/CONJ it/PRON took_off/take_off.v.38 ./.",
    "The/DET river/river.n.17 is/be.v.42 wide/wide.a.00 ./.",
];

/// One to a document, so that each is its own context.
pub const TEST: [&str; 6] = [
    "The/DET bank/bank.n.14 lent/VERB us/PRON money/NOUN ./.",
    "A/DET boat/NOUN lay/VERB on/ADP the/DET muddy/ADJ bank/bank.n.17 of/ADP the/DET river/NOUN ./.",
    "Anglers/NOUN catch/VERB bass/bass.n.05 in/ADP the/DET lake/NOUN ./.",
    "The/DET band/NOUN needs/VERB a/DET bass/bass.n.07 and/CONJ a/DET guitar/NOUN ./.",
    "He/PRON runs/run.v.41 a/DET business/NOUN ./.",
    "Switches/NOUN and/CONJ screens/NOUN stood/VERB in/ADP a/DET bank/bank.n.06 ./.",
];

const PARTS: [(&str, &str); 4] = [("n", "noun"), ("v", "verb"), ("a", "adj"), ("r", "adv")];

/// The name and text of each of the database's files.
pub fn files() -> BTreeMap<String, String> {
    let lines = Vec::from_iter(SYNSETS.trim().lines().map(|it| Vec::from_iter(it.split(" | "))));
    let head = |at: usize| Vec::from_iter(lines[at][0].split(' '));
    let parent = |at: usize| (0..lines.len()).find(|&other| head(other)[2] == lines[at][1]);
    let mut files = BTreeMap::new();
    for (letter, name) in PARTS {
        let (mut data, mut index) = (String::new(), BTreeMap::<_, Vec<_>>::new());
        for at in (0..lines.len()).filter(|&at| head(at)[0] == letter) {
            let (file, words) = (head(at)[1], head(at).split_off(2));
            let children = (0..lines.len()).filter(|&other| parent(other) == Some(at));
            let pointers =
                parent(at).map(|it| ('@', it)).into_iter().chain(children.map(|it| ('~', it)));
            let pointers =
                Vec::from_iter(pointers.map(|(kind, it)| format!("{kind} {it:08} {letter} 0000 ")));
            data +=
                &format!("{at:08} {file} {letter} {:02x} {} 0 ", words.len(), words.join(" 0 "));
            data += &format!("{:03} {}| {}  \n", pointers.len(), pointers.concat(), lines[at][2]);
            words.iter().for_each(|&word| index.entry(word).or_default().push(format!("{at:08}")));
        }
        let line = |(word, synsets): (&str, Vec<String>)| {
            format!("{word} {letter} {0} 0 {0} 0 {1}  \n", synsets.len(), synsets.join(" "))
        };
        files.insert(format!("data.{name}"), format!("  1 A licence would be here.\n{data}"));
        files.insert(format!("index.{name}"), index.into_iter().map(line).collect());
    }
    files.extend(IRREGULAR.map(|(name, forms)| (format!("{name}.exc"), forms.to_owned())));
    files
}

/// A token's word and tag, and its lemma and sense key if it is a target.
pub fn token(token: &str) -> (String, String, Option<(&str, String)>) {
    let (word, tag) = token.rsplit_once('/').unwrap();
    let word = word.replace('_', " ");
    let [lemma, letter, file] = Vec::from_iter(tag.split('.'))[..] else {
        return (word, tag.to_owned(), None);
    };
    let part = PARTS.iter().position(|it| it.0 == letter).unwrap();
    let key = format!("{lemma}%{}:{file}:00::", part + 1);
    (word, PARTS[part].1.to_uppercase(), Some((lemma, key)))
}

/// Some documents in the XML of Raganato et al., and their key.
pub fn corpus(documents: &[Vec<&str>]) -> (String, String) {
    let (mut xml, mut keys) = (String::from("<corpus lang=\"en\">\n"), String::new());
    for (d, sentences) in documents.iter().enumerate() {
        xml += &format!("<text id=\"d{d}\">\n");
        for (s, sentence) in sentences.iter().enumerate() {
            xml += &format!("<sentence id=\"d{d}.s{s}\">\n");
            for (t, (word, tag, target)) in sentence.split(' ').map(token).enumerate() {
                let Some((lemma, key)) = target else {
                    xml += &format!("<wf lemma=\"{word}\" pos=\"{tag}\">{word}</wf>\n");
                    continue;
                };
                let id = format!("d{d}.s{s}.t{t}");
                xml += &format!(
                    "<instance id=\"{id}\" lemma=\"{lemma}\" pos=\"{tag}\">{word}</instance>\n"
                );
                keys += &format!("{id} {key}\n");
            }
            xml += "</sentence>\n";
        }
        xml += "</text>\n";
    }
    (xml + "</corpus>\n", keys)
}

/// Thirty documents, each of two of the training sentences.
pub fn training_documents() -> Vec<Vec<&'static str>> {
    (0..30).map(|at| vec![TRAINING[at % 10], TRAINING[(at + 1 + at / 10) % 10]]).collect()
}

impl Project {
    /// Has `exp.yaml`, on the tiny dictionary and corpus, with these further settings.
    pub fn on_all_words(settings: &str) -> Self {
        let project = Self::new();
        for (name, text) in files() {
            project.write(&format!("dict/{name}"), text);
        }
        let test = Vec::from_iter(TEST.map(|sentence| vec![sentence]));
        for (name, documents) in [("train", training_documents()), ("test", test)] {
            let (xml, key) = corpus(&documents);
            project.write(&format!("{name}.xml"), xml).write(&format!("{name}.key"), key);
        }
        let data = "{train: train.xml, train_key: train.key, test: test.xml, test_key: test.key}";
        project.write("exp.yaml", format!("task: wsd\ninventory: dict\ndata: {data}\n{settings}"));
        project
    }
}
