//! Goes through the nodes of a function. A closure's body is a function of its own.

use super::{Form, Head, Link, Node, Step};

impl Link {
    pub fn nodes(&self) -> &[Node] {
        match &self.step {
            Step::Index(index) => std::slice::from_ref(index),
            Step::Property(_) => &[],
            Step::Method(_, args) => args,
        }
    }
}

impl Node {
    /// Those of a chain, or of what is assigned to.
    pub fn links(&self) -> &[Link] {
        match &self.form {
            Form::Chain(_, links) => links,
            Form::Assign(assignment) => &assignment.links,
            _ => &[],
        }
    }

    pub fn children(&self) -> Vec<&Node> {
        let mut children: Vec<&Node> = match &self.form {
            Form::Constant(_)
            | Form::Variable(_)
            | Form::Named(..)
            | Form::This
            | Form::Closure(..)
            | Form::Continue => Vec::new(),
            Form::Joined(all)
            | Form::List(all)
            | Form::And(all)
            | Form::Or(all)
            | Form::FirstOf(all)
            | Form::Block(all) => all.iter().collect(),
            Form::Map(entries) => entries.iter().map(|(_, value)| value).collect(),
            Form::Unary(_, one) | Form::Let(_, one) | Form::Chain(one, _) => vec![one],
            Form::Break(one) | Form::Throw(one) | Form::Return(one) => vec![one],
            Form::Binary(_, sides) => sides.iter().collect(),
            Form::If(parts) => parts.iter().collect(),
            Form::Call(call) => call.args.iter().collect(),
            Form::Assign(assignment) => vec![&assignment.root, &assignment.value],
            Form::Switch(switch) => [&switch.value]
                .into_iter()
                .chain(switch.arms.iter().flat_map(|arm| [&arm.condition, &arm.body]))
                .collect(),
            Form::Loop(repeated) => {
                let (Head::While(head) | Head::Do(head, _) | Head::For { over: head, .. }) = &repeated.head;
                vec![head, &repeated.body]
            }
            Form::Try(tried, _, caught) => vec![tried, caught],
        };
        children.extend(self.links().iter().flat_map(Link::nodes));
        children
    }

    /// Shows `visit` this node and all within it, the outer ones first.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Node)) {
        let mut waiting = vec![self];
        while let Some(node) = waiting.pop() {
            visit(node);
            waiting.extend(node.children().into_iter().rev());
        }
    }
}
