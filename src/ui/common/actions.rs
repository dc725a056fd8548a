//! The list that a panel returns.

/// Things to be done, in order.
#[must_use]
pub struct ActionList<A>(Vec<A>);

impl<A> ActionList<A> {
    pub fn none() -> Self {
        Self(Vec::new())
    }

    pub fn one(action: impl Into<A>) -> Self {
        Self(vec![action.into()])
    }

    /// From another list, an `Option`, or any other series.
    pub fn all(actions: impl IntoIterator<Item: Into<A>>) -> Self {
        Self(actions.into_iter().map(Into::into).collect())
    }

    pub fn then(mut self, action: impl Into<A>) -> Self {
        self.push(action);
        self
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn push(&mut self, action: impl Into<A>) {
        self.0.push(action.into());
    }

    pub fn extend(&mut self, actions: impl IntoIterator<Item: Into<A>>) {
        self.0.extend(actions.into_iter().map(Into::into));
    }
}

impl<A> IntoIterator for ActionList<A> {
    type Item = A;
    type IntoIter = std::vec::IntoIter<A>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}
