//! Runs a classifier on the host's requests.

use std::rc::Rc;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::protocol::{
    DICTIONARY, DICTIONARY_VECTORS, FoldEntries, FoldLabels, LABELS, Reply, Request, STORED, TEXT,
    TOPICS, VECTORS,
};
use super::{Example, Examples, Extractor, FeatureClassifier};
use crate::dictionary::{AllWords, Store, packed};
use crate::session::{Inputs, Session, parameters};
use crate::text::packed::{Packed, borrow, take_columns};
use crate::wire::{self, Block};
use crate::{Kind, TrainingText};

pub const KIND: Kind = Kind::Classifier;

pub fn validate<C: FeatureClassifier + Default + DeserializeOwned>(
    json: &str,
) -> Result<(), String> {
    parameters::<C>(json)?.validate()
}

pub fn start<C: FeatureClassifier + Default + DeserializeOwned + 'static>(
    json: &str,
    inputs: &Inputs,
) -> Result<Session, String> {
    open(parameters::<C>(json)?, inputs)
}

pub fn open<C: FeatureClassifier + 'static>(
    classifier: C,
    inputs: &Inputs,
) -> Result<Session, String> {
    let store = open_store(inputs);
    let (text, passes) = read_inputs(inputs, &store)?;
    // The extractor may borrow both, and a session lasts as long as its process.
    let classifier: &C = Box::leak(Box::new(classifier));
    let text: &TrainingText = Box::leak(Box::new(text));
    classifier.validate()?;
    let extractor = classifier.extractor(text);
    let mut kept = Vec::new();
    Ok(serve_each(
        store,
        Box::new(move |request| {
            answer(classifier, &extractor, (text, &passes), &mut kept, request)
        }),
    ))
}

/// It is not generic, so that no plugin compiles the wire format again.
#[inline(never)]
fn serve_each(store: Rc<Store>, mut answer: Box<dyn FnMut(Request) -> Reply>) -> Session {
    Box::new(move |request| {
        let mut request: Request = wire::decode_request(request)?;
        if request.wants_stored {
            return Ok(wire::encode(&Block(store.take())));
        }
        let more = std::mem::take(&mut request.more);
        let replies = [request].into_iter().chain(more).map(&mut answer);
        let replies: Result<Vec<_>, _> = replies.collect();
        Ok(wire::encode(&replies.map(|all| Vec::from_iter(all.into_iter().flatten()))))
    })
}

fn open_store(inputs: &Inputs) -> Rc<Store> {
    let whole = |name| inputs.get(name).unwrap_or_default();
    // Another encoder changes every vector, so those at each end tell it.
    let ends =
        |name| whole(name).chunks(1 << 16).take(1).chain(whole(name).rchunks(1 << 16).take(1));
    let read = [TEXT, DICTIONARY].map(whole).into_iter();
    let read = read.chain([VECTORS, DICTIONARY_VECTORS].into_iter().flat_map(ends));
    Rc::new(Store::new(read.collect(), whole(STORED)))
}

/// The training text and, for a classifier that reads the dictionary, each pass's labels.
fn read_inputs(
    inputs: &Inputs,
    store: &Rc<Store>,
) -> Result<(TrainingText, Vec<AllWords>), String> {
    let mut text = Packed::in_place(inputs.get(TEXT)?, borrow(inputs.get(VECTORS)?));
    text.read_topics(inputs.get(TOPICS).unwrap_or_default());
    let (text, mut passes) = (TrainingText(Arc::new(text)), Vec::new());
    if let Ok(dictionary) = inputs.get(DICTIONARY) {
        let dictionary = packed::mapped(dictionary, inputs.get(DICTIONARY_VECTORS)?, &text.0);
        let mut labels = inputs.get(LABELS)?;
        let columns = std::iter::from_fn(|| {
            (!labels.is_empty()).then(|| borrow(take_columns::<1>(&mut labels)[0]))
        });
        passes = AllWords::for_each(columns, &text, &dictionary, store);
    }
    Ok((text, passes))
}

fn answer<C: FeatureClassifier, E: Extractor<Row = C::Row>>(
    classifier: &C,
    extractor: &E,
    (text, passes): (&TrainingText, &[AllWords]),
    kept: &mut Vec<Option<(E::Fitted, C::Model)>>,
    request: Request,
) -> Reply {
    let mut tables = Vec::new();
    let mut trained = kept.get_mut(request.lexelt).and_then(Option::take);
    if trained.is_none() {
        let instances = text.0.instances_of(request.lexelt);
        let (fitted, rows) = extractor.fit(&instances);
        if rows.len() != instances.len() {
            return Err(format!("it made {} rows of {} instances", rows.len(), instances.len()));
        }
        let mut entries = request.entries.iter();
        let mut train = |known| {
            let examples = examples(known, &rows);
            classifier.train(&match entries.next() {
                Some(FoldEntries { pass, senses }) => {
                    let entry = |&sense: &u32| passes[*pass].dictionary().entry(sense as usize);
                    examples.with_dictionary(senses.0.iter().map(entry).collect(), &passes[*pass])
                }
                None => examples,
            })
        };
        for fold in &request.folds {
            let model = train(fold);
            let mut table = Vec::new();
            let held_out = rows.iter().zip(&fold.label_counts.0).filter(|&(_, &count)| count == 0);
            for scores in classifier.scores_of_each(&model, held_out.map(|(row, _)| row)) {
                scores.append_to(&mut table, fold.sense_count)?;
            }
            tables.push(Block(table));
        }
        let last = request.last.as_ref();
        trained = last.map(|(known, _)| (fitted, train(known)));
    }
    if let (Some((fitted, model)), Some((known, queries))) = (trained, request.last) {
        let mut table = Vec::new();
        let instances =
            Packed::queries(&text.0, &queries.text.0, queries.vectors.0, request.topics)
                .instances_of(0);
        let rows = instances.iter().map(|instance| extractor.row(&fitted, instance));
        for scores in classifier.scores_of_each(&model, rows) {
            scores.append_to(&mut table, known.sense_count)?;
        }
        tables.push(Block(table));
        if request.keep {
            kept.resize_with(kept.len().max(request.lexelt + 1), || None);
            kept[request.lexelt] = Some((fitted, model));
        }
    }
    Ok(tables)
}

pub(crate) fn examples<'a, Row>(known: &'a FoldLabels, rows: &'a [Row]) -> Examples<'a, Row> {
    let mut labels = known.labels.0.as_slice();
    let mut examples = Vec::with_capacity(rows.len());
    for (index, (row, &count)) in rows.iter().zip(&known.label_counts.0).enumerate() {
        let senses;
        (senses, labels) = labels.split_at(count as usize);
        if count > 0 {
            examples.push(Example::new(index, row, senses));
        }
    }
    Examples::new(examples, known.sense_count)
}
