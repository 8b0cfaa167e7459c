//! What each named set is, whose it is, and the pinned files that make it up.

use std::path::Path;

/// A benchmark set. None is shipped, as their terms do not allow it.
pub struct Set {
    pub name: &'static str,
    pub summary: &'static str,
    pub credit: &'static str,
    pub terms: &'static str,
    pub(super) content: Content,
    pub(super) parts: fn() -> Vec<Part>,
}

pub(super) enum Content {
    /// The training file, its key, the test file, its key and the sense map. A missing one is empty.
    Labelled([&'static str; 5]),
    /// The file of a dictionary, for `inventory`.
    Inventory(&'static str),
    /// Running text, for `task: classes`.
    Corpus,
}

/// Files that are checked together.
pub(super) struct Part {
    /// A GitHub repository and commit.
    pub origin: &'static str,
    /// Their folder there.
    pub remote: &'static str,
    /// Their paths, there and in the set's folder.
    pub files: Vec<String>,
    /// The hash of all their bytes, in this order.
    pub sha256: &'static str,
    /// Whether the hash is of a zip's members, in order of name. That holds however it was packed.
    pub hashes_members: bool,
}

impl Set {
    /// The `task` that the set is for.
    pub fn task(&self) -> &'static str {
        match self.content {
            Content::Labelled(_) | Content::Inventory(_) => "wsd",
            Content::Corpus => "classes",
        }
    }

    pub fn has_source(&self) -> bool {
        !(self.parts)().is_empty()
    }

    /// Whether `root` has a folder for this set with something in it.
    pub fn is_in(&self, root: &Path) -> bool {
        root.join(self.name).read_dir().is_ok_and(|mut entries| entries.next().is_some())
    }
}

const SENSEVAL_2: &str = "kanghj/embeddings_ims/31956ae402cd5636f6113ec497cb737cd0189010";
const NLTK: &str = "nltk/nltk_data/5db857e6f7df11eabb5e5665836db9ec8df07e28";
const COARSEWSD: &str = "danlou/bert-disambiguation/d8728bc5f0bbd2a14cdeb19aa71844fb89a31cb6";
const JOINT_SLU: &str = "yvchen/JointSLU/fad79658f343e98c1737fcfe563e76069b62f064";
const GLOSS_BERT: &str = "HSLCY/GlossBERT/64d282d5bae75064fc1a0b35fae8b250538411ec";
const RESEARCH_USE: &str = "Released for research, with no open licence. Do not pass it on.";

pub static SETS: [Set; 8] = [
    Set {
        name: "senseval2-en",
        summary: "SENSEVAL-2 English lexical sample, 73 words",
        credit: "Kilgarriff, Palmer and colleagues, 2001, on text of the BNC and the Wall Street Journal",
        terms: RESEARCH_USE,
        // The labels inside the training file are groups of senses, so its key must replace them.
        content: Content::Labelled([
            "corpus.xml.gz",
            "eng-lex-sample.training.key",
            "eng-lex-samp.evaluation.xml",
            "key",
            "sensemap",
        ]),
        parts: senseval2_english,
    },
    Set {
        name: "senseval2-es",
        summary: "SENSEVAL-2 Spanish lexical sample, 39 words",
        credit: "Rigau and colleagues, 2001",
        terms: RESEARCH_USE,
        content: Content::Labelled(["training.xml", "", "test.xml", "key", ""]),
        parts: senseval2_spanish,
    },
    Set {
        name: "nltk-senseval",
        summary: "hard, interest, line and serve, with parts of speech",
        credit: "Ted Pedersen's conversion, in the NLTK's data",
        terms: "The NLTK has permission to distribute it. Do not pass it on.",
        content: Content::Labelled(["senseval.zip", "", "", "", ""]),
        parts: nltk,
    },
    Set {
        name: "coarsewsd20",
        summary: "CoarseWSD-20, 20 nouns in Wikipedia's text",
        credit: "Loureiro, Rezaee, Pilehvar and Camacho-Collados",
        terms: "CC BY-NC 4.0: credit the authors, and make no commercial use of it.",
        content: Content::Labelled([""; 5]),
        parts: coarsewsd,
    },
    Set {
        name: "wordnet",
        summary: "WordNet 3.0, an `inventory` of 207,000 English senses",
        credit: "Princeton University, in the NLTK's data",
        terms: "The WordNet 3.0 licence: free for any use, with its copyright notice.",
        content: Content::Inventory("wordnet.zip"),
        parts: wordnet,
    },
    Set {
        name: "all-words-en",
        summary: "SemCor 3.0 for training, and the five all-words test sets of ALL",
        credit: "Princeton University and Rada Mihalcea; the SENSEVAL and SemEval organisers, unified by Raganato, Camacho-Collados and Navigli, 2017",
        terms: RESEARCH_USE,
        content: Content::Labelled(["semcor.zip", "", "ALL.data.xml", "ALL.gold.key.txt", ""]),
        parts: all_words,
    },
    Set {
        name: "atis",
        summary: "Requests about air travel, with slot labels",
        credit: "The ATIS corpus, in the version that comes with JointSLU",
        terms: RESEARCH_USE,
        content: Content::Corpus,
        parts: atis,
    },
    Set {
        name: "news",
        summary: "Rural and science news, with classes of nouns",
        credit: "The Australian Broadcasting Corporation, 2006, in the NLTK's data",
        terms: RESEARCH_USE,
        content: Content::Corpus,
        parts: Vec::new,
    },
];

fn file(origin: &'static str, remote: &'static str, name: &str, sha256: &'static str) -> Part {
    Part { origin, remote, files: vec![name.to_owned()], sha256, hashes_members: false }
}

fn nltk_zip(name: &str, sha256: &'static str) -> Part {
    Part { hashes_members: true, ..file(NLTK, "packages/corpora", name, sha256) }
}

fn senseval2_english() -> Vec<Part> {
    vec![
        file(
            SENSEVAL_2,
            "answers+misc/tasks/english-group-lex-sample/train",
            "corpus.xml.gz",
            "2e5f35551bfb01edd0e809a279a20f5d846797aea9b4a426d6153fb76aa6b7e2",
        ),
        file(
            SENSEVAL_2,
            "corpora/english-lex-sample/train",
            "eng-lex-sample.training.key",
            "249cf6a619ad2ce51f8de1db2d4bb964d541c418d03c5d223defdfcd53dbe420",
        ),
        file(
            SENSEVAL_2,
            "corpora/english-lex-sample/test",
            "eng-lex-samp.evaluation.xml",
            "a12a041964147cb2d68e2969164d9aac99ecfc54ab63e2524fc684db0d8f6b09",
        ),
        file(
            SENSEVAL_2,
            "corpora/english-lex-sample/test",
            "lexical-sample.dtd",
            "4bf84f61c1ab7bb0431ba6584e73673211d2915d310cb3d4c7e5323278c2cf3b",
        ),
        file(
            SENSEVAL_2,
            "answers+misc/tasks/english-lex-sample",
            "key",
            "56a7bd27cf3b6b2a45dd592b91371801941d52e1efca23b4ce12ec0996f34d50",
        ),
        file(
            SENSEVAL_2,
            "answers+misc/tasks/english-lex-sample",
            "sensemap",
            "627d19cbd14d3df1567080e34a387d5ce7666e97205eb4440ff6aa5e32dcbdbc",
        ),
    ]
}

fn senseval2_spanish() -> Vec<Part> {
    vec![
        file(
            SENSEVAL_2,
            "corpora/spanish-lex-sample/train",
            "training.xml",
            "245d917e41503c7053c20934cde28dd2019303c8ed5a526e2f74de60ad26c575",
        ),
        file(
            SENSEVAL_2,
            "corpora/spanish-lex-sample/test",
            "test.xml",
            "a251718dd89213077e4288c702dad11913c57efc025b6883b8a38f8a2bd82a43",
        ),
        file(
            SENSEVAL_2,
            "answers+misc/tasks/spanish-lex-sample",
            "key",
            "81997b2699a36d5bc3cfbc34dfabca7343177079cdcee6aa44b44876b940f347",
        ),
    ]
}

fn nltk() -> Vec<Part> {
    vec![file(
        NLTK,
        "packages/corpora",
        "senseval.zip",
        "fbcb658b562969e47a19a45e04c452d874755d157db936d815ca391ca88bfdea",
    )]
}

fn coarsewsd() -> Vec<Part> {
    let words = "apple arm bank bass bow chair club crane deck digit \
                 hood java mole pitcher pound seal spring square trunk yard";
    let names = ["classes_map", "train.data", "train.gold", "test.data", "test.gold"];
    let files = words.split(' ').flat_map(|word| names.map(|name| format!("{word}/{name}.txt")));
    vec![Part {
        origin: COARSEWSD,
        hashes_members: false,
        remote: "data/CoarseWSD-20",
        files: files.collect(),
        sha256: "7ca1b6276cb7d12b2777dc8233144602f21de6d62a6f2b6f91d75d4c72c88610",
    }]
}

fn wordnet() -> Vec<Part> {
    vec![nltk_zip(
        "wordnet.zip",
        "89174e2127b9f6fb2800ad28c7a2bee60febcb2ad953444dedde1b6da0137580",
    )]
}

fn all_words() -> Vec<Part> {
    let (all, development) = ("Evaluation_Datasets/ALL", "Evaluation_Datasets/semeval2007");
    vec![
        nltk_zip("semcor.zip", "89a355277e3a732f7b7449356534d3c8b01a0dd7cac78f1681d8344bf296ffbf"),
        file(
            GLOSS_BERT,
            all,
            "ALL.data.xml",
            "27a9da01b6d4a1e4dc7c76d15148a38eaa56cc0df371cae4416d04e541b6fe36",
        ),
        file(
            GLOSS_BERT,
            all,
            "ALL.gold.key.txt",
            "0bf2ffc38f572587c72b59ea928da676423b99b5a54bd1a83eb4848b517d3170",
        ),
        file(
            GLOSS_BERT,
            development,
            "semeval2007.data.xml",
            "ff0cb1350acf7d0bf09f05b18c537870c8205f12daa2510099674a227c149f38",
        ),
        file(
            GLOSS_BERT,
            development,
            "semeval2007.gold.key.txt",
            "06dce0b5892bb5c625ebfd8755d1a31a5a04df6882709aa29c1dcd44befb3b41",
        ),
    ]
}

fn atis() -> Vec<Part> {
    vec![
        file(
            JOINT_SLU,
            "data",
            "atis.train.iob",
            "c6206da7418792a2668a0bb8b79b7302519c56b25613cce532e1f6263a937dbc",
        ),
        file(
            JOINT_SLU,
            "data",
            "atis.test.iob",
            "408f441f87b3472df42c51f5d9e4431fa2dde62409174e28277e389f4bd58821",
        ),
    ]
}
