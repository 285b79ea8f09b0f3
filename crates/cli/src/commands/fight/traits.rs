use clap::Args;
use oddsmith_analysis::fight::{self, Fighter, Score};
use oddsmith_analysis::{Estimate, Side};

use super::{FIELDS, FightFlags, chance, tactics};
use crate::engines::{Context, in_parallel};
use crate::failure::Result;
use crate::report::{Cell, Chart, Column, Report, Table};
use crate::words::listed;

/// What one more point in each Trait and Knack is worth
#[derive(Debug, Args)]
#[command(after_help = format!("{FIELDS}\n\nExample:\n  oddsmith fight traits --wound-check resolve --trials 100k"))]
pub(crate) struct Traits {
    /// The fighter who gains the point, and is also the opponent
    #[arg(default_value = "default")]
    fighter: String,
    #[command(flatten)]
    flags: FightFlags,
}

impl Traits {
    pub(crate) fn run(&self, context: &Context) -> Result<Report> {
        let fighter: Fighter = self.fighter.parse()?;
        let (trials, simulation) = context.simulated_only(None)?;
        let scores = Score::TRAITS.into_iter().chain(Score::KNACKS);
        let raised: Vec<(Score, Option<Fighter>)> = scores
            .map(|score| (score, fighter.with(score, fighter.score(score) + 1).ok()))
            .collect();
        let trials = trials.progress(context.progress.part(1.0 / raised.len() as f64));
        let results = in_parallel(&raised, |(_, better)| {
            let Some(better) = better else { return Ok(None) };
            let fight = fight::between(&[*better, fighter], self.flags.wound_check(), &trials)?;
            Ok(Some((
                fight::simulate(&fight, &trials)?.a_wins,
                Side::BOTH.map(|side| tactics(&fight, side)),
            )))
        })?;

        let (mut rows, mut traits, mut notes) = (Vec::new(), Vec::new(), Vec::new());
        for (&(score, _), result) in raised.iter().zip(results) {
            let Some((wins, tactics)) = result else {
                notes.push(format!("{} is at 10, and cannot be raised", score.name()));
                continue;
            };
            rows.push(
                [Cell::Name(score.name()), chance(wins)]
                    .into_iter()
                    .chain(tactics.map(Cell::text))
                    .collect(),
            );
            traits.extend(Score::TRAITS.contains(&score).then_some((score, wins)));
        }
        let columns = [
            Column::key("raised"),
            Column::estimate(),
            Column::reading("tactic"),
            Column::reading("foe_tactic"),
        ];
        let title = format!("Win rate with one more point, against {fighter}");
        let headline = verdict(&traits, context)
            .into_iter()
            .chain([format!("{title}. An even fight is 50%.")])
            .collect();
        Ok(Report {
            headline,
            chart: Chart::Bars { y: "estimate" },
            simulation,
            notes,
            ..self.flags.report(title, Table::new(columns, rows))
        })
    }
}

/// It ranks no two Traits whose intervals overlap.
fn verdict(traits: &[(Score, Estimate)], context: &Context) -> Option<String> {
    let is_above = |a: &Estimate, b: &Estimate| a.interval().start() > b.interval().end();
    let unbeaten = |beats: &dyn Fn(&Estimate, &Estimate) -> bool| -> Vec<(Score, Estimate)> {
        traits
            .iter()
            .copied()
            .filter(|(_, wins)| !traits.iter().any(|(_, other)| beats(other, wins)))
            .collect()
    };
    let (most, least) = (unbeaten(&is_above), unbeaten(&|a, b| is_above(b, a)));
    if most.iter().any(|one| least.contains(one)) {
        return (traits.len() > 1)
            .then(|| "With so few trials the Traits are too close to rank.".to_owned());
    }
    let clause = |group: &[(Score, Estimate)], end: &str| {
        let names = listed(group.iter().map(|(score, wins)| {
            format!(
                "{score:?} ({})",
                context.percent(oddsmith_analysis::internal::possible(wins.value()))
            )
        }));
        if group.len() == 1 {
            format!("{names} is worth {end}")
        } else {
            format!("{names} are worth {end}, too close to rank")
        }
    };
    (!most.is_empty())
        .then(|| format!("In this model, {}. {}.", clause(&most, "most"), clause(&least, "least")))
}
