//! A rule file as it has been read, before any question is answered.

use super::about::About;
use super::basis::Source;
use super::examples::Example;
use super::links::Link;
use super::questions::{DEFAULT_READING, Question, Reading, ids};
use crate::base::words::{quoted, suggest};
use crate::base::{Error, ErrorKind};

#[derive(Debug)]
pub struct Contents {
    pub id: String,
    /// What error messages call the file.
    pub file_name: String,
    pub built_in: bool,
    pub text: String,
    pub name: String,
    pub family: &'static str,
    pub about: About,
    pub sources: Vec<(String, Source)>,
    pub questions: Vec<Question>,
    pub readings: Vec<Reading>,
    pub examples: Vec<Example>,
    pub links: Vec<Link>,
}

impl Contents {
    /// Every question's answer under a reading and some changes to it.
    pub fn choose(
        &self,
        reading: Option<&str>,
        changes: &[(&str, &str)],
    ) -> Result<Vec<(String, String)>, Error> {
        let refuse =
            |problem: String, advice: String| Error::new(ErrorKind::Name, format!("{problem}. {advice}"));
        let wanted = reading.unwrap_or(DEFAULT_READING).trim();
        let Some(reading) = self.readings.iter().find(|reading| reading.id.eq_ignore_ascii_case(wanted))
        else {
            let advice = suggest(wanted, self.readings.iter().map(|reading| reading.id.as_str()));
            return Err(refuse(format!("{} has no reading {}", self.name, quoted(wanted)), advice));
        };
        let mut answers = reading.answers.clone();
        for (asked, answer) in changes {
            let Some(index) = ids(&self.questions).position(|id| id.eq_ignore_ascii_case(asked.trim()))
            else {
                let advice = suggest(asked, ids(&self.questions));
                return Err(refuse(format!("{} has no question {}", self.name, quoted(asked)), advice));
            };
            let question = &self.questions[index];
            answers[index].1 =
                question.accept(answer).map_err(|advice| refuse(question.no_such_answer(answer), advice))?;
        }
        Ok(answers)
    }
}
