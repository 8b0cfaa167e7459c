//! The checks for encoders.

use sensemble_api::encoder::Passage;

use super::{Check, Subject, require};
use crate::engine::Inputs;
use crate::engine::encoder::{self, Model};
use crate::plugins::Failure;

pub const CHECKS: &[Check] = &[
    Check {
        name: "gives a finite vector of one length for each passage",
        advice: "NaN and infinity usually come from 0/0 or the logarithm of 0.",
        python_advice: None,
        run: |subject| vectors(subject, 1, &[USUAL]).map(drop),
    },
    Check {
        name: "is deterministic, on any number of threads",
        advice: "Vectors are cached, so the same passage must always give the same one. Give random \
                 numbers and hashes a fixed seed, and add numbers up in a fixed order.",
        python_advice: None,
        run: |subject| {
            require(
                vectors(subject, 1, &[USUAL])? == vectors(subject, 3, &[USUAL])?,
                "the same passages gave different vectors in two runs",
            )
        },
    },
    Check {
        name: "encodes each passage on its own",
        advice: "An answer must not depend on the other test instances. Leave centring to the \
                 classifiers, which know which instances are for training.",
        python_advice: None,
        run: |subject| {
            let mut alone = vectors(subject, 1, &Vec::from_iter(USUAL.chunks(1).rev()))?;
            alone.reverse();
            require(
                alone == vectors(subject, 1, &[USUAL])?,
                "a passage's vector changed with the passages sent with it or before it",
            )
        },
    },
    Check {
        name: "copes with no context, a long one and other scripts",
        advice: "`passage.target` counts bytes, not characters. Cut a long context to what the model \
                 can read.",
        python_advice: None,
        run: |subject| {
            let long = format!("{0}[[bank]] {0}", "far away ".repeat(2000));
            vectors(subject, 1, &[&["[[bank]]", &long, "他在[[銀行]]工作", "🙂 [[é]] \u{0}"]])
                .map(drop)
        },
    },
];

const USUAL: &[&str] = &[
    "She paid the cheque into the [[bank]] on Friday.",
    "Willows lean over both [[banks]] of the river.",
    "[[Bank]] rates rose.",
];

/// The vectors from one fresh worker, which is sent the sentences batch by batch.
fn vectors(
    subject: &Subject,
    threads: usize,
    batches: &[&[&str]],
) -> Result<Vec<Vec<f32>>, Failure> {
    let wanted =
        subject.with_worker(Ok(Inputs::default()), |worker| encoder::wanted(worker, "en"))?;
    let (member, progress) = (&subject.member, subject.engine.progress);
    let model = Model::fetch(wanted, &member.plugin, &member.params, progress)
        .map_err(Failure::of_machine)?;
    subject.with_worker(Ok(Inputs::reading(&model.files)), |worker| {
        model.load(worker, threads)?;
        let mut vectors = Vec::new();
        for batch in batches {
            let passages = Vec::from_iter(batch.iter().copied().map(Passage::marked));
            vectors.extend(encoder::encode(worker, &passages)?);
        }
        Ok(vectors)
    })
}
