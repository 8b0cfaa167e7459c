//! The hierarchy of classes.

/// The rows of a class's members.
pub type Class = Vec<usize>;

/// For each of `rows` candidates, the place of its class among `classes`.
pub fn homes(classes: &[Class], rows: usize) -> Vec<Option<usize>> {
    let mut home_of = vec![None; rows];
    for (home, class) in classes.iter().enumerate() {
        class.iter().for_each(|&row| home_of[row] = Some(home));
    }
    home_of
}

/// The inverse of [`homes`], for `count` classes. Some may be empty.
pub fn grouped(home_of: &[Option<usize>], count: usize) -> Vec<Class> {
    let mut classes = vec![Class::new(); count];
    for (row, home) in home_of.iter().enumerate() {
        home.iter().for_each(|&home| classes[home].push(row));
    }
    classes
}

/// A class as it was formed, from words and from earlier classes.
#[derive(Debug, PartialEq)]
pub struct Node {
    pub words: Vec<usize>,
    /// Earlier nodes of the tree.
    pub children: Vec<usize>,
    pub iteration: usize,
    /// The similarity at which it was formed.
    pub similarity: f64,
}

/// Nodes in the order in which they were formed, so that children come before their parents.
#[derive(Default)]
pub struct Tree(pub Vec<Node>);

impl Tree {
    /// Adds a node and returns its number.
    pub fn push(&mut self, node: Node) -> usize {
        self.0.push(node);
        self.0.len() - 1
    }

    /// Every word at or below a node, in rising order.
    pub fn members(&self, node: usize) -> Class {
        let (mut members, mut waiting) = (Vec::new(), vec![node]);
        while let Some(node) = waiting.pop() {
            members.extend(&self.0[node].words);
            waiting.extend(&self.0[node].children);
        }
        members.sort_unstable();
        members
    }

    /// The classes that had been formed from words alone by the end of an iteration.
    pub fn terminal(&self, iteration: usize) -> Vec<Class> {
        let leaves = self.0.iter().filter(|it| it.iteration <= iteration && it.children.is_empty());
        leaves.map(|node| node.words.clone()).collect()
    }
}
