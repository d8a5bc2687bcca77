//! Plays a program through a history and checks nothing, to show what it leaves.

use super::playthrough::Playthrough;
use super::{Checker, FailedCheck, Symptom};
use crate::course::{Day, History};
use crate::grade::run_times::RunTimes;
use crate::grade::scenarios::rerun_time;
use crate::grade::{Figures, TaskRule};
use crate::program::{Program, Run};

impl Checker<'_> {
    /// The exercise's report at the end of a failing history, if the mistake shows in it.
    pub fn wrong_figures(&self, history: &History, failure: &FailedCheck) -> Option<Figures> {
        self.exercise().report.as_ref()?;
        // Other symptoms are not about the tables that the run ends with.
        if !matches!(
            failure.symptom,
            Symptom::WrongDimension(_) | Symptom::WrongResult(_)
        ) {
            return None;
        }

        let days = history.loads();
        let once = vec![1; days.len()];
        let mut as_checked: Vec<usize> =
            days.iter().map(|day| 1 + usize::from(day.rerun)).collect();
        if failure.rule != Some(TaskRule::Rerun) {
            *as_checked.last_mut()? = 1;
        }

        let times = &mut RunTimes::default();
        let solved = self.play_unchecked(self.fixture.solution().ok()?, history, &once, times)?;
        let answered = self.play_unchecked(&self.answer, history, &as_checked, times)?;

        let left = (&answered.database, &answered.reports[..]);
        let figures = Figures::against_solution(self.exercise(), &solved, left, days.last()?.at);
        figures.filter(|figures| figures.sides.len() > 1)
    }

    /// The last run, or `None` if any fails. `runs` says how often the program runs on each load
    /// day: never, once or twice.
    pub(in crate::grade) fn play_unchecked(
        &self,
        program: &Program,
        history: &History,
        runs: &[usize],
        run_times: &mut RunTimes,
    ) -> Option<Run> {
        let options = self.options(history);
        let playthrough = Playthrough::new(self, history, options);
        let start = self.fixture.start(history, options).ok()?;

        let mut run = Run::idle(playthrough.install(program, start).ok()?);
        for (day, &count) in history.loads().iter().zip(runs) {
            run = Run::idle(self.fixture.deliver(run.database, day, options).ok()?);

            for &at in &[day.at, rerun_time(day.at)][..count] {
                let day = Day { at, ..day.clone() };
                run = playthrough.load(program, run.database, &day).ok()?;
                run_times.add(at, run.database.clock().unwrap_or(at));
            }
        }
        Some(run)
    }
}
