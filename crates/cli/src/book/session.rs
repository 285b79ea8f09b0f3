//! Running a book's commands under its house rules.

use std::collections::HashMap;
use std::rc::Rc;

use super::check::{self, Verdicts};
use super::file::{Book, Placed, TableEntry};
use crate::engines::Context;
use crate::failure::Result;
use crate::line::{Flag, Line, spelt};
use crate::measure::measure;
use crate::report::{Report, Style};
use crate::what_if::compare;

/// The flag that lets pool rules pass over a roll with no pool.
const LENIENT: &str = "only-where-they-apply";

pub(super) struct Session<'a> {
    book: &'a Book,
    what_if: Vec<Flag>,
    /// With the progress of one run.
    context: Context,
    /// Checks often run what a table has run.
    known: HashMap<Line, Rc<Report>>,
}

impl<'a> Session<'a> {
    /// It refuses a bad command now, before any long work.
    pub(super) fn new(
        book: &'a Book,
        what_if: Vec<Flag>,
        context: &Context,
        with_tables: bool,
    ) -> Result<Self> {
        let runs = || {
            book.tables
                .iter()
                .map(|table| &table.run)
                .chain(book.checks.iter().map(|check| &check.run))
        };
        for run in runs() {
            let mut line = run.value.clone();
            line.lay_under(&book.house_rules);
            line.parse()
                .and_then(|cli| cli.measure().map(drop))
                .map_err(|failure| book.fault(run, failure))?;
        }
        let count = (book.checks.len() + if with_tables { book.tables.len() } else { 0 })
            * if what_if.is_empty() { 1 } else { 2 };
        Ok(Self {
            book,
            what_if,
            context: context.in_book(&book.path, 1.0 / count as f64),
            known: HashMap::new(),
        })
    }

    pub(super) fn table(&mut self, entry: &TableEntry) -> Result<(Report, Style)> {
        let (mut report, style) = self.run(&entry.run, &[])?;
        if !self.what_if.is_empty() {
            let (flags, changes) = (spelt(&self.what_if), self.what_if.clone());
            if entry.run.value.clone().lay_over(&changes).len() == changes.len()
                || !report.table.columns.iter().any(|column| column.holds_figures())
            {
                report.notes.push(format!(
                    "{flags} does not apply to this table, which is shown as it was"
                ));
            } else {
                let (after, _) = self.run(&entry.run, &changes)?;
                let comparison = compare(&report, &after, &flags, style.decimals())
                    .map_err(|failure| self.book.fault(&entry.run, failure))?;
                // The columns that the table picks are not those of a comparison.
                return Ok((
                    Report {
                        title: format!("{}: the change with {flags}", entry.title),
                        ..comparison
                    },
                    style.with_all_columns(),
                ));
            }
        }
        Ok((Report { title: entry.title.clone(), ..report }, style))
    }

    /// The verdicts, or under `--what-if` how they change. They hold if they do after the change.
    pub(super) fn verdicts(&mut self) -> Result<Verdicts> {
        let before = self.judge(&[])?;
        if self.what_if.is_empty() || self.book.checks.is_empty() {
            return Ok(before);
        }
        let after = self.judge(&self.what_if.clone())?;
        let mut report =
            compare(&before.report, &after.report, &spelt(&self.what_if), self.context.decimals())?;
        report.headline.splice(
            ..0,
            after.report.headline.iter().map(|line| format!("After the change: {line}")),
        );
        report.chart = crate::report::Chart::None;
        Ok(Verdicts { report, hold: after.hold })
    }

    fn judge(&mut self, changes: &[Flag]) -> Result<Verdicts> {
        let book = self.book;
        let reports = book
            .checks
            .iter()
            .map(|check| Ok(self.run(&check.run, changes)?.0))
            .collect::<Result<Vec<_>>>()?;
        check::judge(book, &reports)
    }

    /// `changes` win over the run's own flags, and those over the house rules. A flag from outside the
    /// run that cannot apply is skipped, with a note.
    fn run(&mut self, run: &Placed<Line>, changes: &[Flag]) -> Result<(Report, Style)> {
        let mut line = run.value.clone();
        let mut skipped = line.lay_under(&self.book.house_rules);
        skipped.extend(line.lay_over(changes));
        let is_imposed = |flag: &Flag| !run.value.flags.contains(flag);
        let fault = |failure| self.book.fault(run, failure);
        loop {
            let failure = match self.known.get(&line).map_or_else(
                || measure(&line, &self.context).map(Rc::new),
                |known| Ok(Rc::clone(known)),
            ) {
                Ok(report) => {
                    let style = line.parse().map_err(fault)?.style;
                    let mut own = Report::clone(&report);
                    own.notes.extend((!skipped.is_empty()).then(|| {
                        format!("{} does not apply here, and was skipped", spelt(&skipped))
                    }));
                    if self.known.insert(line, report).is_some() {
                        self.context.progress.advance(1.0)?;
                    }
                    return Ok((own, style));
                }
                Err(failure) => failure,
            };
            let (blamed, others): (Vec<Flag>, Vec<Flag>) =
                line.flags.iter().cloned().partition(|flag| failure.blames(&flag.name));
            if blamed.is_empty()
                || !blamed.iter().all(is_imposed)
                || (failure.blames(LENIENT) && line.has(LENIENT))
            {
                return Err(fault(failure));
            } else if failure.blames(LENIENT) {
                // The table's other rolls may have pools.
                line.flags.push(Flag::switch(LENIENT));
            } else {
                line.flags = others;
                skipped.extend(blamed);
            }
        }
    }
}
