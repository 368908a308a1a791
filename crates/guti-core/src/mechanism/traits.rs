//! The points on which games are compared. Every game of a family has the same vocabulary of them.

/// How a game settles one point.
#[derive(Clone, Debug, PartialEq)]
pub struct Trait {
    /// Such as `relay`.
    pub id: &'static str,
    /// Such as "Sowing on".
    pub label: &'static str,
    /// In words that are the same for every game that settles it so.
    pub value: String,
    /// How two values are compared.
    pub scale: Scale,
    /// The ids of the rules that settle it. A game need not have them.
    pub rules: Vec<String>,
}

/// How two values of a [`Trait`] are compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// They are the same or different.
    Choice,
    /// One may be nearly the other.
    Number(u32),
    /// A mechanism that few games have, and whether this one does. To lack it makes no two games alike.
    Rare(bool),
}

#[derive(Default)]
pub struct Traits(pub Vec<Trait>);

/// A trait's id and label.
type Name = (&'static str, &'static str);

impl Traits {
    fn push(&mut self, (id, label): Name, rules: &[&str], value: String, scale: Scale) {
        let rules = rules.iter().map(|&rule| rule.to_owned()).collect();
        self.0.push(Trait { id, label, value, scale, rules });
    }

    pub fn choice(&mut self, name: Name, rules: &[&str], value: impl Into<String>) {
        self.push(name, rules, value.into(), Scale::Choice);
    }

    pub fn number(&mut self, name: Name, rules: &[&str], number: impl Into<u32>) {
        let number = number.into();
        self.push(name, rules, number.to_string(), Scale::Number(number));
    }

    pub fn yes_or_no(&mut self, name: Name, rules: &[&str], is_so: bool) {
        self.choice(name, rules, if is_so { "yes" } else { "no" });
    }

    /// A rare mechanism with one rule, whose id it has.
    pub fn rare(&mut self, name: Name, is_there: bool) {
        self.rare_by(name, &[name.0], is_there);
    }

    pub fn rare_by(&mut self, name: Name, rules: &[&str], is_there: bool) {
        self.push(name, rules, if is_there { "yes" } else { "no" }.to_owned(), Scale::Rare(is_there));
    }
}
