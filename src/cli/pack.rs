//! `scd pack`: the built site with another course in it, as a folder, a zip or a SCORM package.

use std::path::{Path, PathBuf};

use clap::Args;

use super::output::{Progress, print, warn};
use super::{Result, Status, built_site, english, files, lessons, site_folder};
use crate::course::{Course, LessonError};
use crate::pack::{self, Tree};

#[derive(Args)]
pub struct PackArgs {
    /// A course or a single exercise. The default is the built-in lessons
    dir: Option<PathBuf>,
    /// The folder to write. With --scorm, or if it ends in .zip, the zip file
    #[arg(long)]
    out: PathBuf,
    /// Make a SCORM 1.2 package
    #[arg(long)]
    scorm: bool,
    /// Take only these exercises
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    only: Vec<String>,
    /// Show learners no solution, and leave out of the files those that no check needs
    #[arg(long)]
    hide_solutions: bool,
    /// The built site to copy. The default is SCD_SITE, or else the npm package's own
    #[arg(long)]
    site: Option<PathBuf>,
}

pub fn pack(args: &PackArgs) -> Result<Status> {
    let mut course = chosen_course(args)?;
    let built_site = read_built_site(args)?;

    // The built-in solutions were proved before the release, and would take minutes.
    if args.dir.is_some() {
        let failures = failing_solutions(&course)?;
        if !failures.is_empty() {
            refuse(failures);
            return Ok(Status::Failure);
        }
    }

    let notes = pack::make_ready(&mut course, args.hide_solutions).map_err(lessons::spell_error)?;
    let site = pack::site(built_site, &course).map_err(lessons::spell_error)?;
    write(args, &course, site)?;

    for note in notes {
        warn(format!("warning: {}\n", english(&note)));
    }
    let count = course.ids().count();
    let noun = if count == 1 { "exercise" } else { "exercises" };
    let out = args.out.display();
    print(format!("Packed {count} {noun} into {out}\n"));
    Ok(Status::Success)
}

fn chosen_course(args: &PackArgs) -> Result<Course> {
    let mut course = lessons::read_course(args.dir.as_deref())?;
    if let Some(unknown) = args.only.iter().find(|id| !course.has(id)) {
        return Err(format!("there is no exercise {unknown}."));
    }

    course.keep(|id| args.only.is_empty() || args.only.iter().any(|wanted| wanted == id));
    Ok(course)
}

fn read_built_site(args: &PackArgs) -> Result<Tree> {
    let folder = built_site::find(args.site.as_deref())?;
    if files::is_same(&folder, &args.out) {
        let reason = "this is the built site that scd pack copies. Give another folder, or another \
                      site with --site.";
        return Err(files::error(&args.out, reason));
    }

    let mut site = Tree::new();
    for path in files::walk(&folder, &["lessons"])? {
        let content = files::bytes(&folder.join(&path))?;
        site.insert(path, content);
    }
    Ok(site)
}

fn failing_solutions(course: &Course) -> Result<Vec<LessonError>> {
    let progress = Progress::new(course.ids().count());
    let mut failures = Vec::new();
    for id in course.ids() {
        let own = pack::failing_solutions(&course.bundle(id)).map_err(lessons::spell_error)?;
        failures.extend(own);
        progress.advance();
    }
    Ok(failures)
}

fn refuse(failures: Vec<LessonError>) {
    for failure in failures {
        warn(format!("{}\n", lessons::spell_error(failure)));
    }
    warn("Nothing was packed, since a solution fails its own check. scd verify shows more.\n");
}

fn write(args: &PackArgs, course: &Course, site: Tree) -> Result<()> {
    let zip = if args.scorm {
        pack::scorm_zip(course, site)
    } else if names_zip(&args.out) {
        pack::zip(&site)
    } else {
        return site_folder::write(&args.out, &site);
    };
    files::replace(&args.out, &zip.map_err(|why| english(&why))?)
}

fn names_zip(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("zip") && !files::is_folder(path)
}
