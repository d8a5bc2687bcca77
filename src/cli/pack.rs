//! `scd pack`: the built site with another course in it, as a folder or as a SCORM package.

use std::path::{Path, PathBuf};

use clap::Args;
use md5::{Digest, Md5};

use super::files::{self, InFile};
use super::output::print;
use super::site_folder::{self, Site};
use super::{Result, Status, built_site, lessons, scorm};
use crate::course::{Course, Files};

#[derive(Args)]
pub struct PackArgs {
    /// A course or a single exercise. The default is the built-in lessons
    dir: Option<PathBuf>,
    /// The folder to write, or with --scorm the zip file
    #[arg(long)]
    out: PathBuf,
    /// Make a SCORM 1.2 package
    #[arg(long)]
    scorm: bool,
    /// Take only these exercises
    #[arg(long, value_name = "ID", value_delimiter = ',')]
    only: Vec<String>,
    /// The built site to copy. The default is SCD_SITE, or else the npm package's own
    #[arg(long)]
    site: Option<PathBuf>,
}

pub fn pack(args: &PackArgs) -> Result<Status> {
    let course = chosen_course(args)?;
    let published = course.publish().map_err(lessons::spell_error)?;

    let built_site = built_site::find(args.site.as_deref())?;
    if files::is_same(&built_site, &args.out) {
        let reason = "this is the built site that scd pack copies. Give another folder, or another \
                      site with --site.";
        return Err(files::error(&args.out, reason));
    }
    let site = site_with_lessons(&built_site, published)?;

    if args.scorm {
        let zip = scorm::package(&course, site).in_file(&args.out)?;
        files::replace(&args.out, &zip)?;
    } else {
        site_folder::write(&args.out, &site)?;
    }

    let count = course.ids().count();
    print(format!(
        "Packed {count} exercises into {}\n",
        args.out.display()
    ));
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

/// The built site, with these lessons in place of its own and of its example of embedding.
fn site_with_lessons(built_site: &Path, lessons: Files) -> Result<Site> {
    let mut site = Site::new();
    for path in files::walk(built_site, &["lessons", "example"])? {
        let content = files::bytes(&built_site.join(&path))?;
        site.insert(path, content);
    }

    let mut fingerprint = Md5::new();
    for (path, text) in lessons {
        fingerprint.update(&text);
        site.insert(path, text.into_bytes());
    }

    // A browser refreshes its offline copy when the service worker's file changes.
    let comment = format!("// lessons {}\n", hex::encode(fingerprint.finalize()));
    site.entry("sw.js".to_owned())
        .or_default()
        .extend(comment.bytes());
    Ok(site)
}
