//! The course of one history: what runs when, and which failures end it.

#[cfg(feature = "class")]
use std::cell::RefCell;

use chrono::NaiveDateTime;

use super::inspection::Inspection;
use super::{Checker, Event, FailedCheck, Symptom, Watch};
#[cfg(feature = "class")]
use super::{Pass, Tally};
use crate::course::{Day, History, LessonKind, Oracle};
use crate::diagnosis::Diagnosis;
use crate::fixture::{ExpectedDimension, Fixture};
use crate::grade::run_times::RunTimes;
use crate::grade::scenarios::rerun_time;
use crate::grade::{Explanation, TaskRule};
use crate::program::{Program, Run};
use crate::sql::{Database, Options};

pub struct Playthrough<'a> {
    checker: &'a Checker<'a>,
    history: &'a History,
    options: Options,
    /// What the dimension should hold, if the SCD model is what says so.
    model: Option<ExpectedDimension<'a>>,
    run_times: RunTimes,
    failures: Failures,
    pub watch: Option<&'a Watch<'a>>,
    /// If there is one, runs are measured and not checked, so only an error ends the history.
    #[cfg(feature = "class")]
    pub tally: Option<&'a RefCell<Tally>>,
}

/// The tables between two days.
struct Databases {
    answer: Database,
    /// Only if anything is compared with what the solution does.
    solution: Option<Database>,
}

/// The checks that have failed so far.
struct Failures {
    today: usize,
    checks: Vec<FailedCheck>,
}

impl<'a> Playthrough<'a> {
    pub fn new(checker: &'a Checker<'a>, history: &'a History, options: Options) -> Self {
        let exercise = checker.exercise();
        Self {
            checker,
            history,
            options,
            model: match exercise.oracle {
                Oracle::Model => ExpectedDimension::new(exercise),
                Oracle::Solution => None,
            },
            run_times: RunTimes::default(),
            watch: None,
            #[cfg(feature = "class")]
            tally: None,
            failures: Failures {
                today: history.past,
                checks: Vec::new(),
            },
        }
    }

    /// Plays to the last day, or to a symptom that ends the history.
    pub fn finish(mut self) -> Vec<FailedCheck> {
        if let Err(symptom) = self.play_days() {
            self.failures.checks.push(FailedCheck {
                day: self.failures.today,
                symptom,
                rule: None,
                moments: self.checker.moments_so_far(),
            });
        }

        let overlooked = &self.checker.leniency.overlooked;
        let mut checks = self.failures.checks;
        checks.retain(|check| check.rule.is_none_or(|rule| !overlooked.contains(&rule)));
        checks
    }

    fn play_days(&mut self) -> Result<(), Symptom> {
        let mut databases = self.open()?;
        for (index, day) in self.history.days.iter().enumerate() {
            if let Some(model) = &mut self.model {
                model.advance(day);
            }
            if index >= self.history.past {
                self.failures.today = index;
                databases = self.play_day(databases, day)?;
            }
        }
        Ok(())
    }

    /// The tables before the first load.
    fn open(&self) -> Result<Databases, Symptom> {
        let (exercise, fixture) = (self.checker.exercise(), &self.checker.fixture);
        let start = fixture.start(self.history, self.options)?;

        let mut solution = None;
        if exercise.needs_solution() {
            let installed = self.install(fixture.solution()?, start.clone());
            solution = Some(installed.map_err(|it| self.of_solution(it))?);
        }

        if exercise.kind == LessonKind::Pipeline {
            let time = Fixture::opening_time(self.history);
            self.checker.note(Event::Start, time, &start, &start);
        }
        let answer = self.install(&self.checker.answer, start)?;
        Ok(Databases { answer, solution })
    }

    fn play_day(&mut self, databases: Databases, day: &Day) -> Result<Databases, Symptom> {
        let mut solution = None;
        if let Some(database) = databases.solution {
            let run = self.load_with_solution(database, day);
            solution = Some(run.map_err(|it| self.of_solution(it))?);
        }

        let fixture = &self.checker.fixture;
        let delivered = self.deliver(&databases.answer, day)?;
        let mut run = self.load(&self.checker.answer, delivered.clone(), day)?;
        // A trigger on the source may have done the work as the rows came.
        let is_pipeline = self.checker.exercise().kind == LessonKind::Pipeline;
        let before = if is_pipeline || fixture.has_own_tables() {
            &databases.answer
        } else {
            &delivered
        };

        let end = end_of_runs(day, &run, solution.as_ref());
        self.run_times.add(day.at, end);
        let inspection = Inspection {
            checker: self.checker,
            options: self.options,
            day,
            before,
            delivered: &delivered,
            expected: self.model.as_ref(),
            solution: solution.as_ref(),
            run_times: &self.run_times,
            now: end,
            watch: self.watch,
        };
        #[cfg(feature = "class")]
        if let Some(tally) = self.tally {
            self.measure(&mut tally.borrow_mut(), inspection, &run);
            return Ok(Databases {
                answer: run.database,
                solution: solution.map(|run| run.database),
            });
        }
        self.failures.inspect(&inspection, &run)?;

        // With the source changed, a second run would not be on the same data.
        if day.rerun && !self.failures.has_broken(TaskRule::Source) {
            match self.rerun(&run.database, inspection) {
                Ok(second_run) => run = second_run,
                Err(symptom) => self.failures.note_of_rerun(symptom, self.checker),
            }
        }

        Ok(Databases {
            answer: run.database,
            solution: solution.map(|run| run.database),
        })
    }

    /// Brings a day's rows to the answer's tables. That fails if a trigger of the answer's does.
    fn deliver(&self, before: &Database, day: &Day) -> Result<Database, Symptom> {
        let checker = self.checker;
        let delivered = checker.fixture.deliver(before.clone(), day, self.options);

        let after = delivered.as_ref().unwrap_or(before);
        if checker.exercise().kind.repeats() {
            checker.note(Event::Arrival, day.at, before, after);
        } else {
            checker.note(Event::Start, day.at, after, after);
        }
        Ok(delivered?)
    }

    /// A pipeline's script runs once, before the first day. Other answers have nothing to install.
    pub(super) fn install(
        &self,
        program: &Program,
        database: Database,
    ) -> Result<Database, Symptom> {
        if self.checker.exercise().kind != LessonKind::Pipeline {
            return Ok(database);
        }
        let time = Fixture::opening_time(self.history);
        Ok(self.run(program, database, time, Event::Run)?.database)
    }

    /// What goes wrong in the solution is the lesson's fault. But where it is the solution that is
    /// being checked, its author needs the line and the history.
    fn of_solution(&self, symptom: Symptom) -> Symptom {
        if self.checker.is_of_solution {
            symptom
        } else {
            symptom.blame_lesson()
        }
    }

    fn load_with_solution(&self, database: Database, day: &Day) -> Result<Run, Symptom> {
        let fixture = &self.checker.fixture;
        let delivered = fixture.deliver(database, day, self.options)?;
        self.load(fixture.solution()?, delivered, day)
    }

    /// Runs a program on a day's rows, or, if it is a pipeline, gives its tasks time to.
    pub(super) fn load(
        &self,
        program: &Program,
        database: Database,
        day: &Day,
    ) -> Result<Run, Symptom> {
        if self.checker.exercise().kind != LessonKind::Pipeline {
            return self.run(program, database, day.at, Event::Run);
        }
        let deadline = day.at + Fixture::PIPELINE_DELAY;
        let loaded = Fixture::wait(database.clone(), deadline, self.options);
        if self.is_answer(program) && database.dialect().has_tasks() {
            let after = loaded.as_ref().unwrap_or(&database);
            self.checker.note(Event::Wait, deadline, &database, after);
        }
        Ok(Run::idle(loaded?))
    }

    fn is_answer(&self, program: &Program) -> bool {
        std::ptr::eq(program, &self.checker.answer)
    }

    /// Runs the answer again some hours later on the same date. It must pass every check again.
    fn rerun(&self, database: &Database, first: Inspection) -> Result<Run, Symptom> {
        let run = self.run_again(database, &first)?;
        let inspection = Inspection {
            before: database,
            delivered: database,
            ..first
        };
        inspection.check_results(&run)?;
        inspection.check_source(&run)?;
        inspection.check_atomicity(&run)?;
        Ok(run)
    }

    #[cfg(feature = "class")]
    fn measure(&self, tally: &mut Tally, first: Inspection, run: &Run) {
        tally.measure(&first, run, Pass::First);
        if first.day.rerun
            && let Ok(second_run) = self.run_again(&run.database, &first)
        {
            let second = Inspection {
                before: &run.database,
                delivered: &run.database,
                ..first
            };
            tally.measure(&second, &second_run, Pass::Rerun);
        }
    }

    fn run_again(&self, database: &Database, first: &Inspection) -> Result<Run, Symptom> {
        let time = rerun_time(first.day.at).max(first.now);
        let mut delivered = database.clone();
        // A user's own load may have emptied its source.
        if self.checker.fixture.has_own_tables() {
            let again = Day {
                at: time,
                ..first.day.clone()
            };
            delivered = self
                .checker
                .fixture
                .deliver(delivered, &again, self.options)?;
        }
        self.run(&self.checker.answer, delivered, time, Event::Rerun)
    }

    fn run(
        &self,
        program: &Program,
        database: Database,
        time: NaiveDateTime,
        event: Event,
    ) -> Result<Run, Symptom> {
        let mut run = program.run(database.clone(), time, self.options);

        // A run that goes past midnight has two todays, and the task speaks of one.
        if let Some(end) = run.database.clock()
            && end.date() > time.date()
        {
            let options = Options {
                still_clock: true,
                ..self.options
            };
            run = program.run(database.clone(), time, options);
        }
        if self.is_answer(program) {
            self.checker.note_run(event, time, &database, &run);
        }

        if let Some(error) = run.error {
            return Err(error.into());
        }
        if run.left_transaction_open {
            return Err(Explanation::new(Diagnosis::OpenTransaction).into());
        }
        Ok(run)
    }
}

impl Failures {
    /// Notes the symptoms of a run that break a rule of their own, and returns any other.
    fn inspect(&mut self, inspection: &Inspection, run: &Run) -> Result<(), Symptom> {
        let checker = inspection.checker;
        if let Err(symptom) = inspection.check_source(run) {
            self.note(TaskRule::Source, symptom, checker);
        }
        if let Err(symptom) = inspection.check_results(run) {
            match symptom.side_rule(checker.exercise()) {
                Some(rule) => self.note(rule, symptom, checker),
                None => return Err(symptom),
            }
        }
        if let Err(symptom) = inspection.check_atomicity(run) {
            self.note(TaskRule::Atomic, symptom, checker);
        }
        Ok(())
    }

    /// A symptom that a first run has shown too says nothing about reruns.
    fn note_of_rerun(&mut self, symptom: Symptom, checker: &Checker) {
        let own_rule = symptom.side_rule(checker.exercise());
        let is_known = own_rule.is_some_and(|rule| self.has_broken(rule));
        if !is_known {
            self.note(TaskRule::Rerun, symptom, checker);
        }
    }

    /// Keeps only the first failure of each rule.
    fn note(&mut self, rule: TaskRule, symptom: Symptom, checker: &Checker) {
        if !self.has_broken(rule) {
            self.checks.push(FailedCheck {
                day: self.today,
                symptom,
                rule: Some(rule),
                moments: checker.moments_so_far(),
            });
        }
    }

    fn has_broken(&self, rule: TaskRule) -> bool {
        self.checks.iter().any(|check| check.rule == Some(rule))
    }
}

/// When both the answer and the solution were done with a day.
fn end_of_runs(day: &Day, answer: &Run, solution: Option<&Run>) -> NaiveDateTime {
    let mut end = day.at;
    for run in [answer].into_iter().chain(solution) {
        if let Some(clock) = run.database.clock() {
            end = end.max(clock);
        }
    }
    end
}
