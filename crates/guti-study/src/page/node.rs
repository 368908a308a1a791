//! A page as a tree. It becomes HTML for a file, and JSON for the app, which takes no markup.

use std::fmt::{Display, Write};

use serde_json::{Value, json};

#[derive(Clone)]
pub enum Node {
    Text(String),
    Element { tag: &'static str, attributes: Vec<(&'static str, String)>, children: Vec<Node> },
}

pub fn element(tag: &'static str) -> Node {
    Node::Element { tag, attributes: Vec::new(), children: Vec::new() }
}

/// An element that holds only text.
pub fn text(tag: &'static str, text: impl Display) -> Node {
    element(tag).say(text)
}

impl Node {
    pub fn set(mut self, name: &'static str, value: impl Display) -> Node {
        if let Node::Element { attributes, .. } = &mut self {
            attributes.push((name, value.to_string()));
        }
        self
    }

    pub fn class(self, class: &str) -> Node {
        self.set("class", class)
    }

    pub fn with(mut self, more: impl IntoIterator<Item = Node>) -> Node {
        if let Node::Element { children, .. } = &mut self {
            children.extend(more);
        }
        self
    }

    pub fn say(self, text: impl Display) -> Node {
        self.with([Node::Text(text.to_string())])
    }

    /// All the text within it that is not hidden from a screen reader.
    pub fn words(&self) -> String {
        match self {
            Node::Text(text) => text.clone(),
            Node::Element { attributes, .. } if attributes.iter().any(|(name, _)| *name == "aria-hidden") => {
                String::new()
            }
            Node::Element { children, .. } => children.iter().map(Node::words).collect(),
        }
    }

    /// Gives each cell of a row its heading, which a phone shows in place of the columns.
    pub fn with_labels(mut self, headings: &[String]) -> Node {
        if let Node::Element { children, .. } = &mut self {
            for (cell, heading) in children.iter_mut().zip(headings).skip(1) {
                if let Node::Element { attributes, .. } = cell
                    && attributes.iter().all(|(_, value)| !value.starts_with("strip"))
                {
                    attributes.push(("data-label", heading.clone()));
                }
            }
        }
        self
    }

    pub fn write_html(&self, html: &mut String) {
        match self {
            Node::Text(text) => drop(html_escape::encode_text_to_string(text, html)),
            Node::Element { tag, attributes, children } => {
                let _ = write!(html, "<{tag}");
                for (name, value) in attributes {
                    let _ =
                        write!(html, " {name}=\"{}\"", html_escape::encode_double_quoted_attribute(value));
                }
                html.push('>');
                children.iter().for_each(|child| child.write_html(html));
                let _ = write!(html, "</{tag}>");
            }
        }
    }

    /// A string, or `[tag, attributes, children]`.
    pub fn json(&self) -> Value {
        match self {
            Node::Text(text) => json!(text),
            Node::Element { tag, attributes, children } => {
                let attributes: Value = attributes.iter().cloned().collect();
                Value::Array(vec![json!(tag), attributes, children.iter().map(Node::json).collect()])
            }
        }
    }
}
